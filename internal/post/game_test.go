package post_test

import (
	"context"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"psibot/internal/commands"
	"psibot/internal/console"
	"psibot/internal/markup"
	"psibot/internal/post"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules/dice"
	"psibot/internal/store"
)

const day = 24 * time.Hour

// A game is a bot with a pace of one day, on a clock that only the test moves.
type game struct {
	t     testing.TB
	path  string // of its file, if it is kept in one
	bot   commands.Bot
	dice  *dice.Queue
	now   time.Time
	place router.Channel

	carry   func(post.Letter) post.Outcome // if nil, every letter is sent
	tries   int
	letters []post.Letter // each once, as Discord would keep them by their nonces
	read    int
}

type faultLog struct{ testing.TB }

func (l faultLog) Write(line []byte) (int, error) {
	l.Errorf("the bot logged: %s", line)
	return len(line), nil
}

func newGame(t testing.TB) *game { return seat(t, "") }

func newGameOnDisk(t testing.TB) *game { return seat(t, filepath.Join(t.TempDir(), "psibot.db")) }

func seat(t testing.TB, path string) *game {
	g := &game{t: t, path: path, dice: &dice.Queue{Then: dice.Seeded(1)}, now: time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC),
		place: "general"}
	g.bot = commands.Bot{Dice: g.dice, Log: slog.New(slog.NewTextHandler(faultLog{t}, nil)), Now: func() time.Time {
		return g.now
	}}
	g.open()
	t.Cleanup(func() { g.check(g.bot.Store.Close()) })
	g.do("ann",
		`/character create name:Tam system:spirit scores:"10 10 10 15 15 15" level:6 hp:20 powers:"Disable, Divine, Subtlety"`)
	g.do("bob", `/character create name:Orm system:spirit scores:"10 10 10 12 15 9" level:3 hp:9 powers:"Mind Sense, Search"`)
	g.do("gm", "/campaign settings pace:24h")
	return g
}

func (g *game) check(err error) {
	if g.t.Helper(); err != nil {
		g.t.Fatal(err)
	}
}

func (g *game) open() {
	var err error
	if g.path == "" {
		g.bot.Store, err = store.OpenScratch()
	} else {
		g.bot.Store, err = store.Open(g.path, store.Options{})
	}
	g.check(err)
}

func (g *game) restart() {
	g.check(g.bot.Store.Close())
	g.open()
}

func (g *game) request(user router.User) router.Request {
	return router.Request{Server: 1, Channel: "general", Place: g.place, CanPost: true, User: user, Manager: user == "gm"}
}

// do plays a command that must not be refused.
func (g *game) do(user router.User, line string) []reply.Message {
	g.t.Helper()
	r := g.request(user)
	var err error
	r.Command, r.Options, err = console.Parse(line)
	g.check(err)
	answer := g.bot.Handle(r).Messages
	if answer[0].Tone == reply.Refused {
		g.t.Fatalf("%s: %s", line, words(answer...))
	}
	return answer
}

func (g *game) press(user router.User, label string, on ...reply.Message) []reply.Message {
	g.t.Helper()
	for _, m := range on {
		for _, button := range m.Buttons() {
			if r := g.request(user); button.Label == label {
				r.Button = button.ID
				return g.bot.Handle(r).Messages
			}
		}
	}
	g.t.Fatalf("no %s on:\n%s", label, words(on...))
	return nil
}

func (g *game) send(_ context.Context, letter post.Letter) post.Outcome {
	if g.tries++; g.carry != nil {
		if outcome := g.carry(letter); outcome.Result != post.Sent {
			return outcome
		}
	}
	if !slices.ContainsFunc(g.letters, func(old post.Letter) bool { return old.Nonce == letter.Nonce }) {
		g.letters = append(g.letters, letter)
	}
	return post.Outcome{}
}

// wait lets time pass with the bot running, and returns what it has sent since the last wait.
func (g *game) wait(d time.Duration) (sent []reply.Message) {
	for end, office := g.now.Add(d), g.bot.Office(g.send, 1); ; {
		next, err := office.Round(g.t.Context())
		if g.check(err); next.IsZero() || next.After(end) {
			g.now = end
			break
		}
		if next.After(g.now) {
			g.now = next
		}
	}
	for ; g.read < len(g.letters); g.read++ {
		m := g.letters[g.read].Message
		if to := g.letters[g.read].To; to != "" {
			m.Title = markup.F("direct to %s", to)
		}
		sent = append(sent, m)
	}
	return sent
}

func words(messages ...reply.Message) string {
	var all []markup.Text
	for _, m := range messages {
		for _, user := range m.Pings {
			all = append(all, markup.F("ping %s", user))
		}
		all = append(all, m.Title, m.Body)
		for _, block := range m.Blocks {
			all = append(all, block.Text)
		}
	}
	return markup.Lines(all...).Render(markup.Plain)
}

// expect checks that there are so many messages, with each phrase, or without one that begins with !.
func (g *game) expect(messages []reply.Message, count int, phrases ...string) []reply.Message {
	g.t.Helper()
	got := words(messages...)
	if len(messages) != count {
		g.t.Fatalf("%d messages, not %d:\n%s", len(messages), count, got)
	}
	for _, phrase := range phrases {
		if bare, forbidden := strings.CutPrefix(phrase, "!"); strings.Contains(got, bare) == forbidden {
			g.t.Fatalf("wanted %q of:\n%s", phrase, got)
		}
	}
	return messages
}

// logged counts a phrase on the first page of the GM's log.
func (g *game) logged(phrase string) int { return strings.Count(words(g.do("gm", "/log")...), phrase) }
