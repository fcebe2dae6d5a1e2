package rules

import "slices"

// Hush keeps the rest of the move within an audience.
func (g *Game) Hush(a Audience) { g.hush, g.hushFrom = a, len(g.events) }

// Unhush makes public what Hush had kept back.
func (g *Game) Unhush() { g.hush = Audience{} }

// Hushed reports whether Hush is keeping the move back.
func (g *Game) Hushed() bool { return g.hush.Secret }

// seenToAct reports whether a character has taken an action of which the table knows.
// An attempt at contact is one, even if its mode then lands unseen.
func (g *Game) seenToAct(character ID) bool {
	inTheOpen := func(e Event) bool { return e.Actor == character && !e.Audience.Secret }
	return slices.Contains(g.acted, character) && (!g.Hushed() || slices.ContainsFunc(g.events[:g.hushFrom], inTheOpen))
}

// Witnesses is who may know of the move as it now stands.
func (g *Game) Witnesses() Audience { return g.hush.And(g.stage()) }

// stage is the GM alone while only NPCs that the players have not met are taking part.
func (g *Game) stage() Audience {
	if g.onStage || g.backstage == nil {
		return Audience{}
	}
	return Only(g.backstage...)
}

// TakePart brings characters into one deed; any may be nil. If the players know
// one of them, they now know all. Otherwise the deed is the GM's secret.
func (g *Game) TakePart(sheets ...*Sheet) {
	sheets = Where(sheets, func(s *Sheet) bool { return s != nil })
	if len(Where(sheets, Viewer{}.Knows)) > 0 {
		g.Introduce(sheets...)
		return
	}
	for _, s := range sheets {
		s.Fresh, g.backstage = false, append(g.backstage, s.ID)
	}
}

// Introduce brings characters before the players.
func (g *Game) Introduce(sheets ...*Sheet) {
	g.onStage = true
	for _, s := range sheets {
		s.Hidden, s.Fresh = false, false
	}
}

// keepSecrets narrows each event's audience, now that it is known how the move came out.
func (g *Game) keepSecrets() {
	stage := g.stage()
	for i := range g.events {
		e := &g.events[i]
		if i >= g.hushFrom && !isTurnChange(*e) {
			e.Audience = e.Audience.And(g.hush)
		}
		if stage.Secret || g.hidden(e.Actor) || g.hidden(e.Target) {
			e.Audience = e.Audience.And(Only())
		}
	}
}

// Whose turn it is can be no secret, whatever brought it about.
func isTurnChange(e Event) bool { return Is[SideBegan](e) || Is[FightEnded](e) }

func (g *Game) hidden(id ID) bool {
	if id == 0 {
		return false
	}
	s := g.World.Sheet(id)
	if s == nil { // deleted in this move
		return slices.ContainsFunc(g.met, func(gone *Sheet) bool { return gone.ID == id && gone.Hidden })
	}
	return s.Hidden
}
