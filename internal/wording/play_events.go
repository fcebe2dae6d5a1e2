package wording

import (
	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var playWords = []phrasing{
	heads(used),
	says(func(_ teller, f rules.Rolled) markup.Text {
		return die + markup.Escape(f.Notation) + either(len(f.Results) == 1, ": ", "\n") + Rolls(f.Results, rules.ShownDice)
	}),
	heads(func(t teller, _ rules.Struck) markup.Text { return t.target() + " is hit" }),
	words[rules.Harmed]{text: harmed, figures: func(_ teller, f rules.Harmed) markup.Text {
		return when(f.Armor > 0, "less %d armour, **%d**", f.Armor, max(f.Damage-f.Armor, 0))
	}},
	words[rules.Saved]{text: saved, figures: saveRoll},
	words[rules.EffectBegan]{text: began, figures: func(_ teller, f rules.EffectBegan) markup.Text {
		return when(!f.Concentration, "%s", either(f.Term == (rules.Term{}), "until it is ended", markup.Bold(Term(f.Term))))
	}},
	says(func(t teller, f rules.EffectEnded) markup.Text {
		name := markup.Escape(f.Name) + when(f.Trait == rules.LockedOut, "'s lock-out")
		return markup.F("%s ends%s.", either(f.Offstage, t.target()+"'s "+name, name+" on "+t.target()), causes[f.Cause])
	}),
	says(func(t teller, f rules.Compelled) markup.Text {
		return markup.F("⚖️ %s is under %s, so the GM says what they can do.", t.actor(), f.Power)
	}),
	says(func(t teller, f rules.Burned) markup.Text {
		return markup.F("🔥 %s's blaze burns: %s damage, with %s left.",
			t.actor(), summed(dice.Faces{f.Face}), text.Count(f.RoundsLeft, "round"))
	}),
	heads(func(t teller, f rules.Marked) markup.Text { return markup.F("%s is marked: %s", t.target(), f.Name) }),
	says(func(t teller, _ rules.DefenseLapsed) markup.Text { return t.actor() + "'s defence drops." }),
	says(func(t teller, _ rules.FoundNoMind) markup.Text { return "It finds no mind in " + t.target() + "." }),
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

func used(t teller, f rules.Used) markup.Text {
	power := either(f.Power == "", "a psionic power", markup.Escape(f.Power))
	if t.Actor == 0 {
		return "Quick roll: " + power
	}
	if mode := spirit.Find(f.Power); mode != nil {
		power += when(mode.Tier(f.Energy).Name != "", " (%s)", mode.Tier(f.Energy).Name)
	}
	on := either(t.Target == t.Actor, " on themself", when(t.Target != 0, " on %s", t.target()))
	return t.actor() + " uses " + power + on + when(f.With != nil, ", with %s", text.Join(f.With, "and"))
}

func harmed(t teller, f rules.Harmed) markup.Text {
	return t.target() + " takes **" + number(f.Damage) + "** damage" + when(f.Stat != rules.HP, " to %s", statName(f.Stat))
}

func saved(t teller, f rules.Saved) markup.Text {
	save := markup.F("a %s save", f.Save)
	if f.Save == rules.Spells || f.Save == rules.Breath {
		save = markup.F("a save against %s", f.Save)
	}
	return t.actor() + either(f.Passed, " **passes** ", " **fails** ") + save
}

func saveRoll(_ teller, f rules.Saved) markup.Text {
	roll := die + faces(dice.Faces{f.Face})
	if f.Under != "" {
		return markup.F("%s, needing %d or under%s", roll, f.Against, when(f.Under != f.Save, " (%s)", f.Under))
	}
	return markup.F("%s%s, needing %d", roll, when(f.Bonus != 0, "%s = %d", plus(f.Bonus), f.Face+f.Bonus), f.Against)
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

func began(t teller, f rules.EffectBegan) markup.Text {
	switch {
	case f.Concentration:
		return markup.F("⏳ %s lasts while they concentrate", f.Name)
	case f.Trait == rules.LockedOut:
		return markup.F("⏳ No powers for %s, defences included", t.target())
	case f.Trait == rules.Strained:
		return markup.F("⏳ Fatigue on %d-6 for %s", f.Threshold, t.target())
	}
	return markup.F("⏳ %s holds", f.Name)
}
