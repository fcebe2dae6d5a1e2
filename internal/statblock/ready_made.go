package statblock

// ReadyMade are starting characters: three for Cairn, then three Spirit Masters. Clone one before changing it.
var ReadyMade = mustBlocks(
	Monster{
		Name:   "Odile Thrupp",
		About:  "A bailiff who leans on doors, and on people, without touching them. Hard to hurt.",
		Stats:  "5 HP, 14 STR, 9 DEX, 11 WIL",
		Powers: []string{"Psychic Crush", "Mental Barrier", "Ask the Hinges"}, PsionicDice: 2,
		Gear: "Mace, Brigandine, Rations, Torch, Unserved Writ (petty)", Gold: 9,
		Notes: "One writ was never served. The name on it changes, and last week it was yours.",
	},
	Monster{
		Name:   "Fennick Sloe",
		About:  "A burglar who has been caught many times, and remembered by no one. Quick and sly.",
		Stats:  "4 HP, 9 STR, 15 DEX, 10 WIL",
		Powers: []string{"Synapse Overload", "Mind Blank", "Loose Thread"}, PsionicDice: 3,
		Gear: "Dagger, Gambeson, Thieving Tools, Rations, Torch, Chalk", Gold: 12,
		Notes: "There is a thread round your finger that you do not recall winding. It is your own.",
	},
	Monster{
		Name:   "Sister Maun",
		About:  "Sat with the dying for twenty years, and learned to follow a little way. Frail, and mighty.",
		Stats:  "3 HP, 8 STR, 10 DEX, 16 WIL",
		Powers: []string{"Mind Spike", "Intellect Fortress", "Last Minute"}, PsionicDice: 4,
		Gear: "Staff, Bandages, Rations, Torch, Pennies for Eyes (petty)", Gold: 6,
		Notes: "Three strangers, in three towns, died with the same last word. You are going to find out what it means.",
	},
	Monster{
		Name:   "Corvin Ash",
		About:  "A lighthouse keeper, struck twice, who kept the lightning. Throws bolts and senses minds.",
		Stats:  "6 HP, 9 STR, 16 DEX, 12 CON, 10 INT, 13 WIS, 8 CHA",
		Powers: []string{"Bolt", "Radiance", "Mind Sense"}, Level: 2,
		Gear: "Boathook (d6), Rope (25ft), Rations, Spyglass", Gold: 10, XP: 2500,
		Notes: "On the night that the lamp failed, you felt sixty minds go out. One of them came back on, and is walking inland.",
	},
	Monster{
		Name:   "Isaude Verrin",
		About:  "A disgraced envoy whom nobody has ever refused. Binds wills and drinks strength.",
		Stats:  "5 HP, 8 STR, 11 DEX, 10 CON, 13 INT, 9 WIS, 16 CHA",
		Powers: []string{"Disable", "Coerce", "Drain"}, Level: 2,
		Gear: "Sword Cane (d6), Parchment, Rations, Mirror, Cancelled Seal (petty)", Gold: 18, XP: 2500,
		Notes: "You ended a war in an afternoon. Both kings have since begun to wonder why they signed.",
	},
	Monster{
		Name:   "Tam Barrow",
		About:  "A quarry hand turned bonesetter. Hurls boulders, mends wounds and reads memories.",
		Stats:  "8 HP, 12 STR, 9 DEX, 16 CON, 15 INT, 10 WIS, 8 CHA",
		Powers: []string{"Impulse", "Balance", "Search"}, Level: 2,
		Gear: "Stone Maul (d8), Helmet, Bandages, Rations, Torch", Gold: 7, XP: 2500,
		Notes: "You held up a hillside for two days while they dug the others out. Something underneath was helping.",
	},
)
