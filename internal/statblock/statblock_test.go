package statblock

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"
	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/gear"
	"psibot/internal/text"
)

const tens = "10 STR, 10 DEX, 10 WIL"

var lines = []struct{ typed, name, line, unread string }{
	{"4 HP, 1 Armor, 12 STR, 12 DEX, 9 WIL, hook (d6) or short bow (d6)", "",
		"4 HP, 1 Armor, 12 STR, 12 DEX, 9 WIL, hook (d6), short bow (d6)", ""},
	{"**9** HP, 0 WIL, claws (d8+d8), breath (d12, _blast_), _detachment_", "",
		"9 HP, 10 STR, 10 DEX, 0 WIL, claws (d8+d8), breath (d12, blast), detachment", ""},
	{"WIL 7; Armour: 2; HP 3/5; STR 12", "", "3/5 HP, 2 Armor, 12 STR, 10 DEX, 7 WIL", ""},
	{"HP 4 STR 12 DEX 8 WIL 6 bite (1d6) *detachment*", "", "4 HP, 12 STR, 8 DEX, 6 WIL, bite (d6), detachment", ""},
	{"4hp 12str 8dex, no armor, sword", "", "4 HP, 12 STR, 8 DEX, 10 WIL, Sword (d8)", ""},
	{"- **Toll Crow**: 2 HP, beak (d4, ignores armor)", "Toll Crow", "2 HP, " + tens + ", beak (d4, ignores armor)", ""},
	{"Toll Crow (2 HP, beak (d4))", "Toll Crow", "2 HP, " + tens + ", beak (d4)", ""},
	{"bite (d6), 3 HP", "", "3 HP, " + tens + ", bite (d6)", ""},
	{"3 HP, bite (d6) or shriek, flies, shield (+1 Armor)", "",
		"3 HP, " + tens + ", bite (d6)", "shriek, flies, shield (+1 Armor)"},
	{"3 HP, touch (d4 STR), 1 STR damage, drains d4 WIL", "", "3 HP, " + tens, "touch (d4 STR), 1 STR damage, drains d4 WIL"},
	{"7 HP, 14 CON, 16 CHA", "", "7 HP, 10 STR, 10 DEX, 14 CON, 10 INT, 10 WIS, 16 CHA", ""},
}

