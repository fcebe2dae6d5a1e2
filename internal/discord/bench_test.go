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

// In each round the line after > is timed. The others prepare for it, or put things back.
var rounds = []string{
	"> /attack as:Ada mode:Mind Spike dice:1 target:Bram defense:Mind Blank | /undo",
	"> /psi as:Ada power:Bolt target:Bram | /undo",
	"> /contact as:Ada target:Bram mode:Disable | /undo",
	"/contact as:Ada target:Bram mode:Disable | > press Probing | /undo | /undo",
	"> /defend as:Ada mode:Mind Blank | /undo",
	"> /damage dice:d6 target:Bram | /undo",
	"> /save as:Ada kind:spells",
	"> /rest length:night party:true | /undo",
	"> /time advance:1 year | /undo",
	"> /roll dice:4d6kh3+2",
	"> /status", "> /log", "> /log character:Bram", "> /help", "> /rules topic:Backlash",
	"/time advance:1m | > /undo",
	"> /odds psi dice:4", "> /odds attack mode:Mind Spike dice:2", "> /odds contact bonus:3", "> /odds roll dice:100d20",
	"> /character create name:New system:both npc:true | /undo",
	"> /character show name:Ada", "> /character list", "> /character use name:Ada", "> /character export name:Ada",
	"> /character edit name:Ada field:hp value:-1 | /undo",
	"> /character learn name:Ada power:Publish | /undo",
	"> /character forget name:Ada power:Bolt | /undo",
	"> /character import file:sheet.json npc:true | /undo",
	"> /character delete name:Ada", "/character delete name:Ada | > press Confirm | /undo",
	"> /concert form as:Ada | /undo",
	"/concert form as:Ada | > /concert join as:Bram | /undo | /undo",
	"/concert form as:Ada | /concert join as:Bram | > /concert begin as:Ada | /undo | /undo | /undo",
	"/concert form as:Ada | > /concert leave as:Ada",
	"/concert form as:Ada | > /concert end as:Ada",
	"/psi as:Ada power:Radiance | > /effect end effect:Radiance on Ada | /undo | /undo",
	"/psi as:Ada power:Radiance | > /effect trigger effect:Radiance on Ada | /undo | /undo",
	"> /turn start order:Ada, Bram | /undo",
	"/turn start order:Ada | > /turn add names:Bram | /turn end",
	"/turn start order:Ada, Bram | > /turn next | /turn end",
	"/turn start order:Ada, Bram | > /turn end",
	"> /homebrew power name:Hum text:A hum. | /undo", "> /homebrew backlash sum:9 text:Moths. | /undo",
	"> /homebrew import file:homebrew.toml | /undo", "> /homebrew export", "> /homebrew remove name:Zap",
	"> /campaign list", "> /campaign gm", "> /campaign settings series:pooled | /undo", "> /campaign delete",
	"> /campaign create name:Side | /campaign delete | press Confirm",
	"/campaign create name:Side | > /campaign bind name:Main | /campaign bind name:Side | /campaign delete | press Confirm",
	"> /campaign export", "> /campaign import file:main.campaign.json | press Cancel",
	"> /privacy export", "> /privacy erase",
	"> /item add as:Ada name:Rope | /undo",
	"/item add as:Ada name:Rope | > /item drop as:Ada name:Rope",
	"/item add as:Ada name:Rope | > /item give as:Ada name:Rope to:Bram | /undo | /undo",
	"/item add as:Ada name:Torch (3 uses) | > /item use as:Ada name:Torch | /undo | /undo",
	"> /effect add name:webbed target:Bram | /undo",
	"> /npc add name:Tantrum count:3 | /undo",
	"/npc add name:Thug stats:4 HP, 1 STR, 9 DEX, 9 WIL | /character edit name:Thug field:str value:0 | > /npc clear | /undo | /undo",
	"> /reaction", "> /duel system:cairn", "> /duel system:spirit", "> /act as:Ada",
	"> /recap", "/character create name:Mine system:cairn | > /away length:3 days | /character delete name:Mine | press Confirm",
 "> /notify direct:false",
	"> /bespeak text:Run. target:Bram | /undo",
	"> /strike as:Ada target:Bram | /undo",
	"/npc add name:Tantrum | > /fight foes:Tantrum party:Ada | /undo | /undo",
	"/character create name:Cyr system:cairn scores:99 9 9 hp:1 | /damage dice:99 target:Cyr | > /aid as:Ada target:Cyr | /undo | /undo | /undo",
	"/turn start order:Ada, Bram | > /turn remove names:Bram | /turn end",
}

func timedLine(round string) string {
	_, line, _ := strings.Cut(round, "> ")
	line, _, _ = strings.Cut(line, " | ")
	return line
}

func TestEveryCommandIsBenchmarked(t *testing.T) {
	for _, command := range commands.All() {
		timesIt := func(round string) bool { return strings.HasPrefix(timedLine(round), "/"+command.Name) }
		if !slices.ContainsFunc(rounds, timesIt) {
			t.Errorf("/%s has no round", command.Name)
		}
	}
}

// A front is a way of playing. Each call returns once the whole reply is there.
type front interface {
	do(line string)
	complete(line, option string)
	newRound()
}

// BenchmarkCommands times each command and each autocomplete, one at a time, with
// every change synced, and reports the median. The campaign is new; or has 500
// characters and a full log; or is new in a file of 10,000 servers.
func BenchmarkCommands(b *testing.B) {
	for _, size := range []string{"new", "large", "crowded"} {
		b.Run("size="+size, func(b *testing.B) {
			r := started(b)
			r.dice.queue.Then = dice.Fair{}
			stage := stage{b, commands.Bot{Store: r.store, Dice: dice.Fair{}, Log: slog.Default()}, b.TempDir()}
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
	for _, name := range []string{"Ada", "Bram"} {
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
		for _, kind := range []string{"Acolyte", "Guard", "Wolf"} {
			s.play(server, "/character create name:"+kind+" system:cairn npc:true count:166 hp:99")
		}
		s.inParallel(5000, func(i int) { s.play(server, fmt.Sprint("/damage dice:1 target:Guard ", i%166+1)) })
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
	for line := range strings.SplitSeq(lines, "|") {
		if line = strings.TrimSpace(line); line != "" {
			via.do(line)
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

func (v viaTerminal) do(line string) {
	if m := v.Do(line).Messages[0]; m.Tone == reply.Refused {
		v.b.Errorf("%s: %s", line, m.Body)
	} else if m.File != nil { // or each export would have to look further for a free name
		_ = os.Remove(filepath.Join(v.Folder, "2-"+m.File.Name))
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
	last   discordtest.Message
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
	if label, ok := strings.CutPrefix(line, "press "); ok {
		x = u.Press(v.last, label)
	} else {
		x = u.Send(line)
	}
	v.last = x.Message(0)
	if strings.HasPrefix(line, "/attack") || strings.HasPrefix(line, "/contact") || strings.HasPrefix(line, "/defend") {
		v.last = x.Message(1)
	}
	if v.last.IsRefusal() {
		v.tb.Errorf("%s: %s", line, v.last.Text())
	}
}

func (v *viaDiscord) complete(line, option string) {
	name, options, _ := console.Parse(line)
	options[option] = ""
	v.user().Command(name, options, option).Deliver().Message(0)
}
