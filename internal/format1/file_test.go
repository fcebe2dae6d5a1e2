package format1_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"psibot/internal/format1"
	"psibot/internal/refuse"
)

func (tb *table) load(file []byte) {
	tb.t.Helper()
	asked := tb.send("general", "gm", "/campaign import file:old.json", file)
	if answer := tb.press("general", "gm", button(asked, "Confirm")); refused(answer) {
		tb.t.Fatal(words(asked), words(answer))
	}
}

func TestAnOldCampaignFileOpensWholeAndCanBeExportedAgain(t *testing.T) {
	tb, all := emptyTable(t), recorded[shown](t, "shown.json.gz")
	for _, channel := range channels {
		tb.load(fixture(t, channel+".campaign.json.gz"))
		tb.load(tb.do("general", "gm", "/campaign export").Messages[0].File.Data)
		for _, s := range all {
			if s.Channel == channel && s.ofTheGame() {
				s.compare(t, tb, "general")
			}
		}
	}
}

func TestTheFieldsOfAnOldFileMayComeInAnyOrder(t *testing.T) {
	file := fixture(t, "general.campaign.json.gz")
	var fields map[string]json.RawMessage
	must(t, json.Unmarshal(file, &fields))
	alphabetical, err := json.Marshal(fields)
	must(t, err)
	want, err := format1.ReadCampaign(file)
	must(t, err)
	got, err := format1.ReadCampaign(alphabetical)
	must(t, err)
	if !reflect.DeepEqual(want, got) {
		t.Error("it is read differently")
	}
}

func TestABadOldFileIsRefusedByItsField(t *testing.T) {
	var compact bytes.Buffer
	must(t, json.Compact(&compact, fixture(t, "general.campaign.json.gz")))
	for _, c := range []struct{ good, bad, says string }{
		{`"slots":10`, `"slotz":10`, "characters[0]"},
		{`"system":"cairn"`, `"system":"chess"`, "chess"},
		{`"clock":485`, `"clock":"485"`, "clock: it cannot be a JSON string"},
		{`"clock":`, `"clocks":`, "clocks"},
		{`"series":"pooled"`, `"series":"sometimes"`, "settings"},
		{`"current":1`, `"current":99`, "turns"},
		{`"prompts":[`, `"prompts":[null,`, "prompts[0]"},
		{`"number":{"n":2}`, `"number":{"n":1}`, "out of order"},
		{`"counters":{"public":`, `"counters":{"public":40000000`, "counters"},
	} {
		_, err := format1.ReadCampaign([]byte(strings.Replace(compact.String(), c.good, c.bad, 1)))
		if _, refused := errors.AsType[refuse.Refusal](err); !refused || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s gave %v", c.bad, err)
		}
	}
}

func TestAnOldCharacterFileOpensWhole(t *testing.T) {
	tb := emptyTable(t)
	expect(t, words(tb.send("general", "gm", "/homebrew import file:homebrew.toml", fixture(t, "homebrew.toml"))), "Zap", "Ward")
	for _, name := range []string{"Ada", "Cyr", "Gil"} {
		file := fixture(t, strings.ToLower(name)+".character.json")
		if answer := tb.send("general", "ann", "/character import file:old.json", file); refused(answer) {
			t.Fatal(words(answer))
		}
		var old, now struct{ Character map[string]any }
		must(t, json.Unmarshal(file, &old))
		must(t, json.Unmarshal(tb.do("general", "ann", "/character export name:"+name).Messages[0].File.Data, &now))
		if diff := cmp.Diff(old, now); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

// A file is refused with a reason, or gives a campaign that can be looked at.
func FuzzReadCampaign(f *testing.F) {
	for _, channel := range []string{"crypt", "secrets"} {
		var compact bytes.Buffer
		must(f, json.Compact(&compact, fixture(f, channel+".campaign.json.gz")))
		f.Add(compact.Bytes())
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		_, err := format1.ReadCampaign(file)
		if _, refused := errors.AsType[refuse.Refusal](err); refused {
			return
		}
		must(t, err)
		tb := emptyTable(t)
		tb.press("general", "gm", button(tb.send("general", "gm", "/campaign import file:old.json", file), "Confirm"))
		for _, line := range []string{"/status", "/log", "/time advance:1 day"} {
			tb.shown("general", "gm", line) // a fault is logged, which fails the test
		}
	})
}

// Format 1 left a deleted character in the turn order, and kept notes that it never showed.
func TestWhatFormat1LeftLyingDoesNoHarm(t *testing.T) {
	tb := emptyTable(t)
	tb.load([]byte(`{"format":"psibot-campaign","version":1,"name":"Old","clock":480,
		"settings":{"backlash":"house","series":"per-mode","unguarded":"score","modifiers":"thirds","trust":"open"},
		"counters":{"public":3,"entry":{"n":1}}, "turns":{"order":[2,4],"round":1,"serial":6}, "prompts":null,
		"characters":[{"id":4,"name":"Bram","system":"cairn","owner":"bob","slots":10,"hp":{"now":3,"max":3},
			"scores":{"str":{"now":9,"max":9},"dex":{"now":9,"max":9},"wil":{"now":9,"max":9}}}],
		"log":[{"number":{"n":1},"user":"gm","at":480,"cast":[{"id":4,"name":"Bram","owner":"bob"}],
			"events":[{"kind":"renamed","actor":4,"text":"Bo","note":{"text":"a spy"}}]}]}`))
	expect(t, tb.shown("general", "ann", "/log"), "Bo is now called Bram", "!a spy")
	expect(t, tb.shown("general", "ann", "/status"), "Round 1")
	expect(t, tb.shown("general", "gm", "/turn next"), "Bram's turn")
	expect(t, tb.shown("general", "bob", "/turn next"), "Round 2: Bram's turn")
}
