package campaign

import (
	"strings"
	"testing"
)

func TestANullInACampaignFileIsNotReadAsZero(t *testing.T) {
	file := func(strength, powers string) []byte {
		return []byte(`{"counters":{"public":2},"characters":[{"id":2,"name":"Bo","system":"cairn","slots":10,
			"hp":{"now":3,"max":3},"powers":` + powers + `,"scores":{"str":{"now":` + strength + `,"max":9}}}]}`)
	}
	if _, err := ReadArchive(file("9", "null")); err != nil {
		t.Errorf("a null list: %v", err)
	}
	if _, err := ReadArchive(file("null", "[]")); err == nil || !strings.Contains(err.Error(), "“scores.str.now” is null") {
		t.Errorf("a null score: %v", err)
	}
}

// Pooled with the next attack, such dice would look up a row beyond the backlash table.
func TestInvestedDiceInACampaignFileMustBeD6(t *testing.T) {
	_, err := ReadArchive([]byte(`{"counters":{"public":2},"characters":[{"id":2,"name":"Bo","system":"cairn","slots":10,
		"hp":{"now":3,"max":3},"scores":{},"invested":[60]}]}`))
	if err == nil || !strings.Contains(err.Error(), "invested") {
		t.Errorf("got %v", err)
	}
}
