package rules

import "slices"

// An Audience is who may know a fact. The zero value is the whole table.
// GMs know everything.
type Audience struct {
	Secret bool `json:"secret,omitzero" cbor:"1,keyasint,omitzero"`
	To     []ID `json:"to,omitempty" cbor:"2,keyasint,omitempty"` // the characters whose players are let in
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
	if !s.NPC() && (s.Unseen > 0 || s.Knows(Subtlety)) && stat.PaysEnergy() {
		return Only(s.ID)
	}
	return s.Audience()
}
