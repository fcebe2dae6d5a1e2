package playtest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"psibot/internal/reply"
	"psibot/internal/router"
)

var games = flag.Int("games", 6, "how many random games each property is tried on")

// The sheets are sturdy enough that most moves are legal, and frail enough to fall.
var party = `/homebrew power name:Zap text:"Sparks." duration:"[sum] rounds"
/character create name:Ada system:both scores:30 15 15 15 15 15 30 hp:25 level:6 psionic_dice:4 items:4 ` +
	`powers:Zap,Mind Spike,Mind Blank,Mental Barrier,` +
	allModes + `
/character edit name:Ada field:owner value:ann
/character create name:Bram system:both scores:30 15 15 15 15 15 30 hp:25 level:6 psionic_dice:4 ` +
	`powers:Zap,Mind Spike,Mind Blank,` +
	strings.Replace(allModes, "Subtlety,", "", 1) + `
/character edit name:Bram field:owner value:bob
/character create name:Cyr system:cairn scores:20 20 20 hp:6 psionic_dice:3 armor:1 powers:Zap,Mind Spike,Mental Barrier
/character edit name:Cyr field:owner value:cam
/character create name:Witch system:spirit scores:12 15 15 15 15 15 hp:25 level:8 npc:true powers:` + allModes

var players = map[string]string{"Ada": "ann", "Bram": "bob", "Cyr": "cam", "Witch": "gm"}

// In a move, {a|b} is either, WHO and WHOM are characters, and MODE is any mode.
// A move is made by WHO's player, or by the GM if it has no WHO. What follows # is not typed.
var (
	concertMoves = []string{
		"/concert form as:WHO {|energy:2|energy:7}", "/concert join as:WHO {|energy:1|energy:5}", "/concert join as:WHO",
		"/concert begin as:WHO", "/concert begin as:WHO",
		"/concert {end|leave} as:WHO", "/concert end as:WHO shares:WHOM {1|3|6}", "/rest length:short as:WHO",
		"/time advance:{5m|20m}",
	}
	playMoves = slices.Concat(concertMoves, []string{
		"/psi as:WHO power:MODE {|energy:2|energy:3} {||with:Subtlety}",
		"/psi as:WHO power:MODE target:WHOM {||energy:3} note:{north|south}",
		"/psi as:WHO power:{Bolt|Float|Impulse|Balance} target:WHOM energy:2 {||with:Subtlety}",
		"/contact as:WHO target:WHOM mode:{Disable|Coerce|Lock|Puppet|Drain|Redact|Search|Mind Sense} {||with:Program|with:Subtlety|with:Forceful|with:Program,Subtlety}",
		"/contact as:WHO target:WHOM mode:{Disable|Coerce|Drain}",
		"/contact as:WHO target:WHOM {|end:true}",
		"/psi as:WHO power:Zap dice:{1|2|3} {|target:WHOM}",
		"/attack as:WHO mode:Mind Spike dice:{1|2} target:WHOM {|defense:Mind Blank}",
		"/defend as:WHO mode:{Mental Barrier|binding|probing|accept|ask}",
		"press", "press", "press", "press",
		"/damage dice:{1|d6|2d8} target:WHOM", "/save as:WHO kind:{spells|breath|STR}",
		"/rest length:{night|day|week} {as:WHO|party:true}", "/time advance:{1m|3h|sunset|4 days}",
		"/character edit name:WHO field:{hp|items|fatigue|level|wis} value:{+1|-1|+1d4}",
		"/turn {start order:Ada,Bram,Cyr|start|next|next|next|end}", "/effect",
		"/item {add|add|drop|use} as:WHO name:{Rope|Sword (d8)|Torch (2 uses)|Mail (2 Armor, bulky)}",
		"/item give as:WHO name:{Rope|Sword} to:WHOM",
		"/strike as:WHO target:{WHOM|Witch|Rat} {||edge:enhanced}", "/aid as:WHO target:WHOM",
		"/fight foes:{Witch|Rat|Witch, Rat}", "/npc add name:Rat stats:2 HP, 4 STR, 9 DEX, 5 WIL, bite (d4)", "/npc clear",
		"/effect add name:webbed target:WHOM {|duration:2 rounds|duration:1 rest}", "/bespeak as:WHO text:{north|south}",
	})
	// Whatever a reply offers is tapped, so a new panel needs no more than its door here.
	tapMoves = append(slices.Repeat([]string{"tap WHO"}, 12), "tap", "tap", "/act as:WHO", "/act as:WHO", "/recap # WHO",
		"/help # WHO", "/character show name:WHO", "/status # WHO")
	tableMoves = slices.Concat(playMoves, tapMoves, []string{
		"/undo", "/undo entry", "/undo entry",
		"/character {forget|learn} name:WHO power:{Zap|Bolt|Publish}",
		"/campaign settings {series:pooled|modifiers:bx|modifiers:thirds|unguarded:hp-first}",
		"/character delete name:{Cyr|Witch}\npress Confirm",
	})
)

