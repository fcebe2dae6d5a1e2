package wording

import (
	"cmp"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/text"
)

var sheetWords = []phrasing{
	heads(func(t teller, _ rules.Created) markup.Text { return t.actor() + " joins the game" }),
	heads(func(t teller, _ rules.Rerolled) markup.Text { return t.actor() + " is rolled again" }),
	says(func(_ teller, f rules.Generated) markup.Text {
		return markup.F("%s%s %s → %d", die, f.Stat, faces(f.Dice), f.Total)
	}),
	says(func(t teller, _ rules.Deleted) markup.Text { return t.actor() + " is deleted." }),
	says(func(t teller, f rules.Renamed) markup.Text {
		return markup.F("%s is now called %s.", markup.Bold(cmp.Or(f.From, "Someone")), t.actor())
	}),
	says(func(t teller, f rules.Edited) markup.Text {
		line := markup.F("%s's sheet is edited: %s", t.actor(), strings.NewReplacer("_", " ", "armor", "armour").Replace(f.Field))
		if f.To != nil {
			line += markup.F(" is %t", *f.To)
		}
		return line + "."
	}),
	says(func(t teller, f rules.Reassigned) markup.Text {
		return t.actor() + either(f.ToGM, " now belongs to the GM.", " has a new player.")
	}),
	says(func(t teller, f rules.Learned) markup.Text {
		return markup.F("%s learns %s.", t.actor(), text.Shorten(text.Join(f.Powers, "and"), 1500))
	}),
	says(func(_ teller, f rules.NotLearned) markup.Text { return markup.F("⚠️ Left off: %s.", f.Power) }),
	says(func(t teller, f rules.Forgot) markup.Text { return markup.F("%s forgets %s.", t.actor(), f.Power) }),
	says(packed),
	tallies(func(t teller, f rules.Changed) markup.Text {
		return t.actor() + " " + markup.Join(dot, text.Map(f.Changes, change)...)
	}),
	tallies(func(t teller, f rules.Fell) markup.Text {
		switch f.Condition {
		case rules.Able:
			return t.actor() + " can act again."
		case rules.Fled:
			return "🏃 " + t.actor() + " **flees**."
		}
		return markup.F("💀 %s is %s.", t.actor(), markup.Bold(Condition(f.Condition)))
	}),
	tallies(func(t teller, f rules.Overloaded) markup.Text {
		return markup.F("🎒 Every slot of %s is full: HP stays at 0 until one is free.", t.actor()) +
			when(f.Excess > 0, " They must drop %s to carry their Fatigue at all.", markup.Bold(text.Count(f.Excess, "item")))
	}),
}

// Condition writes what follows "is".
func Condition(c rules.Condition) string {
	if c == rules.Dying {
		return "out of action and dying"
	}
	return string(c)
}

func packed(t teller, f rules.Packed) markup.Text {
	items := markup.Escape(cmp.Or(text.Shorten(text.Join(f.Items, "and"), 1500), "some gear"))
	switch f.Deed {
	case rules.Took:
		return markup.F("🎒 %s takes up %s.", t.actor(), items)
	case rules.Gave:
		return markup.F("🎒 %s gives %s to %s.", t.actor(), items, t.target())
	case rules.Spent:
		left := either(f.Left == 0, ": the last of it", markup.F(": %s left", text.Count(f.Left, "use")))
		return markup.F("🎒 %s uses %s%s.", t.actor(), items, when(!t.Withheld, "%s", left))
	}
	return markup.F("🎒 %s drops %s.", t.actor(), items)
}

// change writes "WIL 12 → 5/12".
func change(c rules.Change) markup.Text {
	from, to := number(c.From.Now), number(c.To.Now)
	if c.From.Max != c.To.Max {
		from += "/" + number(c.From.Max)
	}
	if c.To.Max != 0 || c.From.Max != 0 {
		to += "/" + number(c.To.Max)
	}
	return statName(c.Stat) + " " + from + " → " + to
}

func statName(stat rules.Stat) markup.Text {
	if stat == rules.Spells || stat == rules.Breath {
		return markup.F("Save against %s", stat)
	}
	return markup.Escape(string(stat))
}
