package playtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"psibot/internal/campaign"
	"psibot/internal/commands"
	"psibot/internal/console"
	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
	"psibot/internal/store"
	"psibot/internal/text"
)

// A table is the terminal table, with a view behind the screen.
type table struct {
	*console.Table
	t       testing.TB
	bot     commands.Bot
	dice    *countedDice
	shown   bytes.Buffer
	user    string
	screens []screen
	now     time.Time // the real world's, which stands still until a test moves it
}

// countedDice are the dice that no line has queued.
type countedDice struct {
	dice.Roller
	thrown int
}

func (d *countedDice) Roll(sides int) int {
	d.thrown++
	return d.Roller.Roll(sides)
}

// faultLog fails the test, since the bot logs nothing but faults.
type faultLog struct{ testing.TB }

func (l faultLog) Write(line []byte) (int, error) {
	l.Errorf("the bot logged: %s", line)
	return len(line), nil
}

func newTable(t testing.TB) *table {
	db, err := store.OpenScratch()
	if err != nil {
		t.Fatalf("%v", err)
	}
	return seat(t, db)
}

func seat(t testing.TB, db *store.Store) *table {
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Errorf("%v", err)
		}
	})
	tb := &table{t: t, dice: &countedDice{Roller: dice.Seeded(1)}, user: "gm", now: time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)}
	tb.bot = commands.Bot{Store: db, Dice: tb.dice, Log: slog.New(slog.NewTextHandler(faultLog{t}, nil))}
	tb.bot.Now = func() time.Time { return tb.now }
	tb.Table = console.New(tb.bot, &tb.shown)
	return tb
}

// withFolder is newTable for a game that saves or loads files.
func withFolder(t *testing.T) *table {
	tb := newTable(t)
	tb.Folder = t.TempDir()
	return tb
}

func (tb *table) reseed(seed uint64) { tb.dice.Roller = dice.Seeded(seed) }

// do plays a line, which may be refused.
func (tb *table) do(line string) (answer reply.Reply) {
	if user, ok := strings.CutPrefix(line, "as "); ok {
		tb.user = user
	}
	tb.shown.Reset()
	if written, ok := strings.CutPrefix(line, "tap "); ok {
		answer = tb.tap(written)
	} else {
		answer = tb.Do(line)
	}
	tb.display(answer)
	return answer
}

// must plays lines that must not be refused, and returns the last reply.
func (tb *table) must(lines ...string) (answer reply.Reply) {
	tb.t.Helper()
	for _, script := range lines {
		for line := range strings.Lines(script) {
			answer = tb.do(strings.TrimSpace(line))
			if refused(answer) {
				tb.t.Fatalf("%s\nwas refused: %s", line, words(answer.Messages))
			}
		}
	}
	return answer
}

// as plays one line as someone else.
func (tb *table) as(user, line string) reply.Reply {
	defer tb.do("as " + tb.user)
	tb.do("as " + user)
	return tb.do(line)
}

func refused(answer reply.Reply) bool {
	return len(answer.Messages) == 1 && answer.Messages[0].Tone == reply.Refused
}

func audience(answer reply.Reply, private bool) []reply.Message {
	return slices.DeleteFunc(slices.Clone(answer.Messages), func(m reply.Message) bool { return m.Private != private })
}

