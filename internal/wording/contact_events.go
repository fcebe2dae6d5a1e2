package wording

import (
	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var contactWords = []phrasing{
	heads(func(t teller, f spirit.Committed) markup.Text {
		return markup.F("%s commits to %s at %d energy%s",
			t.actor(), f.Mode, f.Energy, when(f.With != nil, ", with %s", text.Join(f.With, "and")))
	}),
	heads(func(t teller, f spirit.Reached) markup.Text {
		return t.actor() + either(f.Forcing, " tries to force contact on ", " reaches for the mind of ") + t.target()
	}),
	words[spirit.ContactRolled]{
		text: func(t teller, f spirit.ContactRolled) markup.Text {
			return markup.F("%s defends with %s, against %s, and %s", t.target(), markup.Bold(string(f.Defense)), f.Aggressor,
				either(f.Passed, "is overcome", t.actor()+" is **repelled**"))
		},
		figures: func(_ teller, f spirit.ContactRolled) markup.Text {
			return markup.F("%s%s%s modifier + %d energy = **%d**, needing %d", die, faces(dice.Faces{f.Face}),
				either(f.Modifier == 0, " + 0", plus(f.Modifier)), f.Energy, f.Face+f.Modifier+f.Energy,
				spirit.TargetNumber(f.Aggressor, f.Defense))
		}},
	says(overcame),
	words[rules.Contacted]{text: contacted, reminder: func(teller, rules.Contacted) markup.Text {
		return "Contact takes touch, eye contact, a name or Mind Sense. Minds in contact can /bespeak in any language, and most cannot lie."
	}},
	says(func(t teller, _ spirit.Declined) markup.Text {
		return markup.F("%s refuses contact with %s.", t.actor(), t.target())
	}),
	says(func(t teller, _ rules.Parted) markup.Text {
		return markup.F("The contact between %s and %s ends.", t.actor(), t.target())
	}),
	says(func(t teller, f spirit.Stayed) markup.Text {
		return markup.F("%s %s in contact with %s.", t.actor(), either(f.ByChoice, "stays", "is still held"), t.target())
	}),
	says(func(t teller, f spirit.StandingSet) markup.Text {
		if f.Answer == "" {
			return t.actor() + " will be asked about each attempt at contact."
		}
		return markup.F("%s's standing answer to forced contact is %s.", t.actor(), markup.Bold(string(f.Answer)))
	}),
}

func overcame(_ teller, f spirit.Overcame) markup.Text {
	total := f.Face + f.Bonus
	lines := []markup.Text{markup.F("%s%s%s = **%d**, forcing with %s",
		die, faces(dice.Faces{f.Face}), plus(f.Bonus), total, f.Aggressor)}
	for _, defense := range spirit.Defenses {
		needs := spirit.TargetNumber(f.Aggressor, defense)
		lines = append(lines,
			markup.F("• Against %s, needing %d: %s", defense, needs, either(total >= needs, "**overcomes it**", "repelled")))
	}
	return markup.Lines(lines...)
}

func contacted(t teller, f rules.Contacted) markup.Text {
	if f.Bond == rules.Forced {
		return markup.F("🔗 %s **forces contact** on %s.", t.actor(), t.target())
	}
	return markup.F("🔗 %s %s, and is **in contact** with %s.",
		t.target(), either(f.Bond == rules.Accepted, "accepts", "cannot resist"), t.actor())
}
