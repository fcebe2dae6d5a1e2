package discord_test

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"psibot/internal/commands"
	"psibot/internal/console"
	"psibot/internal/discord/discordtest"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules/dice"
	"psibot/internal/store"
)

// A front is a way of playing. Each call returns once the first message is there, and settle waits for any more.
type front interface {
	do(line string)
	complete(line, option string)
	settle()
	newRound()
}

// BenchmarkCommands times each command and each autocomplete, one at a time, with
// every change synced, and reports the median. The campaign is new; or has 1,000
// characters and a full log; or is new in a file of 10,000 servers.
func BenchmarkCommands(b *testing.B) {
	for _, size := range []string{"new", "large", "crowded"} {
		b.Run("size="+size, func(b *testing.B) {
			r := started(b)
			r.dice.queue.Then = noCertainSave{}
			stage := stage{b, commands.Bot{Store: r.store, Dice: noCertainSave{}, Log: slog.Default()}, b.TempDir()}
			if size == "crowded" {
				stage.inParallel(10_000, func(i int) { stage.seat(store.Server(i+1) << 48) })
			}
			guild, _ := strconv.ParseUint(discordtest.ID(r.gm.Guild), 10, 64)
			table := console.New(stage.bot, io.Discard)
			table.Folder = stage.folder
			b.Run("via=discord", func(b *testing.B) {
				stage.run(b, size, store.Server(guild), &viaDiscord{rig: r, folder: stage.folder})
			})
			b.Run("via=terminal", func(b *testing.B) { stage.run(b, size, 1, viaTerminal{table, b}) })
		})
	}
}

// noCertainSave are fair dice but for a d20's 1, so that a round can count on a save failing.
type noCertainSave struct{ dice.Fair }

func (d noCertainSave) Roll(sides int) int {
	if sides == 20 {
		return max(d.Fair.Roll(sides), 2)
	}
	return d.Fair.Roll(sides)
}

type stage struct {
	b      *testing.B
	bot    commands.Bot
	folder string
}

func (s stage) play(server store.Server, line string) reply.Message {
	r := router.Request{Server: server, Channel: "set-up", User: "gm", Manager: true}
	r.Command, r.Options, _ = console.Parse(line)
	m := s.bot.Handle(r).Messages[0]
	if m.Tone == reply.Refused {
		s.b.Errorf("%s: %s", line, m.Body)
	}
	return m
}

func (s stage) inParallel(count int, do func(int)) {
	var group errgroup.Group
	group.SetLimit(64)
	for i := range count {
		group.Go(func() error {
			do(i)
			return nil
		})
	}
	_ = group.Wait() // none fails
}

func (s stage) seat(server store.Server) {
	s.play(server, "/homebrew power name:Zap text:Sparks.")
	for _, name := range []string{"Ada", "Bram", "Cato"} {
		s.play(server, "/character create name:"+name+" system:both scores:15 15 15 15 15 15 15 hp:30 level:6 psionic_dice:4 "+
			"powers:Mind Spike, Mind Blank, Bolt, Radiance, Disable, Drain, Search, Balance, Mind Sense")
	}
}

func (s stage) set(size string, server store.Server) {
	if err := s.bot.Store.Update(server, 0, func(tx *store.Tx) error {
		tx.Clear("")
		return nil
	}); err != nil {
		s.b.Fatal(err)
	}
	s.seat(server)
	if size == "large" {
		for _, kind := range []string{"Cultist", "Guard", "Rat", "Wolf", "Zealot"} {
			s.play(server, "/character create name:"+kind+" system:cairn npc:true count:198 hp:99")
		}
		s.inParallel(5000, func(i int) { s.play(server, fmt.Sprint("/damage dice:1 target:Guard ", i%198+1)) })
	}
	sheet, _ := os.ReadFile("../toolfile/testdata/kettlewright.json")
	homebrew, _ := os.ReadFile("../../examples/homebrew.toml")
	export := s.play(server, "/campaign export").File.Data
	for name, data := range map[string][]byte{"sheet.json": sheet, "homebrew.toml": homebrew, "main.campaign.json": export} {
		if err := os.WriteFile(filepath.Join(s.folder, name), data, 0o600); err != nil {
			s.b.Fatal(err)
		}
	}
}

