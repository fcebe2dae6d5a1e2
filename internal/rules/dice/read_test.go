package dice_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"psibot/internal/refuse"
	"psibot/internal/rules/dice"
)

func names(name string) (dice.Meaning, bool) {
	meaning, found := map[string]dice.Meaning{
		"wil": {Score: 13, Modifier: 1}, "dex": {Score: 7, Modifier: -1},
		"long": {Notation: "d4"}, "long sword": {Notation: "d8+1"}, "2h axe": {Notation: "d10"},
		"stats": {Notation: "6#4d6kh3", Name: "Stats"}, "strike": {Notation: "d20+DEX # to hit; long sword"},
		"hen": {Notation: "egg+1"}, "egg": {Notation: "hen+1"}, "burst": {Notation: "3d6 e6"},
		"ten": {Notation: strings.Repeat("long+", 9) + "long"}, "hundred": {Notation: strings.Repeat("ten+", 9) + "ten"},
	}[name]
	return meaning, found
}

func TestNamesAndParts(t *testing.T) {
	for typed, want := range map[string]string{
		"2d6; 1d8;":            "2d6; 1d8",
		"d20 # hit; d8 # harm": "1d20 # hit; 1d8 # harm",
		"d20 # run; hide":      "1d20 # run, hide",
		"d20<=WIL":             "1d20 <= 13",
		"WIL>=10":              "13 >= 10",
		"d20+dex>=WIL-2":       "1d20 + -1 >= 11",
		"d20-DEX":              "1d20 - -1",
		"d20 WIL":              "1d20 # WIL",
		"Long Sword * 2":       "(1d8 + 1) × 2 # Long Sword",
		"long + 2 # jab":       "1d4 + 2 # jab",
		"long sword impaired":  "1d4 + 1 # long sword",
		"3#long":               "3#1d4 # long",
		"2h axe":               "1d10 # 2h axe",
		"stats":                "6#4d6kh3 # Stats",
		"strike; 5 gold":       "1d20 + -1 # to hit; 1d8 + 1 # long sword; (5) # gold",
	} {
		rolls, err := dice.Read(typed, names)
		if got := dice.Written(rolls...); err != nil || got != want {
			t.Errorf("%q: got %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestNamesThatCannotBeRolled(t *testing.T) {
	for typed, cause := range map[string]string{
		"hen": "uses itself", "hundred": "50 times at most", "stats+1": "by itself", "d20+STR": "no sheet",
		"mace+1": "no saved roll", "WIL": "d20<=WIL", "600d6; 600d6": "1200 dice", "20#d6; d6": "21 rolls",
	} {
		if _, err := dice.Read(typed, names); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", typed, err, cause)
		}
	}
	if _, err := dice.ReadAmount("stats", names); err == nil {
		t.Error("six rolls passed as an amount")
	}
}

func TestPlainDiceLookNothingUp(t *testing.T) {
	for _, typed := range []string{"4d6kh3+2", "(Attack) d20+5 adv to hit", "6#d6 xp; {d6,d8}kh1 # a note", "5 damage"} {
		if _, err := dice.Read(typed, func(name string) (dice.Meaning, bool) {
			t.Errorf("%q looked up %q", typed, name)
			return dice.Meaning{}, false
		}); err != nil {
			t.Error(err)
		}
	}
}

func TestWhereBotsDisagreeEachReadingIsOffered(t *testing.T) {
	for typed, want := range map[string][]string{
		"3d6 e6 + 1 fire": {"3d6eo6 + 1 # fire", "3d6! + 1 # fire"},
		"3d6e5":           {"3d6eo5", "3d6ie=5"},
		"+d20":            {"1d20", "2d20kh1"},
		"-d20+3":          {"-1d20 + 3", "2d20kl1 + 3"},
		"4d6k>3":          {"4d6keep>3", "4d6kh1 > 3"},
		"4d6 r2":          {"4d6ro<=2", "4d6rr2"},
		"d6r<7":           {"1d6ro<7"},
		"d6!>4":           {"1d6! > 4", "1d6ie5"},
		"d20 // 2":        {"1d20 / 2", "1d20 # 2"},
		"burst + d4e4":    {"3d6eo6 + 1d4eo4 # burst", "3d6! + 1d4! # burst"},
		"+d20; d6r1":      {"1d20; 1d6ro1", "1d20; 1d6rr1", "2d20kh1; 1d6ro1", "2d20kh1; 1d6rr1"},
	} {
		_, err := dice.Read(typed, names)
		doubt, _ := errors.AsType[dice.Ambiguous](err)
		var got []string
		for _, reading := range doubt.Readings {
			got = append(got, reading.Notation)
		}
		if why, _ := errors.AsType[refuse.Refusal](err); !slices.Equal(got, want) ||
			!strings.Contains(string(why), "bots disagree") {
			t.Errorf("%q: got %q, %v; want %q", typed, got, err, want)
		}
	}
}
