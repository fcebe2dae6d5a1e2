package rulebook

import (
	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
	"psibot/internal/text"
)

const ruling markup.Text = "**Ruling.** "

var sharedTopics = []Topic{
	{"Sheets", prose(
		"A sheet is `cairn`, `spirit` or `both`. The power that is used decides which rules run, so all three can share a table.",
		"• `cairn`: STR, DEX and WIL on 3d6 in order; d6 HP; Psionic Dice.",
		"• `spirit`: STR, DEX, CON, INT, WIS and CHA; energy. A Master rolls d4 + CON modifier (at least 1) for each level up to 9, then gains 1 a level. Anyone else has d6 HP.",
		"• `both`: as `spirit`, with WIL and Psionic Dice too.",
		"Every sheet has 10 slots. An item or a Fatigue fills one.",
		"STR 0 is dead, DEX 0 paralysed and WIL 0 delirious. At 0 HP a `spirit` or `both` sheet is down, and death is the GM's call. None of these can act.",
		ruling+"WIS stands in for a missing WIL. Naming modes for a new level 0 character makes them awakened without the roll.")},
	{"Damage", prose(
		"On a `cairn` sheet, ordinary damage is less its armour (0 to 3) and comes off HP. What passes 0 comes off STR, with a STR save or the character is out of action. On other sheets it comes off HP, and stops at 0.",
		ruling+"Armour stops no power. Any rest brings round one who is out of action. Drain, and energy paid in HP, never overflow into STR.")},
	{"Saves", func(Table) []markup.Text {
		lines := []markup.Text{
			"A `cairn` sheet rolls d20 at or under a score; 1 always passes and 20 always fails.",
			"Other sheets roll d20 at or over a target, adding the WIS modifier against spells. Halved damage rounds down. The targets can be edited:",
		}
		for _, row := range rules.SaveTargets {
			lines = append(lines, markup.F("• From level %d: spells %d, breath %d", row.Level, row.Spells, row.Breath))
		}
		return append(lines, ruling+"A `cairn` sheet saves against spells with WIL, and against breath with DEX. Any sheet can save with a score, by rolling at or under it.")
	}},
	{"Time", prose(
		markup.F("Each campaign's clock starts at %s and moves only when the GM moves it, by %d years at most. Real time never matters.", rules.Start.String(), rules.LongestSkip/rules.Year),
		"A skip applies every expiry, sunrise (06:00) and sunset (18:00) in order. It also drops every Cairn defence, and ends anything counted in rounds.")},
	{"Rest", func(Table) []markup.Text {
		var lines []markup.Text
		for _, rest := range rules.Rests {
			gains := []markup.Text{"a `cairn` sheet's HP"}
			if rest.Sleep {
				gains = append(gains, "Fatigue and reserve")
			}
			if rest.Days > 0 {
				gains = append(gains, markup.F("%dd3 HP on other sheets", rest.Days))
			}
			if rest.Scores {
				gains = append(gains, "scores")
			}
			lines = append(lines, markup.F("• **%s** takes %s, and restores %s.", rest.Name, rest.Takes.String(), markup.Join("; ", gains...)))
		}
		return append(lines, "A night or longer also ends contact and concentration. The dead and the deprived recover nothing. A party rest moves the clock.",
			ruling+"A rest taken alone leaves the clock alone, and counts its length off that character's own timers, so a table that ignores the clock is never stuck.")
	}},
	{"Secrets", prose(
		"The GM sees everything. Players never see another's defence until it is struck, a forcing mode until it lands, a standing answer, a Program's triggers, a memory, who used Subtlety, an NPC's numbers, or a roll for the GM.",
		ruling+"Spent energy would betray some of these. So the HP, Fatigue and energy of a character who knows Subtlety are shown only to their player and the GM. "+
			"So are those of one whose forced attempt is open, and, until a night's rest, of one who withdrew an attempt or conducted a concert in which someone knew Subtlety.")},
	{"Settings", Settings},
	{"Dice notation", prose(
		"Any case and spacing will do, and the reply shows the roll as it was understood.",
		"• `d20`, `3d6`, `d%`, `4dF`, whole numbers, `+ - * /` and parentheses. Division rounds down.",
		"• `4d6kh3` keeps the highest three. There are also `kl`, `dh` and `dl`; the count is 1 unless given. `k` is `kh`, `d` and `pl` are `dl`, and `ph` is `dh`.",
		"• `d6!` explodes: the highest face is rolled again and added to that die, before any are kept or dropped.",
		"• `d6ro1` rerolls a 1 once, and `d6rr<3` rerolls until it is 3 or more.",
		"• `6#4d6kh3`, `6x 4d6kh3` and `6 4d6kh3` repeat the roll.",
		"• `d20<=12` and `d20+2>=15` compare the total, and say pass or fail.",
		"• A label follows `#` or a spaced `!`, or is trailing words.",
		markup.F("Limits: %d dice in all, %d sides, %d repeats, %d characters and %d levels of parentheses. Odds let each die explode %d times.",
			dice.MostDice, dice.MostSides, dice.MostRepeats, dice.MostCharacters, dice.MostNesting, dice.ExplosionDepth))},
	{"Credits", prose(
		"**Psionics** (osr.pages.dev/rules/psionics) is a hack for Yochai Gal's **Cairn**. **Spirit Masters** is at iolbs.blogspot.com/2023/12/spirit-masters.html.",
		"The numbers are theirs, with Cairn and B/X where they lean on those games. The wording, the house backlash rows and the rulings are this project's, as is anything else that they leave open.")},
}

// Settings says what each setting is, and what it could be.
func Settings(t Table) (lines []markup.Text) {
	for _, s := range rules.AllSettings {
		lines = append(lines, markup.F("• **%s** is `%s`. %s (%s).", s.Name, markup.Text(*s.In(&t.Settings)), s.About, text.Join(s.Values, "or")))
	}
	return lines
}
