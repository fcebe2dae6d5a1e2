package format1_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"psibot/internal/commands"
	"psibot/internal/console"
	"psibot/internal/format1"
	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/store"
)

var channels = []string{"general", "crypt", "duel", "powers", "sheets", "contact", "effects", "concert",
	"secrets", "both", "table"}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fixture(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	if filepath.Ext(name) != ".gz" {
		return data
	}
	packed, err := gzip.NewReader(bytes.NewReader(data))
	must(t, err)
	data, err = io.ReadAll(packed)
	must(t, err)
	return data
}

func recorded[T any](t *testing.T, name string) (list []T) {
	must(t, json.Unmarshal(fixture(t, name), &list))
	return list
}

func oldDatabase(t testing.TB) string {
	path := filepath.Join(t.TempDir(), "psibot.db")
	must(t, os.WriteFile(path, fixture(t, "psibot.db.gz"), 0o600))
	return path
}

// A table plays a scratch copy of the converted fixture, with every die showing 1.
type table struct {
	t       testing.TB
	bot     commands.Bot
	records map[string][]byte // as they were converted
}

type ones struct{}

func (ones) Roll(int) int { return 1 }

// faultLog fails the test, since the bot logs nothing but faults.
type faultLog struct{ testing.TB }

func (l faultLog) Write(line []byte) (int, error) {
	l.Errorf("the bot logged: %s", line)
	return len(line), nil
}

func emptyTable(t testing.TB) *table {
	db, err := store.OpenScratch()
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return &table{t: t, bot: commands.Bot{Store: db, Dice: ones{}, Log: slog.New(slog.NewTextHandler(faultLog{t}, nil)),
		Now: func() time.Time { return time.Date(2027, 6, 1, 12, 0, 0, 0, time.UTC) }}}
}

func recordsOf(t testing.TB, db *store.Store) map[string][]byte {
	records := map[string][]byte{}
	must(t, db.View(1, func(tx *store.Tx) error {
		for key, value := range tx.Scan("", "") {
			records[string(key)] = slices.Clone(value)
		}
		return nil
	}))
	return records
}

func upgrade(t testing.TB, path string) map[string][]byte {
	db, err := store.Open(path, store.Options{Migrate: format1.ConvertServer})
	must(t, err)
	defer func() { must(t, db.Close()) }()
	return recordsOf(t, db)
}

func upgraded(t testing.TB) *table {
	tb := emptyTable(t)
	tb.records = upgrade(t, oldDatabase(t))
	tb.reset()
	return tb
}

// reset puts back whatever has changed since the conversion.
func (tb *table) reset() {
	must(tb.t, tb.bot.Store.Update(1, 0, func(tx *store.Tx) error {
		same := map[string]bool{}
		for key, value := range tx.Scan("", "") {
			if same[string(key)] = bytes.Equal(value, tb.records[string(key)]); !same[string(key)] {
				tx.Put(string(key), nil)
			}
		}
		for key, value := range tb.records {
			if !same[key] {
				tx.Put(key, value)
			}
		}
		return nil
	}))
}

func request(channel, user string) router.Request {
	return router.Request{Server: 1, Channel: router.Channel(channel), User: router.User(user), Manager: user == "gm"}
}

func (tb *table) send(channel, user, line string, file []byte) reply.Reply {
	r := request(channel, user)
	var err error
	r.Command, r.Options, err = console.Parse(line)
	must(tb.t, err)
	r.Fetch = func(int) ([]byte, error) { return file, nil }
	return tb.bot.Handle(r)
}

func (tb *table) do(channel, user, line string) reply.Reply { return tb.send(channel, user, line, nil) }

func (tb *table) press(channel, user, id string, picked ...string) reply.Reply {
	r := request(channel, user)
	r.Button, r.Picked = id, picked
	return tb.bot.Handle(r)
}

// read returns the text of a reply, and of all its later pages.
func (tb *table) read(channel, user string, answer reply.Reply) string {
	if next := button(answer, "Next page"); next != "" {
		return words(answer) + tb.read(channel, user, tb.press(channel, user, next))
	}
	return words(answer)
}

func (tb *table) shown(channel, user, line string) string {
	return tb.read(channel, user, tb.do(channel, user, line))
}

func button(answer reply.Reply, label string) string {
	for _, m := range answer.Messages {
		for _, b := range m.Buttons() {
			if b.Label == label {
				return b.ID
			}
		}
	}
	return ""
}

func refused(answer reply.Reply) bool {
	return len(answer.Messages) == 1 && answer.Messages[0].Tone == reply.Refused
}

func words(answer reply.Reply) string {
	var all strings.Builder
	for _, m := range answer.Messages {
		lines := []markup.Text{m.Title, m.Body}
		for _, block := range m.Blocks {
			lines = append(lines, block.Text)
		}
		all.WriteString(markup.Lines(lines...).Render(markup.Plain) + "\n")
	}
	return all.String()
}

// expect checks for each phrase, or for the absence of one that begins with !.
func expect(t testing.TB, got string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if bare, forbidden := strings.CutPrefix(phrase, "!"); strings.Contains(got, bare) == forbidden {
			t.Errorf("wanted %q of:\n%s", phrase, got)
		}
	}
}