// A chooser makes up the moves of a random game.
type chooser struct {
	*rand.Rand
	actors []string
}

func (c chooser) among(actors ...string) chooser { return chooser{c.Rand, actors} }

func pickFrom[T any](c chooser, things []T) T { return things[c.IntN(len(things))] }

var alternatives = regexp.MustCompile(`\{[^}]*\}`)

// move returns a user and what they type. What there is to press, end or undo is read off the table.
func (c chooser) move(tb *table, moves []string) (user, line string) {
	line = alternatives.ReplaceAllStringFunc(pickFrom(c, moves), func(some string) string {
		return pickFrom(c, strings.Split(some[1:len(some)-1], "|"))
	})
	who, user := pickFrom(c, c.actors), "gm"
	if strings.Contains(strings.ReplaceAll(line, "WHOM", ""), "WHO") {
		user = players[who]
	}
	line = strings.NewReplacer("WHOM", pickFrom(c, []string{"Ada", "Bram", "Cyr", "Witch"}), "WHO", who, "MODE",
		pickFrom(c, strings.Split(allModes, ","))).Replace(line)
	tb.do("as " + user)
	switch line, _, _ = strings.Cut(line, " # "); line {
	case "tap", "tap " + who:
		return user, c.tap(tb)
	case "press":
		if waiting := tb.bot.Waiting(router.Request{Server: tableServer, Channel: "general", User: "gm",
			Manager: true}); waiting != nil {
			return user, "press " + pickFrom(c, waiting).Label
		}
		return user, "/status"
	case "/effect":
		line = pickFrom(c, []string{"/effect end effect:", "/effect trigger effect:"})
	case "/undo entry":
		line += ":"
	default:
		return user, line
	}
	return user, line + `"` + pickFrom(c, append(tb.suggestions(line), "none")) + `"`
}

// eachGame tries a property on seeded games, and prints the moves of one that fails.
func eachGame(t *testing.T, property func(t *testing.T, c chooser, seed uint64)) {
	t.Parallel()
	someGames(t, *games, 0, property)
}

// someGames is eachGame for a number of games, from a series of their own.
func someGames(t *testing.T, count int, series uint32, property func(t *testing.T, c chooser, seed uint64)) {
	for seed := range uint64(count) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			property(t, chooser{rand.New(rand.NewPCG(seed, uint64(series))), []string{"Ada", "Bram", "Cyr", "Witch"}}, seed)
		})
	}
}

func seatParty(t *testing.T, seed uint64) *table {
	tb := withFolder(t)
	tb.must(party)
	tb.reseed(seed)
	return tb
}

// play makes a move on every table, and stops a game that has already failed.
func play(t *testing.T, user, lines string, tables ...*table) (replies []reply.Reply) {
	if t.Failed() {
		t.FailNow()
	}
	t.Logf("%s> %.200s", user, strings.ReplaceAll(lines, "\n", "; "))
	replies = make([]reply.Reply, len(tables))
	for i, tb := range tables {
		tb.now = tb.now.Add(time.Minute)
		for line := range strings.Lines(lines) {
			replies[i] = tb.as(user, strings.TrimSpace(line))
		}
	}
	return replies
}
