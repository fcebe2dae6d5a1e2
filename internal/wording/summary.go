package wording

import (
	"fmt"
	"slices"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/gear"
	"psibot/internal/text"
)

// Summary returns a character on one line, with all that the GM needs in a fight.
func Summary(s *rules.Sheet) markup.Text { return markup.Bold(s.Name) + dot + particulars(s) }

// Summaries is Summary for new NPCs, with the start of their notes. Neighbours who are alike share a line.
func Summaries(sheets []*rules.Sheet) []markup.Text {
	return ranks(sheets, 2, func(s *rules.Sheet) markup.Text {
		return markup.Lines(Summary(s), when(s.Notes != "", "📝 %s", text.Shorten(text.Clean(s.Notes), 300)))
	})
}

// Ranks gives each character a line that holds their name in bold, but gives a mob who are alike only one.
func Ranks(sheets []*rules.Sheet, line func(*rules.Sheet) markup.Text) []markup.Text {
	const mob = 6
	return ranks(sheets, mob, line)
}

// ranks writes a run of at least so many, whose lines differ only in their numbers, as "Bandit 1-8".
func ranks(sheets []*rules.Sheet, least int, line func(*rules.Sheet) markup.Text) (lines []markup.Text) {
	said := text.Map(sheets, line)
	called := func(i int, name string) markup.Text {
		return markup.Text(strings.Replace(string(said[i]), string(markup.Bold(sheets[i].Name)), string(markup.Bold(name)), 1))
	}
	for first, next := 0, 1; first < len(sheets); next++ {
		if next < len(sheets) && follows(sheets[next-1], sheets[next]) && called(next, sheets[first].Name) == said[first] {
			continue
		}
		if _, last := rules.SplitName(sheets[next-1].Name); next-first >= least {
			lines = append(lines, called(first, fmt.Sprint(sheets[first].Name, "-", last)))
		} else {
			lines = append(lines, said[first:next]...)
		}
		first = next
	}
	return lines
}

// follows reports whether two names are such as Bandit 2 and Bandit 3.
func follows(a, b *rules.Sheet) bool {
	stem, n := rules.SplitName(a.Name)
	nextStem, next := rules.SplitName(b.Name)
	return n > 0 && stem == nextStem && next == n+1
}

func particulars(s *rules.Sheet) markup.Text {
	gauge := func(stat rules.Stat) markup.Text {
		g := s.Read(stat)
		return markup.F("%s %d", stat, g.Now) + when(g.Now != g.Max || stat == rules.HP, "/%d", g.Max)
	}
	weapons := text.Names(s.Weapons(), func(w gear.Item) string {
		w.Note, w.Bulky, w.Petty = "", false, false // the sheet has them
		return w.String()
	})
	return markup.Join(dot, gauge(rules.HP), when(s.TotalArmor() > 0, "Armour %d", s.TotalArmor()),
		markup.Join(", ", text.Map(s.System.Scores(), gauge)...), when(s.Fatigue > 0, "Fatigue %d", s.Fatigue),
		markup.Escape(text.Shorten(strings.Join(slices.Concat(weapons, s.Powers), ", "), 200)),
		when(s.Detachment, "detachment"), when(s.Awakened && len(s.Powers) == 0, "awakened"),
		when(!s.Able(), "💀 %s", s.Condition()))
}