func TestParse(t *testing.T) {
	for _, want := range lines {
		b, unread, err := Parse(want.typed)
		if err != nil || b.Name != want.name || b.Line() != want.line ||
			strings.Join(unread, ", ") != want.unread || b.Notes != want.unread {
			t.Errorf("%q gives %q, %q, unread %q, %v", want.typed, b.Name, b.Line(), unread, err)
		}
	}
	got, _, _ := Parse("4 HP, 1 Armor, 12 STR, 9 WIL, pike (d10, bulky)")
	want := Block{
		System: rules.Cairn, HP: rules.Full(4), Armor: 1, Slots: 10,
		Scores: rules.Scores{STR: rules.Full(12), DEX: rules.Full(10), WIL: rules.Full(9)},
		Gear:   []gear.Item{{Name: "pike", Count: 1, Damage: "d10", Bulky: true, Innate: true}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func refuses(t *testing.T, input string, err error, want string) {
	t.Helper()
	if why, ok := errors.AsType[refuse.Refusal](err); !ok || !strings.Contains(string(why), want) {
		t.Errorf("%.60q: %v; want %q", input, err, want)
	}
}

func TestParseNamesThePartAtFault(t *testing.T) {
	for line, want := range map[string]string{
		"":                      "no HP",
		"12 STR, bite (d6)":     "no HP",
		"4 HP, 12 STR, 9 STR":   "“9 STR”: The stat line gives STR twice",
		"4 HP, 120 STR":         "“120 STR”",
		"4 HP, 5 Armor":         "“5 Armor”",
		"6/4 HP":                "“6/4 HP”",
		"4 HP, -2 DEX":          "“-2 DEX”",
		"-4 HP":                 "“-4 HP”",
		"2-6 HP, 8 STR":         "“2-6 HP”",
		"Rat 1d4+1 HP, 8 STR":   "“1d4+1 HP”",
		"4 HP, STR 3d6":         "“STR 3d6”",
		"4 HP, 1.5 Armor":       "“1.5 Armor”",
		"4 HP, bite (d0)":       "“bite (d0)”",
		"4 HP, bite (d6, 8 STR": "“bite (d6, 8 STR” opens",
	} {
		_, _, err := Parse(line)
		refuses(t, line, err, want)
	}
}

const fen = `---
title: Fen Things
---
# Fen Things

Three of them.

## Toll Crow
*Small and official.*

2 HP, 4 STR, 15 DEX,
8 WIL, beak (d4)

- Wants **buttons**, and will
  follow you for them.
- **Moult**: leaves a chick (1 HP, 2 STR, peck (d4)).

Eel Bishop
----------
> 6 HP, 1 Armor, crook (d6), _blesses_

**Curate**
3 HP, 8 STR
`

func TestReadMarkdown(t *testing.T) {
	want := []string{
		"Toll Crow|2 HP, 4 STR, 15 DEX, 8 WIL, beak (d4)|Small and official.\nWants buttons, and will follow you for them.\n" +
			"Moult: leaves a chick (1 HP, 2 STR, peck (d4)).",
		"Eel Bishop|6 HP, 1 Armor, " + tens + ", crook (d6)|blesses",
		"Curate|3 HP, 8 STR, 10 DEX, 10 WIL|",
	}
	for _, file := range []string{fen, "\ufeff" + strings.ReplaceAll(fen, "\n", "\r\n")} {
		blocks, err := ReadMarkdown([]byte(file))
		got := text.Names(blocks, func(b Block) string { return b.Name + "|" + b.Line() + "|" + b.Notes })
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	}
}

func TestReadMarkdownRefuses(t *testing.T) {
	var crowd strings.Builder
	for i := range MostMonsters + 1 {
		fmt.Fprintf(&crowd, "# Rat %d\n1 HP\n", i)
	}
	for file, want := range map[string]string{
		"# Notes\nNothing here.":                    "no monster",
		"4 HP, 8 STR":                               "Line 1: This stat line has no name",
		"# Rat\n\n1 HP, 200 STR":                    "Line 3: “200 STR”",
		"# Rat\n8 STR, 9 DEX":                       "Line 2: The stat line gives no HP",
		"# Rat\n1 HP\n# RAT\n2 HP":                  "two monsters called RAT",
		crowd.String():                              "500 monsters at most",
		strings.Repeat("> ", 100) + "x":             "nested too deeply",
		strings.Repeat("- x\n", mostLinesAndMarks):  "too many lines",
		strings.Repeat("[", longestLine+1):          "Line 1 is longer",
		strings.Repeat("x", LargestMarkdown) + "\n": "1 MiB",
	} {
		_, err := ReadMarkdown([]byte(file))
		refuses(t, file, err, want)
	}
}

type homebrew struct {
	Monsters []Monster `toml:"monster"`
}

func survivesExport(t *testing.T, b Block) {
	t.Helper()
	file, err := toml.Marshal(homebrew{[]Monster{b.Monster()}})
	if err != nil {
		t.Fatal(err)
	}
	var read homebrew
	if err := text.ReadTOML(file, &read); err != nil {
		t.Fatal(err)
	}
	again, err := Blocks(read.Monsters)
	if diff := cmp.Diff([]Block{b}, again); err != nil || diff != "" {
		t.Fatalf("%s\nreads back as: %v %s", file, err, diff)
	}
}

func TestEveryFieldSurvivesExportAndStorage(t *testing.T) {
	b := Block{
		Name: "Miller", HP: rules.Gauge{Now: 2, Max: 7}, Armor: 1, Slots: 12, Items: 2, Fatigue: 1,
		Deprived: true, Detachment: true,
		Gold: 5, XP: 60, Notes: "One.\nTwo.", PsionicDice: 2, Level: 3, Awakened: true, SpellSave: 9, BreathSave: 11,
		Powers: []string{"Bolt"}, About: "Dusty.", System: rules.Cairn,
		Gear: []gear.Item{{Name: "fist", Count: 2, Damage: "d4", Innate: true}, {Name: "Sword", Count: 1}},
	}
	b.SetSystem(rules.Both)
	survivesExport(t, b)
	var stored Block
	data, _ := cbor.Marshal(b)
	if err := cbor.Unmarshal(data, &stored); err != nil || !cmp.Equal(b, stored) {
		t.Error(err, cmp.Diff(b, stored))
	}
}

func TestMonstersAreRefusedByName(t *testing.T) {
	for want, m := range map[string]Monster{
		"monster no. 1 (“Rat”): stats: The stat line gives no HP": {Name: "Rat"},
		"name is missing":         {Stats: "1 HP"},
		"system must be":          {Name: "Rat", Stats: "1 HP", System: "gurps"},
		"spirit sheet has no WIL": {Name: "Rat", Stats: "1 HP, 3 WIL", System: "Spirit"},
		"no level":                {Name: "Rat", Stats: "1 HP", System: "cairn", Level: 2},
		"psionic_dice must be":    {Name: "Rat", Stats: "1 HP", PsionicDice: -1},
		"gear: “Tail (d0)”":       {Name: "Rat", Stats: "1 HP", Gear: "Tail (d0)"},
	} {
		_, err := Blocks([]Monster{m})
		refuses(t, m.Stats, err, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, line := range lines {
		f.Add(line.typed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		b, _, err := Parse(line)
		if err != nil {
			refuses(t, line, err, "")
			return
		}
		b.Name = "Rat"
		if err := b.Tidy(); err != nil {
			t.Fatal(err)
		}
		survivesExport(t, b)
	})
}

func FuzzReadMarkdown(f *testing.F) {
	f.Add(fen)
	f.Fuzz(func(t *testing.T, file string) {
		blocks, err := ReadMarkdown([]byte(file))
		if err != nil {
			refuses(t, file, err, "")
		}
		for _, b := range blocks {
			survivesExport(t, b)
		}
	})
}
