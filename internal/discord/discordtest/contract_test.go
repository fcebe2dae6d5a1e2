package discordtest

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestTheContractCatchesWhatDiscordRefuses(t *testing.T) {
	const (
		quiet = `"allowed_mentions":{"parse":[]},`
		v2    = quiet + `"flags":32768,`
		text  = `{"type":10,"content":"a"}`
		form  = `"custom_id":"f","title":"T",`
	)
	long := `{"type":10,"content":"` + strings.Repeat("é", 2001) + `"}`
	for breach, payload := range map[string]string{
		"malformed id ann":      `"content":"a","allowed_mentions":{"parse":[],"users":["ann"]}`,
		"</roll:0> has":         quiet + `"content":"</roll:0>"`,
		"would ping":            `"content":"a"`,
		"has content":           v2 + `"content":"a","components":[` + text + `]`,
		"a plain message":       quiet + `"components":[` + text + `]`,
		"components is 41":      v2 + `"components":[` + strings.Repeat(text+",", 40) + text + `]`,
		"text is 4002":          v2 + `"components":[` + long + `,` + long + `]`,
		"section has no button": v2 + `"components":[{"type":9,"components":[` + text + `]}]`,
		"a container cannot":    v2 + `"components":[{"type":17,"components":[{"type":17,"components":[` + text + `]}]}]`,
		"fields is 0":           form + `"components":[]`,
		"label of its own":      form + `"components":[{"type":18,"label":"L","component":{"type":4,"label":"L"}}]`,
	} {
		var m Message
		if err := json.Unmarshal([]byte("{"+payload+"}"), &m); err != nil {
			t.Fatal(err)
		}
		if m.Title != "" {
			m.Callback = modal
		}
		if err := m.Check(); err == nil || !strings.Contains(err.Error(), breach) {
			t.Errorf("wanted %q, and got %v", breach, err)
		}
	}
}
