package spirit

import (
	"slices"

	"psibot/internal/rules"
)

// The modes that carry words.
const (
	Search    = "Search"
	Divine    = "Divine"
	MassSense = "Mass Sense"
	Glamor    = "Glamor"
	Publish   = "Publish"
)

// Revealed is what the actor's mode finds, in the words of its note. The entry that asked is a figure.
type Revealed struct {
	rules.Told
	Mode   string `json:"mode"`
	Entry  string `json:"entry,omitzero"`
	Waived bool   `json:"waived,omitzero"` // the GM will write nothing
}

// Bare implements rules.Figured.
func (r Revealed) Bare() rules.Fact { return Revealed{Mode: r.Mode, Waived: r.Waived} }

// A Query is a use of a mode whose result only the GM, or the mind searched, can know.
type Query struct {
	Mode     string
	Asker    rules.ID
	Searched rules.ID // who lives the memory again too; nobody, if the Search was subtle
	Secret   bool
	Prompt   rules.ID // of a Divine that the GM has yet to call definite
}

// QueryOf returns the query that an event puts, if it puts one.
func QueryOf(e rules.Event) (Query, bool) {
	q := Query{Asker: e.Actor, Secret: e.Audience.Secret}
	switch fact := e.Fact.(type) {
	case Worked:
		if q.Mode = fact.Mode; q.Mode == Search && !q.Secret && e.Target != e.Actor {
			q.Searched = e.Target
		}
		return q, q.Mode == Search || q.Mode == MassSense || q.Mode == MindSense
	case rules.Asked:
		q.Mode, q.Prompt = fact.Power, fact.Prompt
		return q, fact.Question == rules.DefiniteOrNot && q.Mode == Divine
	case Answered:
		q.Mode = fact.Mode
		return q, fact.Definite && q.Mode == Divine
	}
	return Query{}, false
}

// QueryIn returns the query that a move's events leave open, if any.
func QueryIn(events []rules.Event) (Query, bool) {
	for _, e := range events {
		if q, ok := QueryOf(e); ok {
			return q, !slices.ContainsFunc(events, rules.Is[Revealed])
		}
	}
	return Query{}, false
}

// Reveal answers the query of a log's entry, for the minds that should have it.
func Reveal(g *rules.Game, q Query, entry, words string) {
	e := rules.Event{Actor: q.Asker, Figures: rules.Only(), Fact: Revealed{Mode: q.Mode, Entry: entry}}
	hearers := rules.Only(q.Asker)
	if q.Secret {
		e.Audience = hearers
	}
	if g.Sheet(q.Searched) != nil {
		e.Target, hearers = q.Searched, rules.Only(q.Asker, q.Searched)
	}
	e.Note = g.Note(words).For(hearers)
	g.Tell(e)
}

// Waive takes it off the GM's list unanswered.
func Waive(g *rules.Game, q Query, entry string) {
	g.Tell(rules.Event{Actor: q.Asker, Audience: rules.Only(), Fact: Revealed{Mode: q.Mode, Entry: entry, Waived: true}})
}

// CanRead reports whether a mind can read what another, or it itself, holds out.
func CanRead(reader, publisher *rules.Sheet) bool {
	return reader == publisher || reader.Awakened && reader.Able()
}

// Published returns the memories that a character holds out, to a viewer who knows that they do.
func Published(s *rules.Sheet, viewer rules.Viewer) (memories []string) {
	for _, e := range s.Effects {
		if e.Name == Publish && e.Note.Text != "" && viewer.Sees(e.Known) {
			memories = append(memories, e.Note.Text)
		}
	}
	return memories
}

// perceivers is who shares in a character's Glamor.
func perceivers(user *rules.Sheet) rules.Audience {
	ids := []rules.ID{user.ID}
	for _, contact := range user.Contacts {
		ids = append(ids, contact.With)
	}
	return rules.Only(ids...)
}

// haunt gives those in contact the words of a subtle Glamor, and nothing of where they came from.
func (a act) haunt() {
	if a.Mode != Glamor || a.Note.Text == "" {
		return
	}
	for _, contact := range a.user.Contacts {
		a.g.Tell(rules.Event{Target: contact.With, Audience: rules.Only(contact.With), Note: a.Note, Fact: Haunted{Vision: true}})
	}
}
