package dice_test

import (
	"math"
	"strings"
	"testing"

	"psibot/internal/rules/dice"
)

// An odometer is a Roller that, over many rolls, takes every path once. Rerolls
// and explosions have no end of paths, so one that is too unlikely to matter stops branching.
type odometer struct {
	faces, sides []int
	at           int
	chance       float64 // of the path so far
	anyhow       dice.Roller
}

func (o *odometer) Roll(sides int) int {
	if o.chance < 1e-12 {
		return o.anyhow.Roll(sides)
	}
	if o.at == len(o.faces) {
		o.faces, o.sides = append(o.faces, 1), append(o.sides, sides)
	}
	o.at++
	o.chance /= float64(sides)
	return o.faces[o.at-1]
}

func bruteForce(e *dice.Expression) map[int64]float64 {
	chances := map[int64]float64{}
	for o := (&odometer{anyhow: dice.Seeded(1)}); ; {
		o.at, o.chance = 0, 1
		total := e.Roll(o)[0].Total
		chances[total] += o.chance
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
		"3d4ro1kh2", "d6ro>=5", "2d4rr1", "2d4rr4kl1", "d20rr<3", "d10!", "2d10!kh1", "7",
		"4d6t5", "3d6t5f1", "3d6t4t6", "4d4t=2kh2", "4d4t<3f4dl1", "3dFt1f-1", "2d6ro1t4", "2d10t8f1!", "2d6t5eo5",
		"d20ie19", "2d6ie=3", "d6ie=1", "2d6eo5kl1", "2d4ro1eo4", "5d4km3", "4d4km1", "3d6mi2", "3d6ma4kh2",
		"2d4ro1mi2ma3", "2d4mi9",
		"3d6mi3t3", "3d6keep>3", "3d6keep<3", "3dFkeep=-1", "3d6s", "d20+2 adv", "2d4 dis", "d8 impaired", "(4-1)d4",
		"{d6,d8}kh1", "{d6,2d4,-d4}kl1", "{d4,d6,d8}km1", "{d4,d6,2d4,3}dl1", "{d4,d6}",
	} {
		checkOdds(t, parse(t, notation))
	}
}

func TestOddsOfModifiersInAnyMixMatchBruteForce(t *testing.T) {
	modifiers := strings.Fields(`kh2 kl1 km1 dh1 dl1 ro1 ro>2 ro=3 rr2 eo eo3 eo=2 mi2 mi3 ma3 ma1
		t3 t=2 t<2 f1 f=3 keep>2 keep=2 keep<=0 s +1 *2 adv dis`)
	random, tried := dice.Seeded(1), 0
	for range 600 {
		notation := []string{"d4", "2d4", "2d3", "2dF"}[random.Roll(4)-1]
		for range random.Roll(4) {
			notation += " " + modifiers[random.Roll(len(modifiers))-1]
		}
		e, err := dice.Parse(notation)
		tooManyPaths := strings.Contains(notation, "rr") && notation[0] != 'd' || strings.Count(notation, "o") > 1
		if err == nil && !tooManyPaths {
			tried++
			checkOdds(t, e)
			checkReadsBack(t, e.String())
		}
	}
	if tried < 200 {
		t.Errorf("only %d could be rolled", tried)
	}
}

func checkOdds(t *testing.T, e *dice.Expression) {
	t.Helper()
	odds, err := e.Odds()
	if err != nil {
		t.Fatalf("%s: %v", e, err)
	}
	if low, high := e.Bounds(); !e.Explodes() && (low != odds[0].Total || high != odds[len(odds)-1].Total) {
		t.Errorf("%s: its bounds are not %d and %d", e, low, high)
	}
	want := bruteForce(e)
	for _, o := range odds {
		want[o.Total] -= o.Chance
	}
	for total, gap := range want {
		if math.Abs(gap) > 1e-9 {
			t.Errorf("%s: the chance of %d is off by %g", e, total, gap)
		}
	}
}

func TestKnownMeans(t *testing.T) {
	for notation, want := range map[string]float64{
		"4d6kh3": 15869.0 / 1296, "100d20": 1050, "2d20kh": 13.825, "d6!": 4.2, "1000d6": 3500,
		"d6rr<3": 4.5, "d2!": 3, "3d6ie5": 3 * 3.5 / (1 - 2.0/6), "100d10t8!": 100 * 0.3 / 0.9,
	} {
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
	for _, notation := range []string{
		"4d6kh3", "100d20", "20d10kh10", "100d100", "100d20kh50", "1000d1000", "100d10t8f1!", "d1000000t5", "{d99,d99,d99}km1",
	} {
		b.Run(notation, func(b *testing.B) {
			for b.Loop() {
				_, _ = parse(b, notation).Odds()
			}
		})
	}
}