func (s stage) run(b *testing.B, size string, server store.Server, via front) {
	s.set(size, server)
	completed := map[string]bool{}
	for _, round := range rounds {
		line := timedLine(round)
		b.Run(benchName(line), func(b *testing.B) {
			if size != "large" {
				s.set(size, server)
			}
			before, after, _ := strings.Cut(round, "> "+line)
			median(b, func() { via.newRound(); doAll(via, before) }, func() { via.do(line) }, func() { doAll(via, after) })
		})
		name, _, _ := console.Parse(line)
		if command := commands.Find(name); command != nil && !completed[name] {
			completed[name] = true
			for _, option := range command.Options {
				if option.Suggests() {
					b.Run(benchName("complete "+name+" "+option.Name), func(b *testing.B) {
						median(b, via.newRound, func() { via.complete(line, option.Name) }, func() {})
					})
				}
			}
		}
	}
}

func benchName(line string) string {
	words := strings.Fields(strings.TrimPrefix(line, "/"))
	if i := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, ":") }); i >= 0 {
		words = words[:i]
	}
	return strings.Join(words, "-")
}

func doAll(via front, lines string) {
	via.settle()
	for line := range strings.SplitSeq(lines, "|") {
		if line = strings.TrimSpace(line); line != "" {
			via.do(line)
			via.settle()
		}
	}
}

func median(b *testing.B, before, timed, after func()) {
	var times []time.Duration
	for b.Loop() {
		before()
		began := time.Now()
		timed()
		times = append(times, time.Since(began))
		after()
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2]), "ns/op")
}

type viaTerminal struct {
	*console.Table
	b *testing.B
}

func (viaTerminal) newRound() {}
func (viaTerminal) settle()   {}

func (v viaTerminal) do(line string) {
	for _, m := range v.Do(line).Messages {
		if m.Tone == reply.Refused {
			v.b.Errorf("%s: %s", line, m.Body)
		} else if m.File != nil { // or each export would have to look further for a free name
			_ = os.Remove(filepath.Join(v.Folder, "2-"+m.File.Name))
		}
	}
}

func (v viaTerminal) complete(line, option string) {
	line, _, _ = strings.Cut(line, " "+option+":")
	v.Complete(line + " " + option + ":")
}

type viaDiscord struct {
	*rig
	folder string
	round  int
	sent   *discordtest.Exchange
	last   []discordtest.Message
}

func (v *viaDiscord) newRound() { v.round++ }

// user is one of many managers, since one alone may send only ten commands a second.
func (v *viaDiscord) user() discordtest.User {
	u := v.User(fmt.Sprint("gm", v.round))
	u.Manager = true
	return u
}

func (v *viaDiscord) do(line string) {
	u := v.user()
	if _, name, ok := strings.Cut(line, "file:"); ok {
		u.File, _ = os.ReadFile(filepath.Join(v.folder, strings.Fields(name)[0]))
	}
	var x *discordtest.Exchange
	switch verb, rest, _ := strings.Cut(line, " "); verb {
	case "press":
		has := func(m discordtest.Message) bool { return slices.Contains(m.Labels(), rest) }
		x = u.Press(v.last[max(slices.IndexFunc(v.last, has), 0)], rest)
	case "fill":
		x = u.Fill(v.last[0], rest)
	default:
		x = u.Send(line)
	}
	if x.Message(0).IsRefusal() {
		v.tb.Errorf("%s: %s", line, x.Message(0).Text())
	}
	v.sent = x
}

func (v *viaDiscord) settle() {
	if v.sent != nil {
		v.last = v.whole(v.sent)
		v.sent.Forget()
	}
	v.sent = nil
}

func (v *viaDiscord) complete(line, option string) {
	name, options, _ := console.Parse(line)
	options[option] = ""
	v.user().Command(name, options, option).Deliver().Message(0)
}
