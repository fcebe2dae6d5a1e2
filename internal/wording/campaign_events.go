package wording

import (
	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/text"
)

var campaignWords = []phrasing{
	says(func(_ teller, f rules.SettingChanged) markup.Text {
		return markup.F("The setting %s is now %s.", markup.Bold(f.Setting), markup.Bold(f.Value))
	}),
	says(func(_ teller, f rules.Brewed) markup.Text {
		what := when(f.Row > 0, "backlash row **%d**", f.Row) + when(f.Power != "", "the power %s", markup.Bold(f.Power)) +
			when(f.Monster != "", "the monster %s", markup.Bold(f.Monster)) +
			when(f.Monsters > 0, "**%s**", text.Count(f.Monsters, "monster"))
		return "The GM " + either(f.Removed, "removes ", "writes ") + what + "."
	}),
	says(func(teller, rules.RolledForGM) markup.Text { return die + "A roll for the GM's eyes only." }),
	words[rules.Undone]{role: Title, text: func(_ teller, f rules.Undone) markup.Text {
		return either(f.Entry == "", "The GM undoes a private step", markup.F("The GM undoes entry %s", f.Entry))
	}},
	says(func(_ teller, f rules.Rewound) markup.Text {
		return markup.F("The clock is back at **%s**.", f.To.String())
	}),
	says(func(teller, rules.Erased) markup.Text { return "A user has erased their characters and their words." }),
	says(func(teller, rules.Amended) markup.Text { return "Noted." }),
	says(func(_ teller, f rules.Abridged) markup.Text {
		return when(f.Events > 0, "… and %s, too many to list.", text.Count(f.Events, "more thing"))
	}),
}
