package dice_test

import (
	"errors"
	"math"
	"slices"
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

		{"6d10 t7", "6d10t7", "", 10, []int{8, 9, 5, 1, 7, 8}, 4},
		{"6d10>>7", "6d10t7", "", 10, []int{8, 9, 5, 1, 7, 8}, 4},
		{"6d10cs>=7", "6d10t7", "", 10, []int{8, 9, 5, 1, 7, 8}, 4},
		{"6d10<<5", "6d10t<=5", "", 10, []int{8, 9, 5, 1, 7, 8}, 2},
		{"6d10 f1 t7 + 100", "6d10f1t7 + 100", "", 10, []int{8, 9, 5, 1, 7, 8}, 103},
		{"2d10 t7 t10", "2d10t7t10", "", 10, []int{10, 7}, 3},
		{"2d10 t8 ie10", "2d10t8!", "", 10, []int{10, 10, 2, 8}, 3},
		{"3d6 ie6", "3d6!", "", 6, []int{6, 6, 1, 2, 3}, 18},
		{"3d6 ie", "3d6!", "", 6, []int{6, 6, 1, 2, 3}, 18},
		{"3d6!!", "3d6!", "", 6, []int{6, 6, 1, 2, 3}, 18},
		{"2d6 ie5", "2d6ie5", "", 6, []int{5, 6, 1, 2}, 14},
		{"d6ie=5", "1d6ie=5", "", 6, []int{5, 6}, 11},
		{"d6eo", "1d6eo6", "", 6, []int{6, 6, 6}, 12},
		{"d6 ir1", "1d6rr1", "", 6, []int{1, 1, 2}, 2},
		{"d6 ir2", "1d6rr<=2", "", 6, []int{2, 1, 3}, 3},
		{"5d6 km3", "5d6km3", "", 6, []int{6, 1, 4, 3, 2}, 9},
		{"4d6km1", "4d6km1", "", 6, []int{6, 1, 4, 3}, 3},
		{"4d6min2", "4d6mi2", "", 6, []int{1, 1, 5, 6}, 15},
		{"4d6ma5", "4d6ma5", "", 6, []int{1, 1, 5, 6}, 12},
		{"4d6keep>3", "4d6keep>3", "", 6, []int{1, 3, 5, 6}, 11},
		{"4d6s kh3", "4d6kh3s", "", 6, []int{6, 1, 4, 3}, 13},
		{"d20 adv", "2d20kh1", "", 20, []int{4, 17}, 17},
		{"d20 adv + 2 stealth", "2d20kh1 + 2", "stealth", 20, []int{4, 17}, 19},
		{"d20+2 with disadvantage", "2d20kl1 + 2", "", 20, []int{4, 17}, 6},
		{"d20<=12 adv", "2d20kl1 <= 12", "", 20, []int{4, 17}, 4},
		{"d1+d20 adv", "1d1 + 2d20kh1", "", 20, []int{4, 17}, 18},
		{"2d6+1 adv", "{2d6, 2d6}kh1 + 1", "", 6, []int{6, 1, 4, 4}, 9},
		{"10-d6 adv", "{10 - 1d6, 10 - 1d6}kh1", "", 6, []int{6, 1}, 9},
		{"d8 impaired", "1d4", "", 4, []int{3}, 3},
		{"d8+1 enhanced", "1d12 + 1", "", 12, []int{11}, 12},
		{"(d6,d1)kh1", "{1d6, 1d1}kh1", "", 6, []int{5}, 5},
		{"{1,2d6,3}dl1", "{1, 2d6, 3}dl1", "", 6, []int{1, 1}, 5},
		{"(4-1)d(2*5)", "3d10", "", 10, []int{1, 2, 3}, 6},
		{"1d6[fire]+1d6[cold] ray", "1d6 + 1d6", "fire, cold, ray", 6, []int{1, 2}, 3},
		{"(Attack) d20+5", "1d20 + 5", "Attack", 20, []int{1}, 6},
		{"d20 // note", "1d20", "note", 20, []int{1}, 1},
		{"d20 vs AC15", "1d20", "vs AC15", 20, []int{1}, 1},
		{"d6 min", "1d6", "min", 6, []int{1}, 1},
		{"d20 keep watch", "1d20", "keep watch", 20, []int{1}, 1},
		{"d20 # t7; 2d6", "1d20", "t7; 2d6", 20, []int{1}, 1},
		{"+2", "2", "", 6, nil, 2},
		{"-d6", "-1d6", "", 6, []int{2}, -2},
	} {
		e := parse(t, c.typed)
		queue := &dice.Queue{Then: dice.Seeded(1)}
		if err := queue.Push(c.sides, c.faces...); err != nil {
			t.Fatal(err)
		}
		if total := e.Roll(queue)[0].Total; e.String() != c.understood || e.Label != c.label || total != c.total {
			t.Errorf("%q: got %q, label %q, total %d; want %q, %q, %d",
				c.typed, e, e.Label, total, c.understood, c.label, c.total)
		}
	}
}

