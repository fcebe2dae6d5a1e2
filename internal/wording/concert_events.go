package wording

import (
	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
)

var concertSentences = sentences{
	rules.ConcertFormed: func(f fact) markup.Text {
		return f.actor() + " calls a concert\n⚖️ Anyone awakened who is within reach of contact can join."
	},
	rules.Offered: func(f fact) markup.Text {
		amount := when(f.figured, "**%d** ", f.value(0))
		if f.Passed {
			return markup.F("%s gives %senergy%s.", f.actor(), amount, when(f.value(0) < f.value(1), ", all that is left of the %d offered", f.value(1)))
		}
		return markup.F("%s %s %senergy.", f.actor(), either(f.Actor == f.Target, "will conduct, and offers", "joins "+f.target()+", and offers"), amount)
	},
	rules.ConcertLeft:  func(f fact) markup.Text { return f.actor() + " leaves the concert." },
	rules.ConcertBegan: func(f fact) markup.Text { return f.actor() + "'s concert begins" },
	rules.PoolMade: func(f fact) markup.Text {
		return markup.F("🎼 %d given, and a third more, make a **pool of %d**.", f.value(0), f.Amount)
	},
	rules.Raised: func(f fact) markup.Text {
		return markup.F("%s may use any member's modes. Allowances: %s.\n⏳ It lasts **%s**.", f.actor(), Allowances(f.Values), Term(f.Term))
	},
	rules.PoolLeft: func(f fact) markup.Text { return markup.F("🎼 The pool has **%d** left.", f.Amount) },
	rules.ConcertEnded: func(f fact) markup.Text {
		if !f.Passed {
			return f.actor() + "'s concert is called off."
		}
		return markup.F("🎼 %s's concert ends.", f.actor()) + when(f.figured, " Of the %d left, **%d** comes back.", f.value(0), f.value(1))
	},
	rules.Shared: func(f fact) markup.Text { return markup.F("%s's share is **%d**.", f.actor(), f.Amount) },
}

// Allowances writes those of the open faculties, given one for each of spirit.Faculties.
func Allowances(allowances []int) markup.Text {
	var open []markup.Text
	for i, allowance := range allowances[:min(len(allowances), len(spirit.Faculties))] {
		open = append(open, when(allowance > 0, "%s %d", spirit.Faculties[i], allowance))
	}
	list := markup.Join(", ", open...)
	return either(list == "", "none, as no faculty is open", list)
}
