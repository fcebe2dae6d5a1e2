// Package wording puts the game's facts into words. It is given only what the
// reader may know, and decides nothing about who that is.
package wording

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"psibot/internal/markup"
	"psibot/internal/rules"
)

// Names returns a character's name, or "" for one who is gone or unknown.
type Names func(rules.ID) string

// Name returns a character's name in bold.
func (names Names) Name(id rules.ID) markup.Text { return markup.Bold(cmp.Or(names(id), "Someone")) }

// A Role is where in a message a line belongs.
type Role int

// The roles.
const (
	Story  Role = iota
	Title       // it can head a message, if it comes first
	Tally       // the numbers at the foot
	Ending      // after even those
)

// A Line is one event in words, in parts, so that a private message need say only what the table's lacks.
type Line struct {
	Role     Role
	At       markup.Text
	Text     markup.Text // it has no full stop if there can be figures
	Subject  markup.Text // whose figures they are
	Figures  markup.Text
	Note     markup.Text
	Reminder markup.Text // of a rule, worth saying once
	figured  bool
}

// Whole joins the parts, but for the reminder.
func (l Line) Whole() markup.Text {
	said := l.Text
	switch {
	case said == "":
		return ""
	case l.Figures != "":
		said += ": " + l.Figures
	case l.figured:
		said += "."
	}
	return markup.Lines(markup.Join(" ", l.At, said), l.Note)
}

// Beyond returns what the line says that a barer one of the same event does not.
func (l Line) Beyond(bare Line) markup.Text {
	if bare.Text == "" || l.Text != bare.Text {
		return l.Whole()
	}
	return markup.Lines(
		when(l.At != bare.At, "%s for %s", l.At, l.Subject),
		when(l.Figures != bare.Figures, "%s: %s", l.Subject, l.Figures),
		when(l.Note != bare.Note, "%s", l.Note))
}

// A teller has the envelope of the event that is being worded. Any field may be
// missing from one that came in a file, so nothing here indexes without care.
type teller struct {
	rules.Event
	names Names
}

func (t teller) actor() markup.Text { return t.names.Name(t.Actor) }

func (t teller) target() markup.Text {
	if t.Target == 0 {
		return "the target"
	}
	return t.names.Name(t.Target)
}

// words is how one kind of fact is told. Only text is needed.
type words[F rules.Fact] struct {
	role                    Role
	text, figures, reminder func(teller, F) markup.Text
}

type phrasing interface {
	kind() reflect.Type
	tell(teller) Line
}

// A sentence is the usual phrasing, with no figures or reminder.
// It is not generic, since a copy for each fact swells the program.
type sentence struct {
	of   reflect.Type
	role Role
	text func(teller) markup.Text
}

func (s sentence) kind() reflect.Type { return s.of }
func (s sentence) tell(t teller) Line { return Line{Role: s.role, Text: s.text(t)} }

func sentenceOf[F rules.Fact](role Role, text func(teller, F) markup.Text) phrasing {
	return sentence{reflect.TypeFor[F](), role, func(t teller) markup.Text { return text(t, t.Fact.(F)) }}
}

func says[F rules.Fact](text func(teller, F) markup.Text) phrasing    { return sentenceOf(Story, text) }
func heads[F rules.Fact](text func(teller, F) markup.Text) phrasing   { return sentenceOf(Title, text) }
func tallies[F rules.Fact](text func(teller, F) markup.Text) phrasing { return sentenceOf(Tally, text) }

func (words[F]) kind() reflect.Type { return reflect.TypeFor[F]() }

func (w words[F]) tell(t teller) Line {
	fact := t.Fact.(F)
	line := Line{Role: w.role, Text: w.text(t, fact), figured: w.figures != nil}
	if w.figures != nil && !t.Withheld {
		line.Figures = w.figures(t, fact)
	}
	if w.reminder != nil {
		line.Reminder = w.reminder(t, fact)
	}
	return line
}

var phrasings = func() map[reflect.Type]phrasing {
	all := map[reflect.Type]phrasing{}
	for _, p := range slices.Concat(campaignWords, sheetWords, playWords, clockWords, promptWords, fightWords,
		cairnWords, modeWords, contactWords, concertWords, mindWords) {
		all[p.kind()] = p
	}
	return all
}()

// Event returns one event in words. Its Text is empty if it needs none.
func Event(e rules.Event, names Names) Line {
	line := phrasings[reflect.TypeOf(e.Fact)].tell(teller{e, names})
	line.Note = when(e.Note.Text != "", "“%s”", e.Note.Text)
	if e.At != 0 {
		line.At = "`" + markup.Text(e.At.String()) + "`"
	}
	if line.At != "" || line.Figures != "" {
		line.Subject = names.Name(cmp.Or(e.Actor, e.Target))
	}
	return line
}

// Knows reports whether there are words for a kind of fact.
func Knows(fact rules.Fact) bool { return phrasings[reflect.TypeOf(fact)] != nil }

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

func capitalise(s string) string {
	if s != "" && s[0] >= 'a' && s[0] <= 'z' {
		return string(s[0]-'a'+'A') + s[1:]
	}
	return s
}

const dot markup.Text = " · "
