package spirit

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// Words that pass between minds. The words themselves are always an event's Note, which erasure removes.
type (
	// Bespoke is the actor speaking to the target. Either may be 0, for the GM.
	Bespoke struct{ rules.Told }
	// Haunted is the target hearing one whose contact they have not noticed, or seeing their subtle Glamor.
	Haunted struct {
		rules.Told
		Vision bool `json:"vision,omitzero"`
	}
	// Said carries what was spoken in the same move.
	Said struct{ rules.Told }
)

// Listeners returns whom a character can bespeak: their concert, and each mind that they know to be in contact.
func Listeners(g *rules.Game, speaker *rules.Sheet) (listeners []*rules.Sheet) {
	if !speaker.Able() {
		return nil
	}
	var ids []rules.ID
	if concert := g.ConcertOf(speaker); concert != nil && concert.Begun {
		for _, member := range concert.Members {
			ids = append(ids, member.ID)
		}
	}
	for _, contact := range speaker.Contacts {
		if speaker.Contact(contact.With) != nil && !slices.Contains(ids, contact.With) {
			ids = append(ids, contact.With)
		}
	}
	return rules.Where(g.Sheets(ids), func(s *rules.Sheet) bool { return s != speaker && s.Condition() != rules.Dead })
}

// Bespeak speaks to one of the speaker's Listeners, or with no target to all. It costs nothing, and is no action.
func Bespeak(g *rules.Game, speaker, target *rules.Sheet, words string) error {
	listeners := Listeners(g, speaker)
	switch {
	case !speaker.Able():
		return speaker.CanAct()
	case target != nil && !slices.Contains(listeners, target):
		return refuse.Because("%s has no contact with a mind that could hear as %s. Ask for it with /contact.",
			speaker.Name, target.Name)
	case target != nil:
		listeners = []*rules.Sheet{target}
	case len(listeners) == 0:
		return refuse.Because("%s is in contact with nobody. Ask for it with /contact.", speaker.Name)
	}
	hearers := []rules.ID{speaker.ID}
	for _, listener := range listeners {
		known := link(g, speaker, listener)
		g.Tell(rules.Event{Actor: speaker.ID, Target: listener.ID, Audience: known, Fact: Bespoke{}})
		if !known.Includes(listener.ID) || speaker.Hidden {
			g.Tell(rules.Event{Target: listener.ID, Audience: rules.Only(listener.ID), Fact: Haunted{}})
		}
		hearers = append(hearers, listener.ID)
	}
	say(g, words, hearers)
	return nil
}

// link is who may know that a speaker can reach a listener.
func link(g *rules.Game, speaker, listener *rules.Sheet) rules.Audience {
	if concert := g.ConcertOf(speaker); concert != nil && concert.Begun && concert.Has(listener.ID) {
		return rules.Audience{}
	}
	return speaker.Contact(listener.ID).Audience
}

// Confide is the GM's own word to some characters, which needs no contact.
func Confide(g *rules.Game, listeners []*rules.Sheet, words string) {
	var hearers []rules.ID
	for _, listener := range listeners {
		g.Tell(rules.Event{Target: listener.ID, Fact: Bespoke{}})
		hearers = append(hearers, listener.ID)
	}
	say(g, words, hearers)
}

// TellGM is a character's reply to that.
func TellGM(g *rules.Game, speaker *rules.Sheet, words string) {
	g.Tell(rules.Event{Actor: speaker.ID, Fact: Bespoke{}})
	say(g, words, []rules.ID{speaker.ID})
}

func say(g *rules.Game, words string, hearers []rules.ID) {
	g.Tell(rules.Event{Audience: rules.Only(hearers...), Note: g.Note(words), Fact: Said{}})
}
