package rules

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/text"
)

// SaveTargets gives the d20 roll to reach, from each level on.
var SaveTargets = []struct{ Level, Spells, Breath int }{
	{0, 18, 17},
	{1, 15, 16},
	{6, 12, 14},
	{11, 8, 11},
}

func (s *Sheet) saveTarget(kind Stat) (target int) {
	if edited := *s.counter(kind); edited != 0 {
		return edited
	}
	for _, row := range SaveTargets {
		if s.Level >= row.Level {
			target = row.Spells
			if kind == Breath {
				target = row.Breath
			}
		}
	}
	return target
}

// CanSave refuses a kind of save that the sheet lacks.
func (s *Sheet) CanSave(kind Stat) error {
	if kind != Spells && kind != Breath && !slices.Contains(s.System.Scores(), s.System.StandIn(kind)) {
		return refuse.Because("%s has no %s. Save with %s, or against spells or breath.", s.Name, kind, text.Join(s.System.Scores(), "or"))
	}
	if s.Condition() == Dead {
		return s.CanAct()
	}
	return nil
}

// Save rolls a save against Spells or Breath, or with a score, and reports whether it passed.
func (g *Game) Save(s *Sheet, kind Stat) bool { return g.save(s, kind, Audience{}) }

func (g *Game) save(s *Sheet, kind Stat, audience Audience) bool {
	face := g.Dice.Roll(20)
	figures := &Figures{Audience: s.Audience(), Dice: []int{face}}
	e := Event{Kind: Saved, Audience: audience, Actor: s.ID, Manner: string(kind), Figures: figures}
	e.Stat = s.savesUnder(kind)
	if e.Stat != "" {
		figures.Against = s.Score(e.Stat).Now
		e.Passed = face == 1 || face < 20 && face <= figures.Against
	} else {
		figures.Against = s.saveTarget(kind)
		if kind == Spells {
			figures.Bonus = g.Modifier(s, WIS)
		}
		e.Passed = face+figures.Bonus >= figures.Against
	}
	g.Tell(e)
	return e.Passed
}

// savesUnder returns the score that the d20 must be at or under, or "" if it
// must reach a target instead.
func (s *Sheet) savesUnder(kind Stat) Stat {
	switch {
	case kind != Spells && kind != Breath:
		return s.System.StandIn(kind)
	case s.System.HasEnergy():
		return ""
	case kind == Spells:
		return WIL
	}
	return DEX
}
