package rulebook

import (
	"strconv"

	"psibot/internal/markup"
	"psibot/internal/rules/cairn"
	"psibot/internal/wording"
)

var cairnTopics = []Topic{
	{"Psionic Dice", prose(
		markup.F("To use a power, invest from 1 d6 up to your Psionic Dice, and %d at most. They are never used up. Each %d-6 adds one Fatigue.",
			cairn.MostDice, cairn.UsualThreshold),
		"Any two dice alike are a series. The power still works, and the backlash row is the sum of all its dice, once, even for two pairs.",
		markup.F("Powers for use outside combat are the house ones and the GM's own. Unless one says otherwise it lasts %s, within %s.",
			cairn.DefaultDuration, cairn.DefaultRange))},
	{"Fatigue", prose(
		"Each Fatigue fills a slot until a night's rest. It always lands, up to the number of slots, and items that no longer fit must be dropped.",
		"When items and Fatigue fill every slot of a `cairn` sheet, HP drops to 0, and no rest restores it until a slot is free.",
		ruling+"With Fatigue in every slot, a character can use no Cairn power.")},
	{"Psionic combat", func(Table) []markup.Text {
		lines := []markup.Text{markup.F("One action raises an attack, a defence or both, with at least one die in each and %d at most in all. A and D are their sums.",
			cairn.MostDice)}
		for _, attack := range cairn.Attacks {
			for _, defense := range cairn.Defenses {
				lines = append(lines, clash(attack.Name+" against "+defense.Name, attack.Against(defense)))
			}
		}
		return append(lines, "With no defence, the damage is A.",
			ruling+"Damage comes off the attack's score, past HP and armour. Below 0 it comes off the same score of the attacker.",
			ruling+"A series is looked for in each mode's dice apart, so one action can cause two backlashes.",
			ruling+"A defence is rolled once, and meets every attack until its owner's next power, attack or defence, the start of their turn, a rest, or a move of the clock. "+
				"That it is up is public, and so are its Fatigue and backlash, though a backlash gives its sum away. Its mode and dice are secret until it is struck.",
			ruling+"With turns tracked, the limit on dice covers all that a character invests until their next turn, and an attack and a defence in one turn are one action.")
	}},
	{"Backlash", func(t Table) []markup.Text {
		lines := []markup.Text{"A series brings on the row of its sum, after the power's effect. The text fills rows 2 to 5 and leaves the rest blank, so the house rows are this project's. A GM can rewrite any row.",
			ruling + "Row 5 lasts 50 minutes. A repeat restarts a row's time. A lock-out bars the powers of both systems, and resisting contact. Backlash never takes a score below 1."}
		for sum := cairn.LowestRow; sum <= cairn.HighestRow; sum++ {
			lines = append(lines, "• "+row(t, sum))
		}
		return lines
	}},
}

func row(t Table, sum int) markup.Text {
	row, origin := t.Backlash.Row(t.Settings, sum)
	line := "**B" + wording.BacklashTitle(sum, row.Name, origin)[3:]
	switch {
	case origin == cairn.Blank:
		return line + " The GM says what goes wrong."
	case row.Effect == "":
		return markup.F("%s %s", line, row.Text)
	}
	return markup.F("%s %s **Effect:** %s.", line, row.Text, row.Effect)
}

func rowTopics() (topics []Topic) {
	for sum := cairn.LowestRow; sum <= cairn.HighestRow; sum++ {
		topics = append(topics,
			Topic{"Backlash " + strconv.Itoa(sum), func(t Table) []markup.Text { return []markup.Text{row(t, sum)} }})
	}
	return topics
}
