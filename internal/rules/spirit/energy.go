package spirit

import (
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

// A payment is where the points of a cost come from, in order.
type payment struct{ pool, temporary, reserve, fatigue, hp int }

// bill splits a cost without paying it.
func bill(s *rules.Sheet, energy int) (p payment) {
	take := func(have int) int {
		taken := min(have, energy)
		energy -= taken
		return taken
	}
	if s.Concert != nil {
		p.pool = take(s.Concert.Pool)
	}
	p.temporary = take(s.Temporary)
	p.reserve = take(s.Reserve())
	p.fatigue = take(s.FreeSlots())
	p.hp = energy
	return p
}

// Available is the energy that the character has of their own, short of HP.
func Available(s *rules.Sheet) int { return s.Temporary + s.Reserve() + s.FreeSlots() }

func (p payment) takeFrom(s *rules.Sheet) {
	if p.pool > 0 {
		s.Concert.Pool -= p.pool
	}
	s.Temporary -= p.temporary
	s.Spent += p.reserve
	s.Fatigue += p.fatigue
}

// pay takes a cost, at 1d4 HP a point once all else is gone.
func pay(g *rules.Game, s *rules.Sheet, energy int, reason string, audience rules.Audience) {
	if energy == 0 {
		return
	}
	p := bill(s, energy)
	p.takeFrom(s)
	faces := dice.Throw(g.Dice, p.hp, 4)
	s.Sap(faces.Sum())
	sources := s.AudienceOf(rules.Reserve)
	g.Tell(rules.Event{Kind: rules.Paid, Audience: audience, Actor: s.ID, Amount: energy, Manner: reason,
		Figures: &rules.Figures{Audience: sources, Dice: faces, Values: []int{p.pool, p.temporary, p.reserve, p.fatigue, p.hp}}})
	if p.pool > 0 {
		g.Tell(rules.Event{Kind: rules.PoolLeft, Audience: audience.And(sources), Actor: s.ID, Amount: s.Concert.Pool})
	}
}

// gain adds temporary energy, which lasts until the next sun.
func gain(g *rules.Game, s *rules.Sheet, energy int) {
	if energy <= 0 {
		return
	}
	away := s.Effect(rules.Projected) != nil
	g.Tell(rules.Event{Kind: rules.Gained, Audience: s.AudienceOf(rules.Temporary), Actor: s.ID, Amount: energy, Passed: away})
	if !away {
		s.Temporary, s.TemporaryUntil = min(s.Temporary+energy, rules.MostTemporary), g.Now().NextSun()
	}
}
