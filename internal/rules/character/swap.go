package character

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
)

// Swapped returns a rolled Master as they would be with two scores swapped, or refuses the swap.
func Swapped(g *rules.Game, s *rules.Sheet, a, b rules.Stat) (*rules.Sheet, error) {
	switch scores := s.System.Scores(); {
	case !s.Fresh || s.Swap == nil:
		return nil, refuse.Because("Only a newly rolled Master can swap two scores: once, and before they are played.")
	case !slices.Contains(scores, a) || !slices.Contains(scores, b) || *s.Score(a) == *s.Score(b):
		return nil, refuse.Because("A swap takes two of %s's scores that differ.", s.Name)
	}
	after := *s
	*after.Score(a), *after.Score(b), after.Swap = *s.Score(b), *s.Score(a), nil
	if !spirit.HasOpenFaculty(g, &after) {
		return nil, refuse.Because("That swap would leave %s no open faculty.", s.Name)
	}
	for _, power := range s.Powers {
		if CanUse(g, &after, power) != nil {
			return nil, refuse.Because("That swap would leave %s unable to use %s.", s.Name, power)
		}
	}
	gained := spirit.HPFrom(g, &after, s.Swap.HitDice) - spirit.HPFrom(g, s, s.Swap.HitDice)
	after.HP.Max = min(max(s.HP.Max+gained, 1), rules.MostHP)
	after.HP.Now = min(max(s.HP.Now+gained, 0), after.HP.Max)
	return &after, nil
}

// Swap swaps two of a rolled Master's scores. Their HP follows CON, on the dice that were rolled for it.
func Swap(g *rules.Game, s *rules.Sheet, a, b rules.Stat) error {
	after, err := Swapped(g, s, a, b)
	if err != nil {
		return err
	}
	g.Tell(rules.Event{Actor: s.ID, Audience: s.Audience(), Fact: rules.Edited{Field: "scores"}})
	*s = *after
	return nil
}
