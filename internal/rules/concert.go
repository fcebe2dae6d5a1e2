package rules

import "slices"

// A Concert is kept on its conductor's sheet. Its rules are in package spirit;
// it is here because rests and the clock end it.
type Concert struct {
	ID      ID       `json:"id"`
	Members []Member `json:"members"` // in order of joining, the conductor first
	Begun   bool     `json:"begun,omitzero"`
	Over    bool     `json:"over,omitzero"` // to be shared out when the sheets next settle
	Pool    int      `json:"pool,omitzero"`
	Until   Time     `json:"until,omitzero"`
}

// Has reports whether a character is a member.
func (c *Concert) Has(id ID) bool {
	return slices.ContainsFunc(c.Members, func(m Member) bool { return m.ID == id })
}

// A Member is one character's part in a concert.
type Member struct {
	ID    ID   `json:"id"`
	Offer int  `json:"offer"`
	Spare bool `json:"spare,omitzero"` // no more of the offer than costs no Fatigue
	// What was given, by where it came from.
	Temporary int `json:"temporary,omitzero"`
	Reserve   int `json:"reserve,omitzero"`
	Fatigue   int `json:"fatigue,omitzero"`
}

// Given is all the energy that the member put in.
func (m Member) Given() int { return m.Temporary + m.Reserve + m.Fatigue }

// ConcertOf returns the concert that a character is in, or nil.
func (g *Game) ConcertOf(s *Sheet) *Concert {
	if conductor := g.Sheet(s.Conductor); conductor != nil {
		return conductor.Concert
	}
	return nil
}

// DropMember takes a character out of their concert, if any. That ends one that
// has begun, or that they conduct.
func (g *Game) DropMember(s *Sheet) {
	concert := g.ConcertOf(s)
	switch {
	case concert == nil:
	case concert.Begun || s.Concert != nil:
		concert.Over = true
		g.Settle()
	default:
		concert.Members = slices.DeleteFunc(concert.Members, func(m Member) bool { return m.ID == s.ID })
		s.Conductor = 0
	}
}
