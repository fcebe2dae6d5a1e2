package rules

import "slices"

// A Bond is how a contact came about.
type Bond string

// The bonds.
const (
	Accepted  Bond = "accepted"
	Automatic Bond = "automatic" // asked of one who cannot resist
	Forced    Bond = "forced"
)

// A Contact is one side of a mental contact.
type Contact struct {
	With     ID       `json:"with" cbor:"1,keyasint"`
	Bond     Bond     `json:"bond" cbor:"2,keyasint"`
	Held     bool     `json:"held,omitzero" cbor:"3,keyasint,omitzero"`  // this side was forced
	Tried    bool     `json:"tried,omitzero" cbor:"4,keyasint,omitzero"` // and has failed to leave this turn
	Audience Audience `json:"audience,omitzero" cbor:"5,keyasint,omitzero"`
}

// Contact returns the contact with another, if the character is aware of one.
func (s *Sheet) Contact(with ID) *Contact {
	for i, c := range s.Contacts {
		if c.With == with && c.Audience.Includes(s.ID) {
			return &s.Contacts[i]
		}
	}
	return nil
}

// MustSaveToLeave reports whether the character was forced into a contact, or bears
// a hostile effect of the other's. A subtle one holds nobody, since the save would betray it.
func (s *Sheet) MustSaveToLeave(c Contact) bool {
	holds := func(e Effect) bool {
		return e.Hostile && e.Source == c.With && e.Target == s.ID && e.Known.Includes(s.ID)
	}
	return c.Held && c.Audience.Includes(s.ID) || slices.ContainsFunc(s.Effects, holds)
}
func (s *Sheet) dropContact(with ID) {
	s.Contacts = slices.DeleteFunc(s.Contacts, func(c Contact) bool { return c.With == with })
}

func (s *Sheet) mayTryAgain() {
	for i := range s.Contacts {
		s.Contacts[i].Tried = false
	}
}

// Join puts a pair in contact. If the move is hushed, so is the contact.
func (g *Game) Join(user, target *Sheet, bond Bond) {
	audience := g.Witnesses()
	if audience.Secret && target.Contact(user.ID) != nil { // each has crept into the other
		audience = Only(user.ID, target.ID)
	}
	user.dropContact(target.ID)
	target.dropContact(user.ID)
	user.Contacts = append(user.Contacts, Contact{With: target.ID, Bond: bond, Audience: audience})
	target.Contacts = append(target.Contacts, Contact{With: user.ID, Bond: bond, Held: bond == Forced, Audience: audience})
	g.Tell(Event{Actor: user.ID, Target: target.ID, Fact: Contacted{Bond: bond}})
}

// Expose makes a pair's contact known to all.
func Expose(a, b *Sheet) {
	for _, side := range [][2]*Sheet{{a, b}, {b, a}} {
		for i, c := range side[0].Contacts {
			if c.With == side[1].ID {
				side[0].Contacts[i].Audience = Audience{}
			}
		}
	}
}

// Part ends one of a character's contacts, and what hangs on it.
func (g *Game) Part(s *Sheet, c Contact) {
	s.dropContact(c.With)
	if other := g.Sheet(c.With); other != nil {
		other.dropContact(s.ID)
	}
	g.Tell(Event{Actor: s.ID, Target: c.With, Audience: c.Audience, Fact: Parted{}})
	g.EndEffects(s, Severed, func(e Effect) bool { return e.Trait == Coerced && (e.Source == c.With || e.Target == c.With) })
	g.ClosePrompts(func(p *Prompt) bool { return p.Question == BreakOrStay && p.Between(s.ID, c.With) })
}
