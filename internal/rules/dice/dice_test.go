package dice_test

import (
	"math"
	"strings"
	"testing"

	"psibot/internal/rules/dice"
)

func parse(t testing.TB, notation string) *dice.Expression {
	t.Helper()
	e, err := dice.Parse(notation)
	if err != nil {
		t.Fatalf("%q: %v", notation, err)
	}
	return e
}

func TestNotation(t *testing.T) {
	for _, c := range []struct {
		typed, understood, label string
		sides                    int
		faces                    []int
		total                    int64
	}{
		{"d20", "1d20", "", 20, []int{7}, 7},
		{" 3 D 6 ", "3d6", "", 6, []int{1, 2, 3}, 6},
		{"d%", "1d100", "", 100, []int{42}, 42},
		{"4dF", "4dF", "", 3, []int{1, 2, 3, 3}, 1},
		{"4dFkh2", "4dFkh2", "", 3, []int{1, 2, 3, 3}, 2},
		{"d6+-1", "1d6 + -1", "", 6, []int{4}, 3},
		{"2+3*d6", "2 + 3 × 1d6", "", 6, []int{4}, 14},
		{"(2+3)*d6", "(2 + 3) × 1d6", "", 6, []int{4}, 20},
		{"d6/2", "1d6 / 2", "", 6, []int{5}, 2},
		{"-d6/2", "-1d6 / 2", "", 6, []int{5}, -3},
		{"10-2-d6", "10 - 2 - 1d6", "", 6, []int{5}, 3},
		{"３ｄ６\u00a0÷ 2 − 1 – 1", "3d6 / 2 - 1 - 1", "", 6, []int{6, 6, 1}, 4},
		{"3d6x10 gold", "3d6 × 10", "gold", 6, []int{1, 2, 3}, 60},
		{"4D6K3 × 2 # drop d20", "4d6kh3 × 2", "drop d20", 6, []int{6, 1, 4, 3}, 26},
		{"2d20kl", "2d20kl1", "", 20, []int{15, 4}, 4},
		{"4d6d1", "4d6dl1", "", 6, []int{6, 1, 4, 3}, 13},
		{"4d6 ph", "4d6dh1", "", 6, []int{6, 1, 4, 3}, 8},
		{"4d6pl1dh1", "4d6dl1dh1", "", 6, []int{6, 1, 4, 3}, 7},
		{"2d6!", "2d6!", "", 6, []int{6, 6, 2, 3}, 17},
		{"d6ro1", "1d6ro1", "", 6, []int{1, 1}, 1},
		{"d6rr<3", "1d6rr<3", "", 6, []int{1, 2, 3}, 3},
		{"d20 ! sneak", "1d20", "sneak", 20, []int{20}, 20},
		{"d20 drop the Key", "1d20", "drop the Key", 20, []int{3}, 3},
		{"2d6 damage", "2d6", "damage", 6, []int{3, 3}, 6},
		{"5 damage", "5", "damage", 6, nil, 5},
		{"2d1 # drop d20 kh1!", "2d1", "drop d20 kh1!", 1, nil, 2},
		{"6#4d6kh3", "6#4d6kh3", "", 6, []int{1, 2, 3, 4}, 9},
		{"6x 4d6kh3", "6#4d6kh3", "", 6, []int{1, 2, 3, 4}, 9},
		{"6 4d6kh3", "6#4d6kh3", "", 6, []int{1, 2, 3, 4}, 9},
		{"d20+2>=15 to hit", "1d20 + 2 >= 15", "to hit", 20, []int{13}, 15},
	} {
		e := parse(t, c.typed)
		queue := &dice.Queue{Then: dice.Seeded(1)}
		if err := queue.Push(c.sides, c.faces...); err != nil {
			t.Fatal(err)
		}
		if total := e.Roll(queue)[0].Total; e.String() != c.understood || e.Label != c.label || total != c.total {
			t.Errorf("%q: got %q, label %q, total %d; want %q, %q, %d", c.typed, e, e.Label, total, c.understood, c.label, c.total)
		}
	}
}

