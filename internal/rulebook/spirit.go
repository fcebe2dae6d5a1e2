package rulebook

import (
	"psibot/internal/markup"
	"psibot/internal/rules/spirit"
)

var spiritTopics = []Topic{
	{"Awakening", prose(
		"Masters are awakened. Anyone else rolls one d20 when made, at or under the sum of their six scores' penalties; bonuses do not offset them.",
		"The awakened know up to 2 modes, and a Master one more for each odd level. To learn a mode takes its prerequisites, which may be picked with it, and an allowance that covers its lowest cost.",
		ruling+"A player's Master whose scores were all rolled may swap two, once, before being played. HP follows CON, on the same dice.",
		ruling+"A GM may exceed the count, and not the other two conditions.")},
	{"Levels", prose(
		"A Master's level, up to 14, is their reserve. Each new one adds HP, and each odd one a mode. The sheet's `xp` says when the next is due, as a B/X magic-user's. Gain it with `/character edit field:level value:+1`.",
		ruling+"Energy already spent stays spent, and losing a level takes no HP back.")},
	{"Allowance", func(t Table) []markup.Text {
		lines := []markup.Text{"The most energy in one use is the higher of the faculty's modifier and half the Master level. Without a positive modifier the faculty is closed, at any level."}
		for _, f := range spirit.Faculties {
			lines = append(lines, markup.F("• %s draws on %s", f, f.Score()))
		}
		var steps []markup.Text
		for score := 3; score <= 18; score++ {
			if modifier := t.Settings.Modifier(score); score == 3 || modifier != t.Settings.Modifier(score-1) {
				steps = append(steps, markup.F("%+d from %d", modifier, score))
			}
		}
		return append(lines, "Modifiers follow the current score: "+markup.Join(", ", steps...)+".",
			ruling+markup.F("An add-on counts against its own faculty: Disable with Subtlety needs Binding 1 and Probing 1, and Search with Subtlety needs Probing 2. No allowance exceeds %d.",
				spirit.MostAllowance))
	}},
	{"Energy", prose(
		"A cost is paid point by point: from a concert's pool, then temporary energy, then the reserve, then one Fatigue for each free slot, then 1d4 HP a point.",
		"A chosen cost that reaches HP is confirmed first, and the mode works even if it fells its user. The unawakened pay forced costs the same way.",
		"With no target, the cost is paid and the effect is rolled for the GM to apply.")},
	{"Durations", prose(
		"A mode lasts its faculty's score in minutes, unless it says otherwise.",
		ruling+"A few dozen yards is 36. Concentration has no time limit and holds one mode. It ends with another such mode, a night's rest, a Lock, a fall, or damage from someone else.",
		ruling+"A spirit is in one place at a time, so a new Puppet or Project ends the last. A Coerce fired by a Program lasts its user's CHA score in minutes, with no concentration or contact.",
		ruling+"With turns tracked, a blaze burns once a round. A use with Subtlety leaves its user's Cairn defence standing, since dropping it would betray them.")},
	{"Contact", prose(
		"An awakened character reaches a mind by touch, by eye contact, by speaking its name in its hearing, or with Mind Sense. The two can then speak mind to mind, in any language, and most creatures cannot say what they believe is false.",
		"It lasts until either ends it or rests for a night. Binding and Probing modes aimed at another mind need it, and using one without it starts the attempt. Asking, with no mode, is free.",
		"In contact, a hostile mode allows a save against spells, which negates it. An awakened target who saves may break the contact, until they next have to save against that user.",
		ruling+"A target can resist if awakened, conscious, not Locked, and able to use a Binding, Discernment or Probing mode. With anyone else contact is automatic, which is not the same as accepted.",
		ruling+"One who was forced, or who bears the other's hostile effect, must save against spells to leave, and may try once a turn or move of the clock. A subtle effect holds nobody, since the save would betray it.",
		ruling+"A creature is willing to be moved if it accepted contact, shares the user's concert, or is a player character whom the user contacted without force. One who cannot act gets no such save.")},
	{"Forcing contact", func(Table) []markup.Text {
		lines := []markup.Text{"One who can resist accepts, or defends with a faculty in which they know a mode, without seeing what is coming. The aggressor rolls d20 + the mode's modifier + its energy, add-ons aside:"}
		for _, aggressor := range spirit.Defenses {
			var targets []markup.Text
			for _, defense := range spirit.Defenses {
				targets = append(targets, markup.F("%d against %s", spirit.TargetNumber(aggressor, defense), defense))
			}
			lines = append(lines, markup.F("• %s needs %s", aggressor, markup.Join(", ", targets...)))
		}
		return append(lines, "The aggressor pays once, on committing, and may withdraw with no refund. A pair has one open attempt at a time. It is checked again when answered, and lapses if either can no longer take part.",
			ruling+"A tie succeeds. A defender who repels pays 1 energy. Only Mind Sense, and Binding and Probing modes aimed at a mind, can force; each may take extra energy up to the allowance.")
	}},
	{"Concert", prose(
		"Two or more of the awakened, who between them know Mind Sense, Drain and Balance, can pool their energy under a conductor. The first member who knows each pays for it (1, 0 and 1), and then each gives what they offered, never from HP.",
		"• The pool is what was given and a third more, rounded down. The conductor spends it before anything else, and may use any member's modes with their own scores.",
		"• Each of the conductor's allowances rises by 1 for each time that the members' total doubles it. One that is 0 becomes 1, and rises from there.",
		"• At the end, three quarters of what is left comes back. A share first restores what that member gave, Fatigue before reserve, and the rest is temporary until sunrise or sunset.",
		"• It ends when the conductor ends it, falls or is Locked; when a member leaves or rests; or after the Mind Sense user's WIS score in minutes.",
		ruling+"A faculty that is closed to the conductor opens in a concert if any member has it. What the conductor does not share out goes to the members left unnamed, in proportion to their gifts. A member who is Locked or cannot act lends no modes or allowance. A concert cannot begin if its three modes would cost HP.")},
}

func facultyTopics() (topics []Topic) {
	for _, f := range spirit.Faculties {
		topics = append(topics, Topic{string(f), func(Table) []markup.Text {
			lines := []markup.Text{markup.F("A Spirit Masters faculty, drawing on %s. Its modes, with their energy:", f.Score())}
			for _, mode := range spirit.Modes {
				if mode.Faculty == f {
					lines = append(lines, markup.F("• %s: %s", markup.Bold(mode.Name), mode.Cost()))
				}
			}
			return lines
		}})
	}
	return topics
}
