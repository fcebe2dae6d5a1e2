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
	With     ID       `json:"with"`
	Bond     Bond     `json:"bond"`
	Held     bool     `json:"held,omitzero"`  // this side was forced, and must save to leave
	Tried    bool     `json:"tried,omitzero"` // and has failed this turn
	Audience Audience `json:"audience,omitzero"`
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
	audience := g.Hushed()
	if audience.Secret && target.Contact(user.ID) != nil { // each has crept into the other
		audience = Only(user.ID, target.ID)
	}
	user.dropContact(target.ID)
	target.dropContact(user.ID)
	user.Contacts = append(user.Contacts, Contact{With: target.ID, Bond: bond, Audience: audience})
	target.Contacts = append(target.Contacts, Contact{With: user.ID, Bond: bond, Held: bond == Forced, Audience: audience})
	g.Tell(Event{Kind: Contacted, Actor: user.ID, Target: target.ID, Manner: string(bond)})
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
	g.Tell(Event{Kind: Parted, Audience: c.Audience, Actor: s.ID, Target: c.With})
	g.EndEffects(s, Severed, func(e Effect) bool { return e.Trait == Coerced && (e.Source == c.With || e.Target == c.With) })
	g.ClosePrompts(func(p *Prompt) bool { return p.Question == BreakOrStay && p.Between(s.ID, c.With) })
}

func (g *Game) partAll(s *Sheet) {
	for _, c := range slices.Clone(s.Contacts) {
		g.Part(s, c)
	}
}
