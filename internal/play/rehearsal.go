package play

import "psibot/internal/rules/dice"

// Rehearsal returns a move that will never be committed, with a copy of the game and dice of its own.
func (s *Scene) Rehearsal() *Move {
	copied := *s
	copied.open(s.Ledger.Campaign, dice.Fair{})
	return &Move{Scene: &copied}
}
