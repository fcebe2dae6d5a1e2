package wording

import (
	"psibot/internal/markup"
	"psibot/internal/rules/spirit"
)

var mindWords = []phrasing{
	says(func(t teller, _ spirit.Bespoke) markup.Text {
		return either(t.Actor == 0, "**GM**", t.actor()) + " → " + either(t.Target == 0, "**GM**", t.target())
	}),
	says(func(t teller, _ spirit.Haunted) markup.Text { return "A voice → " + t.target() }),
	says(func(t teller, _ spirit.Said) markup.Text {
		return either(t.Note.Text == "", "💭 The words have been erased.", "💭 In thought:")
	}),
}
