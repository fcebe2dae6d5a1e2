// Package wording puts the game's facts into words. It is given only what the
// reader may know, and decides nothing about who that is.
package wording

import (
	"cmp"
	"maps"
	"strconv"

	"psibot/internal/markup"
	"psibot/internal/rules"
)

// Names returns a character's name, or "" for one who is gone or unknown.
type Names func(rules.ID) string

// A fact is an event about to be worded. Any field may be missing from one
// that came in a file, so nothing here indexes without care.
type fact struct {
	rules.Event
	rules.Figures
	figured bool // the reader may know the Figures
	names   Names
}

type sentences map[rules.Kind]func(fact) markup.Text

var allSentences = func() sentences {
	all := sentences{}
	for _, some := range []sentences{sheetSentences, gameSentences, cairnSentences, spiritSentences, concertSentences} {
		maps.Copy(all, some)
	}
	return all
}()

// Event returns one event as a line or a few, or "" if it needs no words.
func Event(e rules.Event, names Names) markup.Text {
	say := allSentences[e.Kind]
	if say == nil {
		return ""
	}
	f := fact{Event: e, names: names, figured: e.Figures != nil}
	if f.figured {
		f.Figures = *e.Figures
	}
	line := say(f)
	if e.At != 0 && line != "" {
		return markup.F("`%s` %s", markup.Text(e.At.String()), line)
	}
	return line
}

// Knows reports whether there are words for a kind of event.
func Knows(kind rules.Kind) bool { return allSentences[kind] != nil }

// Heads reports whether the event, coming first, can stand as a message's title.
func Heads(e rules.Event) bool {
	switch e.Kind {
	case rules.Used, rules.Committed, rules.Created, rules.Rested, rules.TimePassed, rules.Reached, rules.Struck, rules.TurnBegan,
		rules.Triggered, rules.ConcertFormed, rules.ConcertBegan, rules.Undone, rules.Rerolled:
		return true
	}
	return false
}

// Tallies reports whether the event belongs to the summary of numbers at a message's foot.
func Tallies(e rules.Event) bool {
	return e.Kind == rules.Changed || e.Kind == rules.Fell || e.Kind == rules.Overloaded
}

// Name returns a character's name in bold.
func (names Names) Name(id rules.ID) markup.Text {
	return markup.Bold(cmp.Or(names(id), "Someone"))
}

func (f fact) actor() markup.Text { return f.names.Name(f.Actor) }

func (f fact) target() markup.Text {
	if f.Target == 0 {
		return "the target"
	}
	return f.names.Name(f.Target)
}

func (f fact) value(i int) int {
	if i < len(f.Values) {
		return f.Values[i]
	}
	return 0
}

// note returns the player's own words on a line of their own.
func (f fact) note() markup.Text { return when(f.Note.Text != "", "\n“%s”", f.Note.Text) }

// when is markup.F if the condition holds, and otherwise nothing.
func when(condition bool, format markup.Text, args ...any) markup.Text {
	if !condition {
		return ""
	}
	return markup.F(format, args...)
}

func either(condition bool, yes, no markup.Text) markup.Text {
	if condition {
		return yes
	}
	return no
}

func number(n int) markup.Text { return markup.Text(strconv.Itoa(n)) }

// plus writes " + 2" or " − 1", and nothing for 0.
func plus(n int) markup.Text {
	switch {
	case n > 0:
		return " + " + number(n)
	case n < 0:
		return " − " + number(-n)
	}
	return ""
}

const dot markup.Text = " · "
