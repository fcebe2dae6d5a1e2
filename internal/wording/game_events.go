package wording

import (
	"cmp"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/text"
)

var gameSentences = sentences{
	rules.Used: used,
	rules.Rolled: func(f fact) markup.Text {
		if len(f.Rolls) == 1 {
			return markup.F("%s%s: %s", die, f.Text, Rolls(f.Rolls, 600)) + f.note()
		}
		return markup.F("%s%s", die, f.Text) + f.note() + "\n" + Rolls(f.Rolls, 1200)
	},
	rules.Struck: func(f fact) markup.Text { return f.target() + " is hit" + f.note() },
	rules.Harmed: func(f fact) markup.Text {
		if f.Stat != rules.HP {
			return f.target() + " takes **" + number(f.Amount) + "** damage to " + statName(f.Stat) + "."
		}
		if f.Passed && !f.figured {
			return markup.F("%s takes **%d** damage, less any armour.", f.target(), f.Amount)
		}
		return markup.F("%s takes **%d** damage%s.", f.target(), f.Amount, when(f.Bonus > 0, ", less %d armour: **%d**", f.Bonus, max(f.Amount-f.Bonus, 0)))
	},
	rules.Saved:       saved,
	rules.EffectBegan: began,
	rules.EffectEnded: func(f fact) markup.Text {
		name := markup.Escape(f.Power) + when(f.Text == string(rules.LockedOut), "'s lock-out")
		return markup.F("%s ends%s.", either(f.Passed, f.target()+"'s "+name, name+" on "+f.target()), causes[rules.Cause(f.Manner)]) + f.note()
	},
	rules.Compelled: func(f fact) markup.Text {
		return markup.F("⚖️ %s is under %s, so the GM says what they can do.", f.actor(), f.Power) + f.note()
	},
	rules.Rested: func(f fact) markup.Text {
		length := either(f.Manner == "short", "a short rest", markup.F("a %s's rest", f.Manner))
		return either(f.Actor == 0, "The party", f.actor()) + " takes " + length
	},
	rules.Mended:   func(f fact) markup.Text { return markup.F("%s mends: %s HP", f.actor(), summed(f.Dice)) },
	rules.Unrested: func(f fact) markup.Text { return f.actor() + unrested[f.Manner] },
	rules.TimePassed: func(f fact) markup.Text {
		var suns []string
		for i, sun := range []string{"sunrise", "sunset"} {
			if f.value(i+1) > 0 {
				suns = append(suns, text.Count(f.value(i+1), sun))
			}
		}
		return markup.F("%s later, it is **%s**", rules.Minutes(f.Amount).String(), rules.Time(f.value(0)).String()) +
			when(suns != nil, "\n☀️ %s passed.", text.Join(suns, "and"))
	},
	rules.Wasted: func(f fact) markup.Text {
		return markup.F("The body that %s left by %s wastes: **%d** HP.", f.actor(), f.Power, f.Amount)
	},
	rules.Faded: func(f fact) markup.Text { return markup.F("%s's %d temporary energy fades.", f.actor(), f.Amount) },
	rules.TurnBegan: func(f fact) markup.Text {
		return markup.F("Round %d: %s's turn", f.Amount, f.actor()) + when(f.Manner != "", "\nThey are %s, and cannot act.", f.Manner)
	},
	rules.JoinedTurns: func(f fact) markup.Text { return f.actor() + " joins the turn order." },
	rules.TurnsEnded:  func(fact) markup.Text { return "Turns are no longer tracked." },
	rules.Asked:       asked,
	rules.Lapsed: func(f fact) markup.Text {
		return subject(f) + " lapses: one side can no longer take part."
	},
	rules.Withdrawn: func(f fact) markup.Text {
		switch rules.Question(f.Manner) {
		case rules.PayOrCancel:
			return subject(f) + " is cancelled. Nothing was paid."
		case rules.AcceptOrDefend:
			return subject(f) + either(f.Passed, " is withdrawn.", " is cancelled by the GM.") + " The energy stays spent."
		}
		return subject(f) + either(f.Passed, " is withdrawn.", " is cancelled by the GM.")
	},

	rules.SettingChanged: func(f fact) markup.Text {
		return markup.F("The setting %s is now %s.", markup.Bold(f.Manner), markup.Bold(f.Text))
	},
	rules.Brewed: func(f fact) markup.Text {
		what := either(f.Amount > 0, markup.F("backlash row **%d**", f.Amount), "the power "+markup.Bold(f.Power))
		return "The GM " + either(f.Passed, "removes ", "writes ") + what + "."
	},
	rules.RolledForGM: func(fact) markup.Text { return die + "A roll for the GM's eyes only." },
	rules.Undone: func(f fact) markup.Text {
		if number := cmp.Or(f.Text, f.Note.Text); number != "" {
			return markup.F("The GM undoes entry %s", number)
		}
		return "The GM undoes a private step"
	},
	rules.Rewound: func(f fact) markup.Text {
		return markup.F("The clock is back at **%s**.", rules.Time(f.Amount).String())
	},
}

