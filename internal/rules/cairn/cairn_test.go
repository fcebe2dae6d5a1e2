package cairn

import (
	"math"
	"testing"

	"psibot/internal/rules"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got-want) > tolerance {
		t.Errorf("%s is %v; want %v", what, got, want)
	}
}

func TestTheChanceOfASeries(t *testing.T) {
	for count, want := range map[int][2]float64{2: {1.0 / 6, 0.67}, 3: {4.0 / 9, 0.90}, 4: {13.0 / 18, 0.995}} {
		risk, blank := RiskOf(count, UsualThreshold), 0.0
		for _, chance := range risk.Rows[lastPublishedRow+1:] {
			blank += chance
		}
		near(t, "a series", risk.Series, want[0], 1e-12)
		near(t, "the share of rows 6 to 24", blank/risk.Series, want[1], 0.005)
		near(t, "mean Fatigue", risk.MeanFatigue(), float64(count)/2, 1e-12)
	}
}

func TestTwoDiceAgainstTwo(t *testing.T) {
	for outcome, want := range map[Outcome][2]float64{
		Normal: {889.0 / 648, 889.0 / 648}, Augmented: {781.0 / 108, 25.0 / 108}, Diminished: {25.0 / 108, 781.0 / 108},
	} {
		_, damage := ClashOf(outcome, 2, 2).Damage()
		_, rebound := ClashOf(outcome, 2, 2).Rebound()
		near(t, "mean damage", damage, want[0], 1e-12)
		near(t, "mean rebound", rebound, want[1], 1e-12)
	}
}

func TestEveryRowIsInPlaceAndEnds(t *testing.T) {
	for sum := LowestRow; sum <= HighestRow; sum++ {
		row, _ := Table(NoHomebrew).Row(rules.DefaultSettings(), sum)
		consequences, _ := ParseEffect(Cast{1, 1}.Fill(row.Effect))
		if err := row.Tidy(); err != nil || row.Sum != sum || len(consequences) == 0 ||
			consequences[0].Span.term(1) == (rules.Term{}) {
			t.Errorf("row %d is %+v: %v", sum, row, err)
		}
	}
}

// Whatever a GM is allowed to write can be enforced, and is never endless or nothing.
func FuzzEffect(f *testing.F) {
	f.Add(Vocabulary)
	f.Add("Lasts [sum] x 10 minutes.")
	f.Fuzz(func(t *testing.T, effect string) {
		row := Backlash{Sum: 8, Text: "x", Effect: effect}
		if row.Tidy() != nil {
			return
		}
		consequences, err := ParseEffect(Cast{4, 4}.Fill(row.Effect))
		for _, c := range consequences {
			if low, high := c.Span.amount.Bounds(); low < 1 || high > largestAmount ||
				c.Stat == "" && c.Span.term(1) == (rules.Term{}) {
				t.Errorf("%q has %+v", effect, c)
			}
		}
		if err != nil {
			t.Errorf("%q: %v", effect, err)
		}
	})
}
