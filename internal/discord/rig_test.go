package discord_test

import (
	"bytes"
	"context"
	"flag"
	"log/slog"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"psibot/internal/commands"
	"psibot/internal/discord"
	"psibot/internal/discord/discordtest"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules/dice"
	"psibot/internal/store"
)

func TestMain(m *testing.M) {
	// The tests spend their time in discordgo's one-second sleep, so they all run at once.
	if err := flag.Set("test.parallel", "100"); err != nil {
		panic(err)
	}
	// That sleep outlasts them, and so does discordgo's deadlock, which they provoke.
	goleak.VerifyTestMain(m,
		goleak.IgnoreAnyFunction("github.com/bwmarrin/discordgo.(*Session).CloseWithCode"),
		goleak.IgnoreAnyFunction("github.com/bwmarrin/discordgo.(*Session).Open"),
		goleak.IgnoreAnyFunction("github.com/bwmarrin/discordgo.(*Session).listen"),
		goleak.IgnoreAnyFunction("github.com/bwmarrin/discordgo.(*Session).heartbeat"))
}

// loadedDice are safe for concurrent use, and count their throws.
type loadedDice struct {
	mu     sync.Mutex
	queue  dice.Queue
	thrown int
	before func() // called, once, ahead of the next throw
}

func (d *loadedDice) Roll(sides int) int {
	d.mu.Lock()
	before := d.before
	d.before = nil
	d.mu.Unlock()
	if before != nil {
		before()
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.thrown++
	return d.queue.Roll(sides)
}

type lockedBuffer struct {
	mu sync.Mutex
	b  bytes.Buffer
}

func (l *lockedBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.Write(p)
}

func (l *lockedBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.b.String()
}

const day = 24 * time.Hour

// A rig is the real client and a real file, against the fake Discord.
type rig struct {
	*discordtest.Server
	tb     testing.TB
	path   string
	config discord.Config
	dice   loadedDice
	log    lockedBuffer
	script func(router.Request) reply.Reply // in place of the game, if set

	store  *store.Store
	client *discord.Client
	cancel context.CancelFunc
	ended  chan error

	gm, ann, bob discordtest.User
}

func newRig(tb testing.TB) *rig {
	if t, ok := tb.(*testing.T); ok {
		t.Parallel()
	}
	r := &rig{Server: discordtest.New(tb), tb: tb, path: filepath.Join(tb.TempDir(), "psibot.db")}
	r.dice.queue.Then = dice.Seeded(1)
	r.gm, r.ann, r.bob = r.User("gm"), r.User("ann"), r.User("bob")
	api, _ := url.Parse(r.APIURL())
	r.config = discord.Config{Token: discordtest.Token, APIURL: api, Grace: 30 * day, Out: &r.log, Timing: discord.UsualTiming}
	// However busy the machine is, nothing times out unless a test asks for that.
	r.config.Timing.Defer, r.config.Timing.Respond, r.config.Timing.Deadlock = time.Minute, time.Minute, time.Minute
	r.config.Timing.Retry, r.config.Timing.Identify = 20*time.Millisecond, time.Millisecond
	tb.Cleanup(func() {
		r.stop()
		if log := r.log.String(); strings.Contains(log, discordtest.Token) || strings.Contains(log, "interaction-token") {
			tb.Errorf("a token reached the log:\n%s", log)
		}
	})
	return r
}

func started(tb testing.TB, setUp ...func(*rig)) *rig {
	r := newRig(tb)
	for _, do := range setUp {
		do(r)
	}
	r.start()
	r.awaitHealthy()
	return r
}

// scripted has the bot answer by a script.
func scripted(script func(router.Request) reply.Reply) func(*rig) {
	return func(r *rig) { r.script = script }
}

// saying has the bot give the same messages to everything.
func saying(messages ...reply.Message) func(*rig) {
	return scripted(func(router.Request) reply.Reply { return reply.Say(messages...) })
}

func conduct(change func(*discordtest.Conduct)) func(*rig) {
	return func(r *rig) { r.Set(change) }
}

// whole waits for all of a reply.
func (r *rig) whole(x *discordtest.Exchange) []discordtest.Message {
	r.tb.Helper()
	x.Message(0)
	r.await("the whole reply", r.client.Idle)
	return x.Messages()
}

func (r *rig) start() {
	var err error
	if r.store, err = store.Open(r.path, store.Options{}); err != nil {
		r.tb.Fatal(err)
	}
	log := slog.New(slog.NewTextHandler(&r.log, nil))
	r.client = discord.New(r.config, &commands.Bot{Store: r.store, Dice: &r.dice, Log: log})
	if r.script != nil {
		r.client.SetHandler(r.script)
	}
	ctx, cancel := context.WithCancel(context.Background())
	r.cancel, r.ended = cancel, make(chan error, 1)
	go func(client *discord.Client, ended chan error) {
		ended <- client.Run(ctx)
		close(ended)
	}(r.client, r.ended)
}

func (r *rig) awaitHealthy() {
	r.tb.Helper()
	r.await("the bot to connect", func() bool { return r.client.Healthy() && len(r.Shards()) > 0 })
}

func (r *rig) stop() {
	if r.store == nil {
		return
	}
	r.cancel()
	if err := <-r.ended; err != nil {
		r.tb.Errorf("the bot ended with: %v", err)
	}
	if err := r.store.Close(); err != nil {
		r.tb.Error(err)
	}
	r.store = nil
}

func (r *rig) restart() {
	r.stop()
	r.Disown("")
	r.start()
	r.awaitHealthy()
}

func (r *rig) await(what string, done func() bool) {
	r.tb.Helper()
	discordtest.Await(r.tb, what, done)
}

func (r *rig) awaitLog(line string) {
	r.tb.Helper()
	r.await("the log to say "+line, func() bool { return strings.Contains(r.log.String(), line) })
}

func (r *rig) load(sides int, faces ...int) {
	r.dice.mu.Lock()
	defer r.dice.mu.Unlock()
	if err := r.dice.queue.Push(sides, faces...); err != nil {
		r.tb.Fatal(err)
	}
}

func (r *rig) thrown() int {
	r.dice.mu.Lock()
	defer r.dice.mu.Unlock()
	return r.dice.thrown
}

func (r *rig) beforeNextThrow(do func()) {
	r.dice.mu.Lock()
	defer r.dice.mu.Unlock()
	r.dice.before = do
}

// stall holds the next throw until release is called, and closes reached when it gets there.
func (r *rig) stall() (reached chan struct{}, release func()) {
	reached, gate := make(chan struct{}), make(chan struct{})
	r.beforeNextThrow(func() {
		close(reached)
		<-gate
	})
	return reached, func() { close(gate) }
}

// says checks a message's text, without its Markdown. A phrase beginning with ! must be absent.
func (r *rig) says(m discordtest.Message, phrases ...string) discordtest.Message {
	r.tb.Helper()
	text := strings.NewReplacer("**", "", `\`, "").Replace(m.Text())
	for _, phrase := range phrases {
		if absent, forbidden := strings.CutPrefix(phrase, "!"); strings.Contains(text, absent) == forbidden {
			r.tb.Errorf("wanted %q of:\n%s", phrase, text)
		}
	}
	return m
}

func (r *rig) inPrivate(m discordtest.Message, phrases ...string) discordtest.Message {
	r.tb.Helper()
	if !m.Private {
		r.tb.Errorf("this is public:\n%s", m.Text())
	}
	return r.says(m, phrases...)
}

func (r *rig) inPublic(m discordtest.Message, phrases ...string) discordtest.Message {
	r.tb.Helper()
	if m.Private {
		r.tb.Errorf("this is private:\n%s", m.Text())
	}
	return r.says(m, phrases...)
}

func (r *rig) seatDuellists() {
	r.ann.Do(`/character create name:Ada system:cairn scores:"10 11 14" hp:4 psionic_dice:4 powers:"Mind Spike, Mind Blank"`)
	r.bob.Do(`/character create name:Bram system:cairn scores:"12 9 16" hp:5 psionic_dice:4 ` +
		`powers:"Psychic Crush, Mental Barrier"`)
}

// forceContact returns the public prompt of Cass's attempt on Dov.
func (r *rig) forceContact() discordtest.Message {
	r.ann.Do(`/character create name:Cass system:spirit scores:"10 10 10 10 10 15" hp:5 level:2 powers:Disable`)
	r.bob.Do(`/character create name:Dov system:spirit scores:"10 10 10 12 10 10" hp:5 powers:Search`)
	x := r.ann.Send("/contact target:Dov mode:Disable energy:2 note:hearing")
	r.inPrivate(x.Message(0), "Disable")
	return r.inPublic(x.Message(1), "force contact", "!Disable", "!hearing", "!Reserve")
}