var causes = map[rules.Cause]markup.Text{
	rules.Released:  ", by choice",
	rules.Replaced:  ", as another takes its place",
	rules.Damaged:   ": damage breaks concentration",
	rules.Collapsed: ": its user has fallen",
	rules.Slept:     " with sleep",
	rules.Barred:    ": the Lock breaks concentration",
	rules.Severed:   " with the contact",
	rules.Regained:  ": the memory comes back",
}

var unrested = map[string]markup.Text{
	rules.WhileDeprived:   " is deprived, and recovers nothing.",
	rules.WhileOverloaded: " regains no HP while every slot is full.",
	rules.WhileDrained:    " has lost HP to Drain or paid it as energy, and only rest heals that.",
	rules.WhileProjected:  " is out of their body, and regains no energy.",
}

func used(f fact) markup.Text {
	power := either(f.Power == "", "a psionic power", markup.Escape(f.Power))
	if f.Actor == 0 {
		return "Quick roll: " + power + f.note()
	}
	on := either(f.Target == f.Actor, " on themself", when(f.Target != 0, " on %s", f.target()))
	return f.actor() + " uses " + power + when(f.Manner != "", " (%s)", f.Manner) + on +
		when(f.With != nil, ", with %s", text.Join(f.With, "and")) + f.note()
}

func saved(f fact) markup.Text {
	save := markup.F("a %s save", f.Manner)
	if kind := rules.Stat(f.Manner); kind == rules.Spells || kind == rules.Breath {
		save = markup.F("a save against %s", kind)
	}
	line := f.actor() + either(f.Passed, " **passes** ", " **fails** ") + save
	switch {
	case !f.figured:
		return line + "."
	case f.Stat != "":
		return markup.F("%s: %s%s, needing %d or under%s", line, die, faces(f.Dice), f.Against, when(string(f.Stat) != f.Manner, " (%s)", f.Stat))
	}
	return markup.F("%s: %s%s%s, needing %d", line, die, faces(f.Dice), when(f.Bonus != 0, "%s = %d", plus(f.Bonus), f.Dice.Sum()+f.Bonus), f.Against)
}

// Term writes how long something lasts, or "" for until it is ended.
func Term(t rules.Term) string {
	switch {
	case t.Rests > 0:
		return text.Count(t.Rests, "rest")
	case t.Rounds > 0:
		return text.Count(t.Rounds, "round")
	case t.Minutes > 0:
		return t.Minutes.String()
	}
	return ""
}

func began(f fact) markup.Text {
	term := markup.Escape(Term(f.Term))
	switch {
	case f.Manner == rules.Concentrating:
		return markup.F("⏳ %s lasts while they concentrate.", f.Power)
	case !f.figured:
		return markup.F("⏳ %s takes hold.", f.Power)
	case f.Manner == string(rules.LockedOut):
		return markup.F("⏳ No powers, defences included, for **%s**.", term)
	case f.Manner == string(rules.Strained):
		return markup.F("⏳ Fatigue on %d-6 for **%s**.", f.Amount, term)
	case term == "":
		return markup.F("⏳ %s lasts until it is ended.", f.Power)
	}
	return markup.F("⏳ %s lasts **%s**.", f.Power, term)
}

// subject names a prompt.
func subject(f fact) markup.Text {
	switch rules.Question(f.Manner) {
	case rules.PayOrCancel:
		return f.actor() + "'s costly use"
	case rules.DefiniteOrNot:
		return f.actor() + "'s question"
	case rules.BreakOrStay:
		return markup.F("%s's chance to break from %s", f.target(), f.actor())
	}
	return markup.F("%s's attempt to contact %s", f.actor(), f.target())
}

func asked(f fact) markup.Text {
	switch rules.Question(f.Manner) {
	case rules.AcceptOrRefuse:
		return markup.F("❓ Does %s accept contact with %s?", f.target(), f.actor())
	case rules.AcceptOrDefend:
		return markup.F("❓ Does %s let %s in, or defend with a faculty?", f.target(), f.actor())
	case rules.BreakOrStay:
		return markup.F("❓ Does %s break contact with %s, or stay?", f.target(), f.actor())
	case rules.PayOrCancel:
		return markup.F("❓ %s is %d energy short for %s. Pay **%dd4 HP** instead? It works even if that fells them.", f.actor(), f.Amount, f.Power, f.Amount)
	}
	return markup.F("❓ GM: does the question that %s asks by %s have a definite answer?", f.actor(), f.Power) + f.note()
}
