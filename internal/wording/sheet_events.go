package wording

import (
	"cmp"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/text"
)

var sheetSentences = sentences{
	rules.Created:  func(f fact) markup.Text { return f.actor() + " joins the game" },
	rules.Rerolled: func(f fact) markup.Text { return f.actor() + " is rolled again" },
	rules.Generated: func(f fact) markup.Text {
		return markup.F("%s%s %s → %d", die, f.Stat, faces(f.Dice), f.Amount)
	},
	rules.Awakening: func(f fact) markup.Text {
		return markup.F("%sAwakening %s, needing %d or under: %s", die, faces(f.Dice), f.Against, either(f.Passed, "**awakened**", "not awakened"))
	},
	rules.Deleted: func(f fact) markup.Text { return f.actor() + " is deleted." },
	rules.Renamed: func(f fact) markup.Text {
		return markup.F("%s is now called %s.", markup.Bold(cmp.Or(f.Text, "Someone")), f.actor())
	},
	rules.Edited: func(f fact) markup.Text {
		return markup.F("%s's sheet is edited: %s%s.", f.actor(), f.Manner, when(f.Text != "", " is %s", f.Text)) + f.note()
	},
	rules.Learned: func(f fact) markup.Text {
		return markup.F("%s learns %s.", f.actor(), text.Shorten(text.Join(f.With, "and"), 1500))
	},
	rules.NotLearned: func(f fact) markup.Text { return markup.F("⚠️ Left off: %s", f.Text) },
	rules.Forgot:     func(f fact) markup.Text { return markup.F("%s forgets %s.", f.actor(), f.Power) },
	rules.Leveled: func(f fact) markup.Text {
		return markup.Lines(
			markup.F("%s reaches **level %d**.", f.actor(), f.Amount),
			when(len(f.Dice) > 0, "%s%s, with CON %+d each and at least 1:", die, faces(f.Dice), f.Bonus)+markup.F(" **+%d HP**", f.value(0)),
			when(f.value(1) > 0, "They have %s to pick.", text.Count(f.value(1), "new mode")))
	},
	rules.Changed: func(f fact) markup.Text {
		changes := make([]markup.Text, len(f.Changes))
		for i, c := range f.Changes {
			changes[i] = change(c)
		}
		return f.actor() + " " + markup.Join(dot, changes...)
	},
	rules.Fell: func(f fact) markup.Text {
		if f.Manner == "" {
			return f.actor() + " can act again."
		}
		return markup.F("💀 %s is %s.", f.actor(), markup.Bold(f.Manner))
	},
	rules.Overloaded: func(f fact) markup.Text {
		return markup.F("🎒 Every slot of %s is full: HP stays at 0 until one is free.", f.actor()) +
			when(f.Amount > 0, " They must drop %s to carry their Fatigue at all.", markup.Bold(text.Count(f.Amount, "item")))
	},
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
