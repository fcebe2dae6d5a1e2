package duel

import (
	"slices"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
	"psibot/internal/wording"
)

// mostLessons keeps a move's story short. A rule that is left out is explained when it next comes up.
const mostLessons = 2

// tell adds a move to the story, with a line under each result whose rule is new.
func (d *duel) tell(events []rules.Event) {
	var lines []markup.Text
	lessons := 0
	for _, e := range events {
		seen, ok := rules.Viewer{GM: true}.Event(e)
		if !ok || !d.shows(e) {
			continue
		}
		lines = append(lines, wording.Event(seen, d.name).Whole())
		if worked, ok := e.Fact.(spirit.Worked); ok && worked.Mode == spirit.Search {
			lines = append(lines, markup.F("“%s”", d.memory))
		}
		if why := explain(e.Fact); why != "" && !d.taught[why] && lessons < mostLessons {
			lines, d.taught[why] = append(lines, "💡 "+why), true
			lessons++
		}
	}
	if told := markup.Lines(lines...); told != "" {
		d.screen.Story = append(d.screen.Story, told)
	}
}

// shows lets a learner see the foe's rolls, as a GM would, but not what the foe keeps to
// itself: its defence and its forcing mode. It leaves out what the title, board and question say.
func (d *duel) shows(e rules.Event) bool {
	switch e.Fact.(type) {
	case rules.Changed, rules.Asked, rules.FightBegan, rules.SideBegan, rules.FightEnded, spirit.Committed:
		return false
	}
	return !slices.Equal(e.Audience.To, []rules.ID{d.foe.ID})
}

// explain returns the rule behind a result, or "".
func explain(fact rules.Fact) markup.Text {
	switch f := fact.(type) {
	case rules.Saved:
		return map[rules.Stat]markup.Text{
			rules.DEX:    "You act first only on a d20 at or under your DEX.",
			rules.STR:    "Damage past HP comes off STR, and then takes a save to stay up.",
			rules.WIL:    "A lone foe at 0 HP must save with WIL, or flee.",
			rules.Spells: "Even in contact, a save against spells stops a hostile mode.",
			rules.Breath: "Armour stops no power, but a save halves a Bolt.",
		}[f.Save]
	case rules.Attacked:
		return "A weapon always hits. Armour and HP take it first."
	case rules.Harmed:
		if f.Stat != rules.HP {
			return "A psionic attack passes HP and armour, straight to a score."
		}
	case cairn.Invested:
		if f.Fatigue > 0 {
			return "Each Fatigue fills a slot of the pack until a night's rest."
		}
	case cairn.Clashed:
		return map[cairn.Outcome]markup.Text{
			cairn.Normal:     "A defence takes its own sum off the attack's.",
			cairn.Augmented:  "That attack beats that defence, so its sum counts twice.",
			cairn.Diminished: "That defence is made for that attack, so its sum counts twice.",
		}[f.Outcome]
	case cairn.Rebounded:
		return "When the defence is the greater, the attacker takes the difference."
	case cairn.Backlashed:
		return "Two dice alike bring a backlash, and the higher their sum the worse."
	case spirit.ContactRolled:
		if f.Passed {
			return "Contact lasts, and runs both ways: neither need force it again."
		}
		return "Each faculty is best at stopping one other. Repelling costs 1 energy."
	case spirit.Paid:
		return "Energy comes from the reserve, then as Fatigue, then at 1d4 HP a point."
	case spirit.Gained:
		return "Drained energy is spent first, and lasts until sunrise or sunset."
	}
	return ""
}

func (d *duel) board() markup.Text {
	contact := markup.Text("")
	if d.inContact() {
		contact = "🔗 In contact"
	}
	return markup.Lines(d.standing(d.hero), d.standing(d.foe), contact)
}

func (d *duel) standing(s *rules.Sheet) markup.Text {
	parts := []markup.Text{markup.Bold(s.Name), markup.F("HP %d", s.HP.Now)}
	switch {
	case s == d.hero && s.System == rules.Cairn:
		parts = append(parts, markup.F("Fatigue %d/%d", s.Fatigue, s.Slots))
	case s == d.hero:
		parts = append(parts, markup.F("energy %d", spirit.Available(s)))
	}
	line := markup.Join(" · ", parts...)
	if s.System != rules.Cairn {
		return line
	}
	scores := text.Map(s.System.Scores(), func(score rules.Stat) markup.Text {
		return markup.F("%s %d", score, s.Score(score).Now)
	})
	return markup.Lines(line, markup.Join(" · ", scores...))
}
