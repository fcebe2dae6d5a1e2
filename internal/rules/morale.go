package rules

import (
	"psibot/internal/refuse"
)

// shake makes morale due at the first casualty and at the loss of half, or for a lone foe at 0 HP.
func (g *Game) shake(o *Order) {
	foes, shocks := g.OnSide(o, Foes), 0
	fallen := len(Where(foes, func(s *Sheet) bool { return !s.Able() && !s.Fled }))
	switch {
	case len(foes) == 1 && foes[0].battered(), 2*fallen >= len(foes):
		shocks = 2
	case fallen > 0:
		shocks = 1
	}
	if shocks > o.Fight.Shocks && g.fearful(o) != nil {
		o.Fight.Shocks, o.Fight.MoraleDue = shocks, true
		g.Tell(Event{Fact: Shaken{Order: o.ID}})
	}
}

// battered reports whether a creature has lost all its HP, or with none to lose, some STR.
func (s *Sheet) battered() bool {
	return s.HP.Now == 0 && (s.HP.Max > 0 || s.Scores.STR.Now < s.Scores.STR.Max)
}

func (g *Game) fearful(o *Order) []*Sheet {
	return Where(g.Standing(o, Foes), func(s *Sheet) bool { return s.NPC() && !s.Mindless() })
}

// CheckMorale has each foe left save with WIL or flee. The order may be nil.
func (g *Game) CheckMorale(o *Order) error {
	if o == nil || o.Fight == nil || !o.Fight.MoraleDue {
		return refuse.Because("That morale has been checked, or that fight is over. For another check, use /save kind:WIL who:foes.")
	}
	o.Fight.MoraleDue = false
	for _, s := range g.fearful(o) {
		s.Fled = !g.Save(s, WIL)
	}
	return nil
}
