package dice_test

import (
	"math"
	"testing"

	"psibot/internal/rules/dice"
)

// An odometer is a Roller that, over many rolls, takes every path once.
type odometer struct {
	faces, sides []int
	at           int
}

func (o *odometer) Roll(sides int) int {
	if o.at == len(o.faces) {
		o.faces, o.sides = append(o.faces, 1), append(o.sides, sides)
	}
	o.at++
	return o.faces[o.at-1]
}

func bruteForce(e *dice.Expression) map[int64]float64 {
	chances := map[int64]float64{}
	for o := new(odometer); ; o.at = 0 {
		total, chance := e.Roll(o)[0].Total, 1.0
		for _, sides := range o.sides {
			chance /= float64(sides)
		}
		chances[total] += chance
		last := len(o.faces) - 1
		for last >= 0 && o.faces[last] == o.sides[last] {
			last--
		}
		if last < 0 {
			return chances
		}
		o.faces, o.sides = o.faces[:last+1], o.sides[:last+1]
		o.faces[last]++
	}
}

func TestOddsMatchBruteForce(t *testing.T) {
	for _, notation := range []string{
		"3d6", "4d6kh3", "4d6kl2", "5d4dh1dl2", "2d20kh", "4dF", "4dFkl2", "d6*d6-d4", "(d8-4)/3", "-d6/d3",
		"3d4ro1kh2", "d6ro>=5", "2d4rr1", "2d4rr4kl1", "d6rr<3", "d10!", "2d10!kh1", "7",
	} {
		e := parse(t, notation)
		odds, err := e.Odds()
		if err != nil {
			t.Fatalf("%s: %v", notation, err)
		}
		want := bruteForce(e)
		for _, o := range odds {
			want[o.Total] -= o.Chance
		}
		for total, gap := range want {
			if math.Abs(gap) > 1e-11 {
				t.Errorf("%s: the chance of %d is off by %g", notation, total, gap)
			}
		}
	}
}

func TestKnownMeans(t *testing.T) {
	for notation, want := range map[string]float64{"4d6kh3": 15869.0 / 1296, "100d20": 1050, "2d20kh": 13.825, "d6!": 4.2, "1000d6": 3500} {
		odds, err := parse(t, notation).Odds()
		if err != nil || math.Abs(odds.Mean()-want) > 1e-7 {
			t.Errorf("%s: mean %v, %v; want %v", notation, odds.Mean(), err, want)
		}
	}
}

func TestOddsRefuseWhatIsTooLarge(t *testing.T) {
	for _, notation := range []string{"1000d1000", "d1000000", "500d100kh250", "d10000*d10000"} {
		if _, err := parse(t, notation).Odds(); err == nil {
			t.Errorf("%s was not refused", notation)
		}
	}
}

func BenchmarkOdds(b *testing.B) {
	for _, notation := range []string{"4d6kh3", "100d20", "20d10kh10", "100d100", "100d20kh50", "1000d1000"} {
		b.Run(notation, func(b *testing.B) {
			for b.Loop() {
				_, _ = parse(b, notation).Odds()
			}
		})
	}
}
