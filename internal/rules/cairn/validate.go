package cairn

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// ValidateSheet refuses a sheet from a file whose Psionic Dice could not have been thrown in play.
func ValidateSheet(s *rules.Sheet) error {
	if d := s.Defense; d != nil && (Find(Defenses, d.Mode).Name == "" || len(d.Dice) == 0 || !Cast(d.Dice).possible()) {
		return refuse.Because("defense must be one of the three defences, with 1 to %d d6.", MostDice)
	}
	if !Cast(s.Invested).possible() {
		return refuse.Because("invested can hold %d d6 at most.", MostDice)
	}
	return nil
}

func (c Cast) possible() bool {
	return len(c) <= MostDice && !slices.ContainsFunc(c, func(face int) bool { return face < 1 || face > 6 })
}