func TestComparisonsTestTheTotal(t *testing.T) {
	for notation, passes := range map[string]bool{"12<=12": true, "12<12": false, "13+2>=15": true, "3>3": false, "4=4": true, "4≥5": false} {
		if result := parse(t, notation).Roll(dice.Fair{})[0]; !result.Tested || result.Passed != passes {
			t.Errorf("%s: %+v", notation, result)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for typed, cause := range map[string]string{
		"":                           "expected a number or dice",
		"2d6+":                       "At its end",
		"4d6kk3":                     "At “kk3”",
		"d6r1":                       "ro to reroll once (d6ro1) or rr",
		"d1!":                        "explode for ever",
		"d6rr<6!":                    "explode for ever",
		"d6rr<7":                     "rerolled, for ever",
		"5000000d6":                  "1 to 1000 dice",
		"600d6+600d6":                "1200 dice in all",
		"20#51d6":                    "1020 dice in all",
		"21#d6":                      "1 to 20 times",
		"d99999999999999999999":      "too large",
		"d1000001":                   "1 to 1000000 sides",
		"d6/0":                       "divide by zero",
		"d6/(d2-1)":                  "divide by zero",
		"d1000000*d1000000*d1000000": "too large",
		"0d6":                        "1 to 1000 dice",
		"2d6kh3":                     "keep 3 of 2",
		"10d6 d4":                    "+d4 to add a die",
		"1.5d6":                      "whole numbers",
		"(d6":                        "closing parenthesis",
		"d6)":                        "left over",
		"d6 !":                       "left over",
		"d8 slashing + 2d6 fire":     "left over",
		"d20>d20":                    "with a number",
		strings.Repeat("(", 21) + "1" + strings.Repeat(")", 21): "20 deep",
		strings.Repeat("1+", 250) + "1":                         "500 characters",
	} {
		if _, err := dice.Parse(typed); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", typed, err, cause)
		}
	}
}

// The limits are where a fair die fails about once in a billion runs.
func TestDiceAreFair(t *testing.T) {
	for notation, limit := range map[string]float64{"d6": 51, "d20": 82, "d100": 209, "2d6": 63, "d100rr<96": 48} {
		e := parse(t, notation)
		const rolls = 60000
		seen := map[int64]float64{}
		for range rolls {
			seen[e.Roll(dice.Fair{})[0].Total]++
		}
		expected, _ := e.Odds()
		chiSquared := 0.0
		for _, o := range expected {
			off := seen[o.Total] - o.Chance*rolls
			chiSquared += off * off / (o.Chance * rolls)
		}
		if chiSquared > limit || len(seen) != len(expected) {
			t.Errorf("%s: χ² = %.1f over %d totals", notation, chiSquared, len(seen))
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"4d6kh3+2", "6x 2d20kl>=-3 # x", "-(d6!ro<3)/2×4dF", "d% ! a", "d6rr>2dh", "3 4"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		e, err := dice.Parse(typed)
		if err != nil {
			return
		}
		low, high := e.Bounds()
		for _, result := range e.Roll(dice.Seeded(1)) {
			if result.Total < low || result.Total > high {
				t.Fatalf("%q rolled %d, outside %d to %d", typed, result.Total, low, high)
			}
		}
		if echo := e.String(); len(echo) < dice.MostCharacters && parse(t, echo).String() != echo {
			t.Fatalf("%q is echoed as %q, which reads differently", typed, echo)
		}
		if odds, err := e.Odds(); err == nil {
			if all := odds.Chance(dice.Comparison{Operator: ">=", Against: low}); math.Abs(all-1) > 1e-6 {
				t.Fatalf("%q: the chances add up to %v", typed, all)
			}
		}
	})
}
