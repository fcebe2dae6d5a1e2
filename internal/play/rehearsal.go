package play

import (
	"psibot/internal/rules/dice"
	"psibot/internal/rules/referee"
)

// Rehearsal returns a move that will never be committed, with a copy of the game and dice of its own.
func (s *Scene) Rehearsal() *Move {
	copied := *s
	copied.Ledger = s.Campaigns.Open(s.Ledger.Campaign)
	copied.Game = referee.NewGame(copied.Ledger, s.Game.Settings, dice.Fair{})
	copied.Game.Mover, copied.Game.Place = s.Game.Mover, s.Game.Place
	return &Move{Scene: &copied}
}
