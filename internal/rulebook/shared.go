package rulebook

import (
	"psibot/internal/markup"
	"psibot/internal/rules"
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
		"Ordinary damage is less any armour, and comes off HP. On a `cairn` sheet what passes 0 comes off STR, with a critical save of STR or the character is out of action. On other sheets it stops at 0.",
		ruling+"Armour stops no power. Any rest brings round one who is out of action and not dying. Drain, and energy paid in HP, never overflow into STR, and come back only with a night's rest or more.")},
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
		markup.F("Each campaign's clock starts at %s and moves only when the GM moves it, by %d years at most. Real time never matters.",
			rules.Start.String(), rules.LongestSkip/rules.Year),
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
			lines = append(lines,
				markup.F("• **%s** takes %s, and restores %s.", rest.Name, rest.Takes.String(), markup.Join("; ", gains...)))
		}
		return append(lines, "A night or longer also ends contact and concentration. The dead, the deprived and a body whose spirit is away recover nothing, and the deprived gain one Fatigue for each full day. A party rest moves the clock, and counts for NPCs' timers too.",
			ruling+"A rest taken alone leaves the clock alone, and counts its length off that character's backlashes and own effects, so a table that ignores the clock is never stuck. It ends no contact that they would have to save to leave. The dying, the Coerced, the Puppeted and one whose spirit is away cannot take one.")
	}},
	{"Secrets", prose(
		"The GM sees everything. Players never see another's defence until it is struck, a forcing mode until it lands, a standing answer, a Program's triggers, a memory, a subtle use, an NPC's numbers, or a roll for the GM. An NPC is hidden, with all that it does, until it joins a turn order or a move that involves someone whom they know.",
		ruling+"Spent energy would betray some of these. So the HP, Fatigue and energy of a character who knows Subtlety are shown only to their player and the GM. "+
			"So are those of one whose forced attempt is open, and, until a night's rest, of one who withdrew an attempt or conducted a concert in which someone knew Subtlety.")},
	{"Settings", Settings},
	diceTopic,
	{"Credits", prose(
		"**Psionics** (osr.pages.dev/rules/psionics) is a hack for Yochai Gal's **Cairn**, whose second edition (cairnrpg.com) gives the gear, strikes, Scars, morale and reactions. **Spirit Masters** is at iolbs.blogspot.com/2023/12/spirit-masters.html.",
		"The numbers are theirs, with Cairn and B/X where they lean on those games. The wording, the house rows, powers and foes, and the rulings are this project's, as is anything else that they leave open.")},
}

// Settings says what each setting is, and what it could be.
func Settings(t Table) (lines []markup.Text) {
	for _, s := range rules.AllSettings {
		lines = append(lines,
			markup.F("• **%s** is `%s`. %s (%s).", s.Name, markup.Text(*s.In(&t.Settings)), s.About, text.Join(s.Values, "or")))
	}
	return lines
}
