// Package rulebook is what /rules and the rules pages say. Every power and
// table in it is drawn from the data that the engine runs.
package rulebook

import (
	"cmp"
	"slices"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/spirit"
	"psibot/internal/wording"
)

// A Topic is one thing to look up.
type Topic struct {
	Name  string
	Lines func(Table) []markup.Text
}

// A Table is what a campaign changes about the rules.
type Table struct {
	Settings rules.Settings
	Backlash cairn.Table
}

// AsPublished is the Table of a new campaign.
var AsPublished = Table{rules.DefaultSettings(), cairn.NoHomebrew}

// A Chapter is a group of topics.
type Chapter struct {
	Title  string
	Topics []Topic
}

// Rules returns the chapters on how the game works.
func Rules() []Chapter {
	return []Chapter{{"Both systems", sharedTopics}, {"Fights and gear", fightTopics}, {"Cairn psionics", cairnTopics},
		{"Spirit Masters", spiritTopics}}
}

// Powers returns a chapter for Cairn's powers, and one for each faculty.
func Powers() []Chapter {
	chapters := []Chapter{{Title: "Cairn attacks and defences"}}
	for _, mode := range slices.Concat(cairn.Attacks, cairn.Defenses) {
		chapters[0].Topics = append(chapters[0].Topics, Topic{mode.Name, func(Table) []markup.Text { return combatMode(mode) }})
	}
	chapters = append(chapters, housePowers())
	for _, f := range spirit.Faculties {
		chapter := Chapter{Title: string(f) + " modes"}
		for _, mode := range spirit.Modes {
			if mode.Faculty == f {
				chapter.Topics = append(chapter.Topics, Topic{mode.Name, func(Table) []markup.Text { return spiritMode(mode) }})
			}
		}
		chapters = append(chapters, chapter)
	}
	return chapters
}

// Topics is every built-in topic, the rules first.
var Topics = func() (topics []Topic) {
	for _, chapter := range slices.Concat(Rules(), Powers(), []Chapter{{Topics: facultyTopics()}, {Topics: rowTopics()}}) {
		topics = append(topics, chapter.Topics...)
	}
	return topics
}()

func prose(lines ...markup.Text) func(Table) []markup.Text {
	return func(Table) []markup.Text { return lines }
}

func combatMode(mode cairn.Mode) []markup.Text {
	if mode.Beats == "" {
		lines := []markup.Text{markup.F("A Cairn defence. %s With an attack's sum A and its own sum D, the damage is:",
			mode.About)}
		for _, attack := range cairn.Attacks {
			lines = append(lines, clash(attack.Name, attack.Against(mode)))
		}
		return lines
	}
	lines := []markup.Text{markup.F("A Cairn attack on **%s**. %s With its sum A and a defence's sum D, the damage is:",
		mode.Score, mode.About), "• No defence: A"}
	for _, defense := range cairn.Defenses {
		lines = append(lines, clash(defense.Name, mode.Against(defense)))
	}
	return lines
}

func clash(against string, outcome cairn.Outcome) markup.Text {
	return markup.F("• %s: %s, %s", against, wording.Formula(outcome, "A", "D"), outcome)
}

var saves = map[spirit.Hostility]string{
	spirit.Hostile:   "against spells, which negates it",
	spirit.Uninvited: "against spells, unless the contact was accepted",
	spirit.Moving:    "against spells, for an unwilling creature",
}

func spiritMode(mode *spirit.Mode) []markup.Text {
	lines := []markup.Text{markup.Escape(mode.About), markup.F("• **Faculty** %s (%s)", mode.Faculty, mode.Faculty.Score()),
		markup.F("• **Energy** %s", mode.Cost())}
	add := func(label, value string) {
		if value != "" {
			lines = append(lines, markup.F("• **%s** %s", label, value))
		}
	}
	var needs []string
	for _, need := range mode.Needs {
		needs = append(needs, need.String())
	}
	add("Needs", strings.Join(needs, ", and "))
	if mode.Aim == spirit.AtMind {
		add("Contact", "needed with a target, and it can force it")
	}
	hostile := slices.DeleteFunc(slices.Clone(mode.Tiers), func(t spirit.Tier) bool { return t.Hostile == spirit.Harmless })
	if len(hostile) == len(mode.Tiers) {
		add("Save", saves[hostile[0].Hostile])
	} else if len(hostile) > 0 {
		add("Save", saves[hostile[0].Hostile]+" ("+hostile[0].Name+" only)")
	}
	add("Lasts", strings.Replace(string(mode.Lasts), "its faculty's", "your "+string(mode.Faculty.Score()), 1))
	add("Note", mode.Note)
	add("At the table", mode.Ruling)
	return lines
}

// Homebrew returns the topic of one of the GM's own powers.
func Homebrew(p cairn.Power) Topic {
	return powerTopic(p, "A Cairn power, written by this campaign's GM.")
}

func powerTopic(p cairn.Power, whose markup.Text) Topic {
	return Topic{p.Name, prose(markup.Escape(p.Text),
		markup.F("• **Lasts** %s", cmp.Or(p.Duration, cairn.DefaultDuration)),
		markup.F("• **Range** %s", cmp.Or(p.Range, cairn.DefaultRange)), whose)}
}
