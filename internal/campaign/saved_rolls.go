package campaign

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// MostSavedRolls is how many one user may keep in a server.
const MostSavedRolls = 100

// A SavedRoll is notation that a user has named.
type SavedRoll struct {
	Name string `json:"name"`
	Dice string `json:"dice"`
}

// SavedRolls returns a user's.
func (s *Server) SavedRolls(user rules.User) []SavedRoll {
	rolls, _ := get[[]SavedRoll](s.tx, rollKeys+string(user))
	return rolls
}

// SaveRoll keeps a roll in place of any of that name. One with no Dice only removes it.
func (s *Server) SaveRoll(user rules.User, roll SavedRoll) error {
	rolls := slices.DeleteFunc(s.SavedRolls(user), func(old SavedRoll) bool {
		return text.Fold(old.Name) == text.Fold(roll.Name)
	})
	if roll.Dice != "" {
		rolls = append(rolls, roll)
	}
	switch {
	case len(rolls) > MostSavedRolls:
		return refuse.Because("You have %d saved rolls, the limit. Remove one with /roll dice:NAME forget:true.", MostSavedRolls)
	case len(rolls) == 0:
		s.tx.Put(rollKeys+string(user), nil)
	default:
		put(s.tx, rollKeys+string(user), rolls)
	}
	return nil
}
