package playtest

import (
	"slices"
	"strings"
	"testing"

	"psibot/internal/rules"
	"psibot/internal/rules/referee"
	"psibot/internal/wording"
)

// A fact from a file may lack any field, and one whose figures are secret lacks those.
func TestEveryFactHasWordsHoweverBare(t *testing.T) {
	for _, fact := range slices.Concat(referee.Facts...) {
		if !wording.Knows(fact) {
			t.Errorf("%T has no words", fact)
			continue
		}
		event := rules.Event{Actor: 2, Target: 4, Fact: fact, Figures: rules.Only()}
		for _, viewer := range []rules.Viewer{{GM: true}, {}} {
			if seen, ok := viewer.Event(event); ok {
				if said := wording.Event(seen, func(rules.ID) string { return "Ada" }).
					Whole(); strings.Contains(string(said), "%!") {
					t.Errorf("%T reads %q", fact, said)
				}
			}
		}
	}
}
