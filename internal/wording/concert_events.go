package wording

import (
	"psibot/internal/markup"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var concertWords = []phrasing{
	words[spirit.ConcertFormed]{role: Title,
		text: func(t teller, _ spirit.ConcertFormed) markup.Text { return t.actor() + " calls a concert" },
		reminder: func(teller, spirit.ConcertFormed) markup.Text {
			return "Anyone awakened who is within reach of contact can join."
		}},
	words[spirit.Offered]{
		text: func(t teller, _ spirit.Offered) markup.Text {
			return t.actor() + either(t.Actor == t.Target, " will conduct", " joins "+t.target())
		},
		figures: func(_ teller, f spirit.Offered) markup.Text { return markup.F("offers **%d** energy", f.Energy) }},
	words[spirit.Gave]{
		text: func(t teller, _ spirit.Gave) markup.Text { return t.actor() + " gives" },
		figures: func(_ teller, f spirit.Gave) markup.Text {
			return markup.F("**%d** energy%s",
				f.Energy, when(f.Energy < f.Offered, ", all that is left of the %d offered", f.Offered))
		}},
	says(func(t teller, _ spirit.ConcertLeft) markup.Text { return t.actor() + " leaves the concert." }),
	heads(func(t teller, _ spirit.ConcertBegan) markup.Text { return t.actor() + "'s concert begins" }),
	says(func(_ teller, f spirit.PoolMade) markup.Text {
		return markup.F("🎼 %d given, and a third more, make a **pool of %d**.", f.Given, f.Pool)
	}),
	says(func(t teller, f spirit.Raised) markup.Text {
		return markup.F("%s may use any member's modes. Allowances: %s.\n⏳ It lasts **%s**.",
			t.actor(), Allowances(f.Allowances), f.Lasts.String())
	}),
	says(func(_ teller, f spirit.PoolLeft) markup.Text {
		return markup.F("🎼 The pool has **%d** left.", f.Pool)
	}),
	words[spirit.ConcertEnded]{
		text: func(t teller, f spirit.ConcertEnded) markup.Text {
			return "🎼 " + t.actor() + either(f.Begun, "'s concert ends", "'s concert is called off")
		},
		figures: func(_ teller, f spirit.ConcertEnded) markup.Text {
			return when(f.Begun, "of the %d left, **%d** comes back", f.Left, f.Returned)
		}},
	says(func(t teller, f spirit.Shared) markup.Text {
		return markup.F("%s's share is **%d**.", t.actor(), f.Energy)
	}),
}

// Allowances writes those of the open faculties.
func Allowances(open []spirit.Opening) markup.Text {
	list := markup.Join(", ",
		text.Map(open, func(o spirit.Opening) markup.Text { return markup.F("%s %d", o.Faculty, o.Allowance) })...)
	return either(list == "", "none, as no faculty is open", list)
}
