package duel

import (
	"psibot/internal/rules"
	"psibot/internal/statblock"
)

// casts holds each system's hero, and then the foes that they may meet. A hero knows every
// defence, outlasts any first blow, and has little room for Fatigue, so that it soon matters.
// The foes are sturdier than most monsters, so that one lucky blow seldom ends the lesson.
var casts = map[rules.System][]statblock.Block{
	rules.Cairn: mustCast(
		statblock.Monster{
			Name: "Wren", Stats: "7 HP, 16 STR, 17 DEX, 16 WIL, staff (d6)", PsionicDice: 3, Slots: 6,
			Powers: []string{"Psychic Crush, Synapse Overload, Mind Spike, Mental Barrier, Mind Blank, Intellect Fortress"},
		},
		statblock.Monster{
			Name: "Old Heron", About: "a tutor who marks mistakes in bruises",
			Stats: "6 HP, 1 Armor, 21 STR, 20 DEX, 24 WIL, ruler (d6)", PsionicDice: 3,
			Powers: []string{"Mind Spike, Synapse Overload, Mind Blank, Mental Barrier"},
		},
		statblock.Monster{
			Name: "Toll Moth", About: "which charges one thought to cross its bridge",
			Stats: "6 HP, 1 Armor, 24 STR, 21 DEX, 20 WIL, hooked feet (d6)", PsionicDice: 3,
			Powers: []string{"Psychic Crush, Mind Spike, Mind Blank, Intellect Fortress"},
		},
	),
	rules.Spirit: mustCast(
		statblock.Monster{
			Name: "Ketta", Stats: "16 HP, 9 STR, 12 DEX, 15 CON, 15 INT, 15 WIS, 18 CHA, knife (d4)", Level: 3, Items: 9,
			Powers: []string{"Drain, Mind Sense, Search, Bolt"},
		},
		statblock.Monster{
			Name: "Grey Usher", About: "who shows the tired to their seats, for good",
			Stats: "18 HP, 1 Armor, 10 STR, 9 DEX, 12 CON, 12 INT, 12 WIS, 15 CHA, black rod (d6)", Level: 2, SpellSave: 19,
			Powers: []string{"Drain, Mind Sense, Search"},
			Notes:  "A full theatre, and one seat kept empty for forty years.",
		},
		statblock.Monster{
			Name: "Wick Thief", About: "who steals the last inch of every candle",
			Stats: "16 HP, 1 Armor, 9 STR, 12 DEX, 10 CON, 12 INT, 9 WIS, 14 CHA, snuffer (d4)",
			Level: 1, SpellSave: 18, Items: 9,
			Powers: []string{"Drain, Bolt, Search"},
			Notes:  "A child in a cellar, counting matches, with one left.",
		},
	),
}

func mustCast(monsters ...statblock.Monster) []statblock.Block {
	blocks, err := statblock.Blocks(monsters)
	if err != nil {
		panic(err)
	}
	return blocks
}
