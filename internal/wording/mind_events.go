package wording

import (
	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
)

var mindWords = []phrasing{
	says(func(t teller, _ spirit.Bespoke) markup.Text {
		return either(t.Actor == 0, "**GM**", t.actor()) + " → " + either(t.Target == 0, "**GM**", t.target())
	}),
	says(func(t teller, f spirit.Haunted) markup.Text {
		return either(f.Vision, t.target()+" perceives:", "A voice → "+t.target())
	}),
	says(func(t teller, f spirit.Revealed) markup.Text {
		if f.Waived {
			return markup.F("%s's %s gets no written answer.", t.actor(), f.Mode)
		}
		return markup.F("💭 %s's %s%s has its answer.", t.actor(), f.Mode, when(t.Target != 0, " of %s", t.target()))
	}),
	says(func(t teller, f rules.Defaulted) markup.Text {
		return either(f.Away, "💤 "+t.actor()+" is away", "⏰ Time is up for "+t.actor()) + ", so I take the default."
	}),
	says(func(t teller, _ spirit.Said) markup.Text {
		return either(t.Note.Text == "", "💭 The words have been erased.", "💭 In thought:")
	}),
}
