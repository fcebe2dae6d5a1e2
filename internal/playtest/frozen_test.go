package playtest

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"psibot/internal/campaign"
	"psibot/internal/report"
	"psibot/internal/sheetfile"
	"psibot/internal/store"
)

// The fixture of format 2: a database with every kind of record and fact, and what it held when it was frozen.
const frozenDatabase, frozenContents = "testdata/format-2.db.gz", "testdata/format-2.json.gz"

type frozenCampaign struct {
	Server     store.Server
	ID         campaign.ID
	File       json.RawMessage
	Characters []json.RawMessage
	Undoable   []campaign.Number
}

func unzipped(t *testing.T, path string) []byte {
	zip, err := gzip.NewReader(strings.NewReader(readFile(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(zip)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// eachCampaign reads every campaign of every server.
func (tb *table) eachCampaign(read func(store.Server, *campaign.Ledger)) {
	servers, err := tb.bot.Store.Servers()
	for i := 0; err == nil && i < len(servers); i++ {
		err = tb.bot.Store.View(servers[i], func(tx *store.Tx) error {
			server := campaign.OpenServer(tx, time.Time{})
			for _, c := range server.Campaigns() {
				read(servers[i], server.Open(c))
			}
			return nil
		})
	}
	if err != nil {
		tb.t.Fatalf("%v", err)
	}
}

func (tb *table) contents() (all []frozenCampaign) {
	tb.eachCampaign(func(server store.Server, l *campaign.Ledger) {
		var file strings.Builder
		if err := l.Export(&file); err != nil {
			tb.t.Fatalf("%v", err)
		}
		c := frozenCampaign{Server: server, ID: l.ID, File: []byte(file.String())}
		for _, id := range l.Everyone() {
			sheet, err := sheetfile.Write(&l.Sheet(id).Profile)
			if c.Characters = append(c.Characters, sheet); err != nil {
				tb.t.Fatalf("%v", err)
			}
		}
		for entry := range l.Log(campaign.Number{}, nil) {
			report.Lines(entry) // it panics on a fact that has lost its words
		}
		for entry := range l.Reversible {
			c.Undoable = append(c.Undoable, entry.Number)
		}
		all = append(all, c)
	})
	return all
}

// lacks returns where a JSON value has lost or changed something of an older one. It may have gained fields.
func lacks(path string, now, old any) string {
	switch old := old.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range old {
			if lost := lacks(path+"."+name, fields[name], value); lost != "" {
				return lost
			}
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(old) {
			return fmt.Sprintf("%s has %d items, and had %d", path, len(items), len(old))
		}
		for i, value := range old {
			if lost := lacks(fmt.Sprintf("%s[%d]", path, i), items[i], value); lost != "" {
				return lost
			}
		}
	default:
		if now != old {
			return fmt.Sprintf("%s is %v, and was %v", path, now, old)
		}
	}
	return ""
}

func decoded[T any](t *testing.T, data []byte) (value T) {
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestFormat2OpensWhole(t *testing.T) {
	t.Parallel()
	path, frozen := filepath.Join(t.TempDir(), "psibot.db"), unzipped(t, frozenContents)
	if err := os.WriteFile(path, unzipped(t, frozenDatabase), 0o600); err != nil {
		t.Fatal(err)
	}
	tb := onDisk(t, path)
	if lost := lacks("campaigns", decoded[any](t, []byte(asJSON(tb.contents()))), decoded[any](t, frozen)); lost != "" {
		t.Error(lost)
	}
	if due, _, err := tb.bot.Store.Alarms(tb.now.AddDate(1, 0, 0), 1); err != nil || due == nil {
		t.Errorf("the deadline is gone: %v", err)
	}
	for _, c := range decoded[[]frozenCampaign](t, frozen) {
		if _, err := campaign.ReadArchive(c.File); err != nil {
			t.Errorf("the campaign file of server %d: %v", c.Server, err)
		}
		for _, file := range c.Characters {
			if _, _, err := sheetfile.Read(file); err != nil {
				t.Errorf("a character file of server %d: %v", c.Server, err)
			}
		}
	}
}
