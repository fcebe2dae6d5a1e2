package wording

import (
	"psibot/internal/markup"
	"psibot/internal/rules"
)

var promptWords = []phrasing{
	words[rules.Asked]{text: asked, reminder: func(_ teller, f rules.Asked) markup.Text {
		return when(f.Question == rules.BreakOrStay, "Staying lets them try other modes without forcing contact again.")
	}},
	says(func(t teller, f rules.Lapsed) markup.Text {
		return subject(t, f.Question) + " lapses: one side can no longer take part."
	}),
	says(func(t teller, f rules.Withdrawn) markup.Text {
		if f.Question == rules.PayOrCancel {
			return subject(t, f.Question) + " is cancelled. Nothing was paid."
		}
		return subject(t, f.Question) + either(f.ByActor, " is withdrawn.", " is cancelled by the GM.") +
			when(f.Question == rules.AcceptOrDefend, " The energy stays spent.")
	}),
}

// subject names a prompt.
func subject(t teller, question rules.Question) markup.Text {
	switch question {
	case rules.PayOrCancel:
		return t.actor() + "'s costly use"
	case rules.BreakOrStay:
		return markup.F("%s's chance to break from %s", t.target(), t.actor())
	case rules.AcceptOrRefuse, rules.AcceptOrDefend:
		return markup.F("%s's attempt to contact %s", t.actor(), t.target())
	case rules.DefiniteOrNot:
		return t.actor() + "'s question"
	}
	return "The question about " + t.actor()
}

// The three faculties, as a defender who cannot see what is coming needs them.
const defences = "\n• **Binding**, a wall: best against Discernment" +
	"\n• **Discernment**, a drifting: best against Probing" +
	"\n• **Probing**, an emptiness: best against Binding"

func asked(t teller, f rules.Asked) markup.Text {
	switch f.Question {
	case rules.AcceptOrRefuse:
		return markup.F("❓ Does %s accept contact with %s?", t.target(), t.actor())
	case rules.AcceptOrDefend:
		return markup.F("❓ Does %s let %s in, or defend with a faculty?", t.target(), t.actor()) + defences
	case rules.BreakOrStay:
		return markup.F("❓ Does %s break contact with %s, or stay?", t.target(), t.actor())
	case rules.PayOrCancel:
		return markup.F("❓ %s is %d energy short for %s. Pay **%dd4 HP** instead? It works even if that fells them.",
			t.actor(), f.Points, f.Power, f.Points)
	case rules.WhatToDrop:
		return markup.F("❓ What does %s drop?", t.actor())
	case rules.DiesOrTended:
		return markup.F("❓ GM: %s has lain dying for an hour. Did anyone tend them?", t.actor())
	}
	return markup.F("❓ GM: does the question that %s asks by %s have a definite answer?", t.actor(), f.Power)
}