// words is all that can be read on some messages, with buttons as [Label].
func words(messages []reply.Message) string {
	var lines []string
	for _, m := range messages {
		for _, ping := range m.Pings {
			lines = append(lines, "ping @"+ping)
		}
		lines = append(lines, m.Title.Render(markup.Plain), m.Body.Render(markup.Plain))
		for _, block := range m.Blocks {
			lines = append(lines, block.Text.Render(markup.Plain))
			for _, button := range block.Buttons {
				lines = append(lines, "["+button.Label+"]")
			}
		}
		for _, menu := range m.Menus {
			lines = append(lines,
				"["+strings.Join(text.Names(menu.Entries, func(e reply.Entry) string { return e.Label }), "] [")+"]")
		}
		for _, button := range slices.Concat(m.Rows...) {
			lines = append(lines, "["+button.Label+"]")
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

// expect checks for each phrase, or for the absence of one that begins with !.
func expect(t testing.TB, where, got string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if bare, forbidden := strings.CutPrefix(phrase, "!"); says(got, bare) == forbidden {
			t.Errorf("%s: wanted %q of:\n%s", where, phrase, got)
		}
	}
}

// says does not let "Fatigue 1" pass for "Fatigue 10".
func says(text, phrase string) bool {
	digit := func(s string, i int) bool { return i >= 0 && i < len(s) && s[i] >= '0' && s[i] <= '9' }
	for from := 0; ; from++ {
		at := strings.Index(text[from:], phrase)
		if at < 0 {
			return false
		}
		from += at
		if (!digit(phrase, 0) || !digit(text, from-1)) && (!digit(phrase, len(phrase)-1) || !digit(text, from+len(phrase))) {
			return true
		}
	}
}

func (tb *table) sheet(name string) string {
	return words(tb.as("gm", `/character show name:"`+name+`"`).Messages)
}

const tableServer = 1

// ledger reads the campaign in general.
func (tb *table) ledger(read func(*campaign.Ledger)) {
	tb.view(func(tx *store.Tx) {
		server := campaign.OpenServer(tx, tb.now)
		read(server.Open(server.At("general")))
	})
}

// exported is the whole of the campaign in general, as a file.
func (tb *table) exported() string {
	var file strings.Builder
	tb.ledger(func(l *campaign.Ledger) {
		if err := l.Export(&file); err != nil {
			tb.t.Fatalf("%v", err)
		}
	})
	return file.String()
}

// An archive is an exported campaign, taken apart as far as the tests need.
type archive struct {
	Counters   campaign.Counters `json:"counters"`
	Version    int               `json:"version"`
	Characters []*rules.Sheet    `json:"characters"`
	Turns      []*rules.Order    `json:"turns"`
	Prompts    []*rules.Prompt   `json:"prompts"`
	Log        []json.RawMessage `json:"log"`
	whole      map[string]json.RawMessage
}

func (tb *table) archive() *archive {
	file, a := []byte(tb.exported()), new(archive)
	if err := errors.Join(json.Unmarshal(file, a), json.Unmarshal(file, &a.whole)); err != nil {
		tb.t.Fatalf("%v", err)
	}
	return a
}

// String puts the file together again, with any changes.
func (a *archive) String() string {
	_ = json.Unmarshal([]byte(asJSON(a)), &a.whole) // it has just been marshalled
	maps.DeleteFunc(a.whole, func(_ string, field json.RawMessage) bool { return string(field) == "null" })
	return asJSON(a.whole)
}

// log is the whole of it, newest first.
func (tb *table) log() (entries []*campaign.Entry) {
	tb.ledger(func(l *campaign.Ledger) { entries = slices.Collect(l.Log(campaign.Number{}, nil)) })
	return entries
}

func (tb *table) characters() (all []*rules.Sheet) {
	tb.ledger(func(l *campaign.Ledger) {
		for _, id := range l.Everyone() {
			all = append(all, l.Sheet(id))
		}
	})
	return all
}

func (tb *table) character(name string) *rules.Sheet {
	sheets := tb.characters()
	return sheets[slices.IndexFunc(sheets, func(s *rules.Sheet) bool { return s.Name == name })]
}

// stored is every byte that the server keeps.
func (tb *table) stored() string {
	var all strings.Builder
	tb.view(func(tx *store.Tx) {
		for key, value := range tx.Scan("", "") {
			all.Write(key)
			all.Write(value)
		}
	})
	return all.String()
}

func (tb *table) view(read func(*store.Tx)) {
	if err := tb.bot.Store.View(tableServer, func(tx *store.Tx) error {
		read(tx)
		return nil
	}); err != nil {
		tb.t.Fatalf("%v", err)
	}
}

func asJSON[T any](value T) string {
	data, _ := json.MarshalIndent(value, "", " ") // the game's types all marshal
	return string(data)
}
