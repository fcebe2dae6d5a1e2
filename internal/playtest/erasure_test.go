package playtest

import (
	"strings"
	"testing"
)

func TestErasingTakesANameOutOfOthersAgainButtons(t *testing.T) {
	tb := newTable(t)
	tb.must(`as zenobia
		/character create name:Quillon system:cairn scores:18 18 18 hp:5
		as bob
		/character create name:Bo system:cairn scores:9 9 9 hp:5 powers:Mind Spike
		/attack mode:Mind Spike dice:1 target:Quillon
		as zenobia
		/privacy erase
		press Confirm`)
	if strings.Contains(tb.stored(), "Quillon") {
		t.Error("the erased character's name is still stored")
	}
}