func TestComparisonsTestTheTotal(t *testing.T) {
	for notation, passes := range map[string]bool{
		"12<=12": true, "12<12": false, "13+2>=15": true, "3>3": false, "4=4": true, "4≥5": false,
	} {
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
		"d6; d6":                     "only one roll",
		"3d6kh2dl1":                  "keeping and dropping",
		"(1, 2, 3)k2":                "highest or its lowest",
		"4d6 b1":                     "left over",
		"4d6 p":                      "left over",
		"d20 stealth t7":             "left over",
		"d20 stealth with advantage": "left over",
		"4d6 drop lowest":            "left over",
		"d20 sneak + DEX":            "left over",
		"d6[+2]":                     "left over",
		"d6 ! kh1":                   "right against it",
		"d20 adv dis":                "only one of",
		"d8+d6 adv":                  "which dice",
		"2d6 impaired":               "one plain die",
		"6d10 f1":                    "what succeeds",
		"d6ie1":                      "explode for ever",
		"d6ie7":                      "no such face",
		"4d6mi5ma2":                  "over the most",
		"(d4)d6":                     "cannot itself be rolled",
		"(1,000)":                    "whole numbers",
		"(4d6)kh3":                   "left over",
		"d20+DEX":                    "DEX is a score, and there is no sheet",
		"4cod":                       "Chronicles of Darkness, which I do not roll. Write 4d10 ie10 t8",
		"d6s4":                       "D6 System",
		"wng 4d6":                    "Wrath & Glory",
		"d20>d20":                    "with a number",
		strings.Repeat("(", 21) + "1" + strings.Repeat(")", 21): "20 deep",
		strings.Repeat("1+", 250) + "1":                         "500 characters",
	} {
		if _, err := dice.Parse(typed); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", typed, err, cause)
		}
	}
}

func TestAfterTwentyRerollsADieIsDrawnFromTheFacesThatPass(t *testing.T) {
	for drawn, want := range []int64{1, 2, 4, 5, 6} {
		queue := new(dice.Queue)
		if err := errors.Join(queue.Push(6, slices.Repeat([]int{3}, 20)...), queue.Push(5, drawn+1)); err != nil {
			t.Fatal(err)
		}
		if got := parse(t, "d6rr3").Roll(queue)[0].Total; got != want {
			t.Errorf("got %d; want %d", got, want)
		}
	}
}

func TestBestKeepsTheHighestOfPlainSingleDice(t *testing.T) {
	for typed, want := range map[string]string{
		"d8+d8": "{1d8, 1d8}kh1", "d6+1+d8": "{1d6, 1d8}kh1 + 1", "(d6+d8)+2d4-d4": "{1d6, 1d8}kh1 + 2d4 - 1d4",
		"2d8": "", "d8+1": "", "d8-d8": "", "d8!+d8": "", "(d8+d8)*2": "",
	} {
		e := parse(t, typed)
		before := e.String()
		if best := e.Best(); want == "" && best != e || want != "" && best.String() != want || e.String() != before {
			t.Errorf("%s: got %s; want %q", typed, best, want)
		}
	}
}

// The limits are where a fair die fails about once in a billion runs.
func TestDiceAreFair(t *testing.T) {
	for notation, limit := range map[string]float64{"d6": 51, "d20": 82, "d100": 209, "2d6": 63, "d100rr<96": 48} {
		e := parse(t, notation)
		const rolls = 30000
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

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"4d6kh3+2", "6x 2d20kl>=-3 # x", "-(d6!ro<3)/2×4dF", "d% ! a", "d6rr>2dh", "3 4", "6d10 t7 f1 ie9; 3d6 e6", "+d20 // 2",
		"(Hit) {d6[a],2d4mi2ma3sd}km1 adv", "(4-1)d(2)keep>1", "d20+DEX<=WIL dis", "long sword*2; stats",
		"4dFr<0k>0", "d8 impaired",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		rolls, err := dice.Read(typed, names)
		if doubt, ok := errors.AsType[dice.Ambiguous](err); ok {
			for _, reading := range doubt.Readings {
				checkReadsBack(t, reading.Notation)
			}
		}
		if err != nil {
			return
		}
		checkReadsBack(t, dice.Written(rolls...))
		for _, e := range rolls {
			checkTotals(t, e)
			checkTotals(t, e.Best())
		}
	})
}

func checkReadsBack(t *testing.T, written string) {
	t.Helper()
	if len(written) > dice.MostCharacters {
		return
	}
	if again, err := dice.Read(written, nil); err != nil || dice.Written(again...) != written {
		t.Fatalf("%q reads back as %q, %v", written, dice.Written(again...), err)
	}
}

func checkTotals(t *testing.T, e *dice.Expression) {
	t.Helper()
	low, high := e.Bounds()
	for _, result := range e.Roll(dice.Seeded(1)) {
		if result.Total < low || result.Total > high {
			t.Fatalf("%q rolled %d, outside %d to %d", e, result.Total, low, high)
		}
	}
	if odds, err := e.Odds(); err == nil {
		if all := odds.Chance(dice.Comparison{Operator: ">=", Against: low}); math.Abs(all-1) > 1e-6 {
			t.Fatalf("%q: the chances add up to %v", e, all)
		}
	}
}
