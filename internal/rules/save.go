package rules

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/text"
)

// SaveKinds lists what a save can be rolled with, or against.
var SaveKinds = slices.Concat(AllScores, []Stat{Spells, Breath})

// SaveTargets gives the d20 roll to reach, from each level on.
var SaveTargets = []struct{ Level, Spells, Breath int }{
	{0, 18, 17},
	{1, 15, 16},
	{6, 12, 14},
	{11, 8, 11},
}

// toSave returns the roll to reach: the one written on the sheet, or else the level's.
func toSave(kind Stat, edited, level int) (target int) {
	if edited != 0 {
		return edited
	}
	for _, row := range SaveTargets {
		if level >= row.Level {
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
		return refuse.Because("%s has no %s. Save with %s, or against spells or breath.",
			s.Name, kind, text.Join(s.System.Scores(), "or"))
	}
	if s.Condition() == Dead {
		return s.CanAct()
	}
	return nil
}

// CallForSaves has each character save in turn. A secret save brings nobody before the players.
func (g *Game) CallForSaves(sheets []*Sheet, kind Stat, secret bool) error {
	for _, s := range sheets {
		if err := s.CanSave(kind); err != nil {
			return err
		}
	}
	if secret {
		g.Hush(Only())
	}
	for _, s := range sheets {
		if !secret {
			g.TakePart(s)
		}
		g.Save(s, kind)
	}
	return nil
}

// Save rolls a save against Spells or Breath, or with a score, and reports whether it passed.
func (g *Game) Save(s *Sheet, kind Stat) bool { return g.save(s, kind, g.Dice.Roll(20), Audience{}) }

func (g *Game) save(s *Sheet, kind Stat, face int, audience Audience) bool {
	saved := Saved{Save: kind, Under: s.savesUnder(kind), Face: face}
	if saved.Under != "" {
		saved.Against = s.Score(saved.Under).Now
		saved.Passed = face == 1 || face < 20 && face <= saved.Against
	} else {
		saved.Against = s.Read(kind).Now
		if kind == Spells {
			saved.Bonus = g.Modifier(s, WIS)
		}
		saved.Passed = face+saved.Bonus >= saved.Against
	}
	g.Tell(Event{Actor: s.ID, Audience: audience, Figures: s.Audience(), Fact: saved})
	return saved.Passed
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
