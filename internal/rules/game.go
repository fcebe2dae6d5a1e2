package rules

import (
	"slices"

	"psibot/internal/rules/dice"
)

// A World is one campaign's state. Rules change what its pointers point to,
// and it is the World's job to notice.
type World interface {
	// Sheet returns nil for a character who is gone.
	Sheet(ID) *Sheet
	// Running returns the sheets that were Busy when the move began.
	Running() []ID
	// Party returns the player characters.
	Party() []ID
	Clock() *Time
	Turns() *Turns
	Prompts() []*Prompt
	AddPrompt(*Prompt)
	RemovePrompt(ID)
	// NewID counts secret things apart, so that public ids tell nothing of them.
	NewID(secret bool) ID
}

// A Game is one move being made. A rule that refuses may have changed sheets,
// so after an error the World must be thrown away; but it has rolled no dice.
type Game struct {
	World
	Dice     dice.Roller
	Settings Settings
	// Upkeep lets a rule set react whenever the sheets have settled.
	Upkeep func(*Game)

	events   []Event
	met      []*Sheet
	before   map[ID]*snapshot
	hush     Audience
	hushFrom int
	moment   Time // within a skip of the clock
}

// Sheet returns a character, or nil, and notes its numbers as they stand.
func (g *Game) Sheet(id ID) *Sheet {
	if id == 0 {
		return nil
	}
	s := g.World.Sheet(id)
	if s != nil && g.before[id] == nil {
		if g.before == nil {
			g.before = map[ID]*snapshot{}
		}
		g.met, g.before[id] = append(g.met, s), s.snapshot()
	}
	return s
}

// Sheets returns those of the characters who still exist.
func (g *Game) Sheets(ids []ID) []*Sheet {
	sheets := make([]*Sheet, 0, len(ids))
	for _, id := range ids {
		if s := g.Sheet(id); s != nil {
			sheets = append(sheets, s)
		}
	}
	return sheets
}

// Met returns the sheets that this move has looked at.
func (g *Game) Met() []*Sheet { return g.met }

// Now is the time on the game clock.
func (g *Game) Now() Time { return *g.Clock() }

// Tell records an event.
func (g *Game) Tell(e Event) {
	if g.events == nil {
		g.events = make([]Event, 0, 6)
	}
	e.At = g.moment
	g.events = append(g.events, e)
}

// Roll rolls an amount, and tells its dice if it has any.
func (g *Game) Roll(amount *dice.Expression, audience Audience) int {
	results := amount.Roll(g.Dice)
	if low, high := amount.Bounds(); low != high {
		g.Tell(Event{Kind: Rolled, Audience: audience, Text: amount.String(), Figures: &Figures{Rolls: results}})
	}
	return int(min(max(results[0].Total, -1e9), 1e9))
}

// Hush keeps the rest of the move within an audience.
func (g *Game) Hush(a Audience) { g.hush, g.hushFrom = a, len(g.events) }

// Unhush makes public what Hush had kept back.
func (g *Game) Unhush() { g.hush = Audience{} }

// Hushed is the audience that the move is being kept within.
func (g *Game) Hushed() Audience { return g.hush }

// TakePart brings characters into play, in front of everyone. Any may be nil.
func TakePart(sheets ...*Sheet) {
	for _, s := range sheets {
		if s != nil {
			s.Hidden, s.Fresh = false, false
		}
	}
}

// Settle applies what follows from the sheets' state, whatever brought it about.
func (g *Game) Settle() {
	for i := 0; i < len(g.met); i++ { // settling may meet more
		s := g.met[i]
		if s.overloaded() {
			s.HP.Now = 0
		}
		s.Drained = min(s.Drained, s.HP.Max-s.HP.Now)
		if s.Condition() != Able {
			g.BreakConcentration(s, Collapsed)
		}
	}
	if g.Upkeep != nil {
		g.Upkeep(g)
	}
}

// Finish ends the move, and returns its events with every number that changed.
func (g *Game) Finish() []Event {
	g.Settle()
	g.tellCompulsions()
	for _, s := range g.met {
		g.tellChanges(g.before[s.ID], s)
	}
	for i := range g.events {
		e := &g.events[i]
		if i >= g.hushFrom {
			e.Audience = e.Audience.And(g.hush)
		}
		if !e.Audience.Secret && slices.ContainsFunc([]ID{e.Actor, e.Target}, g.hidden) {
			e.Audience = Only()
		}
	}
	return g.events
}

func (g *Game) hidden(id ID) bool {
	if id == 0 {
		return false
	}
	s := g.World.Sheet(id)
	return s != nil && s.Hidden
}

// IDOf returns a sheet's id, or 0 for nil.
func IDOf(s *Sheet) ID {
	if s == nil {
		return 0
	}
	return s.ID
}
