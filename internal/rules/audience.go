package rules

import "slices"

// An Audience is who may know a fact. The zero value is the whole table.
// GMs know everything.
type Audience struct {
	Secret bool `json:"secret,omitzero"`
	To     []ID `json:"to,omitempty"` // the characters whose players are let in
}

// Only returns the audience of the GMs and these characters' players.
func Only(characters ...ID) Audience { return Audience{Secret: true, To: characters} }

// And returns those who are in both audiences.
func (a Audience) And(b Audience) Audience {
	switch {
	case !a.Secret:
		return b
	case !b.Secret:
		return a
	}
	return Only(slices.DeleteFunc(slices.Clone(a.To), func(id ID) bool { return !b.Includes(id) })...)
}

// Includes reports whether a character is in the audience.
func (a Audience) Includes(character ID) bool { return !a.Secret || slices.Contains(a.To, character) }

// Subtlety is the one power that the shared rules must know by name.
const Subtlety = "Subtlety"

// Audience is who may know the sheet's numbers.
func (s *Sheet) Audience() Audience { return Audience{Secret: s.NPC()} }

// AudienceOf is who may know one number. Those that energy is paid from would
// betray a forcing mode or a Subtlety, so they are the player's own while
// either is possible. That they are withheld tells nothing that is not public.
func (s *Sheet) AudienceOf(stat Stat) Audience {
	if stat.paysEnergy() && !s.NPC() && (s.Unseen > 0 || s.Knows(Subtlety)) {
		return Only(s.ID)
	}
	return s.Audience()
}

func (s Stat) paysEnergy() bool { return s == HP || s == Fatigue || s == Reserve || s == Temporary }

// A Viewer is someone looking at the game. The zero value is the table at large.
// Its methods are the one filter between the game and every reply.
type Viewer struct {
	GM    bool
	Plays []ID
}

// Sees reports whether the viewer is in the audience.
func (v Viewer) Sees(a Audience) bool {
	return !a.Secret || v.GM || slices.ContainsFunc(v.Plays, a.Includes)
}

// Knows reports whether the character, who may be nil, is there for the viewer.
func (v Viewer) Knows(s *Sheet) bool { return s != nil && (v.GM || !s.Hidden) }

// Event returns what the viewer may know of an event, if anything.
func (v Viewer) Event(e Event) (Event, bool) {
	if !v.Sees(e.Audience) {
		return Event{}, false
	}
	if e.Figures != nil && !v.Sees(e.Figures.Audience) {
		e.Figures, e.At = nil, 0 // when a timer ran out would give away the score that set it
	}
	e.Note = v.note(e.Note)
	return e, true
}

func (v Viewer) note(n Note) Note {
	if !v.Sees(n.Audience) {
		return Note{}
	}
	return n
}

// Effect returns what the viewer may know of an effect on bearer's sheet, if anything.
func (v Viewer) Effect(bearer ID, e Effect) (Effect, bool) {
	secrets := e.Secrets
	if !v.Sees(secrets.Effect) || bearer != e.Target && !v.Sees(secrets.Source) {
		return Effect{}, false
	}
	if !v.Sees(secrets.Source) {
		e.Source, e.Concentration = 0, false
	}
	if !v.Sees(secrets.End) {
		e.Until = 0
	}
	e.Note, e.Secrets = v.note(e.Note), Secrets{}
	return e, true
}

// Sheet returns a copy without what the viewer may not know of its defence,
// standing answer, concert, contacts and effects. For numbers, ask AudienceOf.
func (v Viewer) Sheet(sheet *Sheet) *Sheet {
	s := *sheet
	s.Contacts, s.Effects = nil, nil
	if !v.Sees(Only(s.ID)) {
		s.Standing = ""
		if s.Defense != nil && !s.Defense.Struck {
			s.Defense = &Defense{}
		}
	}
	if s.Concert != nil && !v.GM { // the gifts and the timer could be an NPC's
		s.Concert = &Concert{ID: s.Concert.ID, Begun: s.Concert.Begun}
		for _, m := range sheet.Concert.Members {
			s.Concert.Members = append(s.Concert.Members, Member{ID: m.ID})
		}
	}
	for _, contact := range sheet.Contacts {
		if v.Sees(contact.Audience) {
			s.Contacts = append(s.Contacts, contact)
		}
	}
	for _, effect := range sheet.Effects {
		if seen, ok := v.Effect(s.ID, effect); ok {
			s.Effects = append(s.Effects, seen)
		}
	}
	return &s
}
