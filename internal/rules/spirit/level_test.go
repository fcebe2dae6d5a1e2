package spirit

import (
	"math"
	"testing"

	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

type always int

func (face always) Roll(int) int { return int(face) }

// Every sheet is counted by its six modifiers: a 3d6 score gives -2 on 3 to 5,
// -1 on 6 to 8, and no penalty otherwise.
func TestAwakeningOn3d6InOrder(t *testing.T) {
	bands := dice.Distribution{{Total: 4, Chance: 10.0 / 216}, {Total: 7, Chance: 46.0 / 216}, {Total: 18, Chance: 160.0 / 216}}
	awakened := 0.0
	for combination := range 729 {
		s, chance := &rules.Sheet{Profile: rules.Profile{System: rules.Spirit}}, 1.0/20
		for _, score := range rules.Spirit.Scores() {
			*s.Score(score) = rules.Full(int(bands[combination%3].Total))
			chance *= bands[combination%3].Chance
			combination /= 3
		}
		for face := 1; face <= 20; face++ {
			RollAwakening(&rules.Game{Dice: always(face)}, s)
			if s.Awakened {
				awakened += chance
			}
		}
	}
	if math.Abs(awakened-11.0/120) > 1e-12 {
		t.Errorf("the chance is %v; want 11/120", awakened)
	}
}
