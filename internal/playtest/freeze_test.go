package playtest

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"psibot/internal/campaign"
	"psibot/internal/rules"
	"psibot/internal/rules/referee"
	"psibot/internal/store"
)

var freeze = flag.Bool("freeze", false, "write the fixture of the present format, which must not be done once it is released")

// What the scripted games leave out.
var lastToFreeze = party + `
as ann
/roll dice:d6 save_as:luck
/notify direct:false
as gm
/campaign settings pace:1 day
/campaign export
/campaign import file:main.campaign.json
/character create name:Mute system:spirit scores:9 9 9 9 9 9 hp:4 npc:true
/character create name:Voice system:spirit scores:9 9 9 9 9 9 hp:4 npc:true
/character create name:Sly system:spirit scores:15 15 15 15 15 15 hp:9 level:6 powers:Search, Subtlety
/contact as:Sly mode:Search
/character create name:Dim system:spirit powers:Search, Disable, Bolt, Float, Mind Sense
as bob
/character create name:Imp system:spirit scores:15 15 15 15 15 15 hp:9 level:6 powers:Search, Subtlety
/psi power:Search target:Mute with:Subtlety
/bespeak text:Boo.
as gm
/turn start order:Ada, Bram
in crypt
/campaign create name:Side`

// commitRarities makes the two entries that only a slip, or a huge move, would.
func (tb *table) commitRarities() {
	for _, events := range [][]rules.Event{nil, slices.Repeat([]rules.Event{{Fact: rules.TurnsEnded{}}}, campaign.MostEvents+1)} {
		if err := tb.bot.Store.Update(tableServer, 0, func(tx *store.Tx) error {
			server := campaign.OpenServer(tx, tb.now)
			l := server.Open(server.At("general"))
			*l.Clock()++
			_, err := l.Commit(campaign.Head{User: "gm", ByGM: true}, events)
			return err
		}); err != nil {
			tb.t.Fatalf("%v", err)
		}
	}
}

// TestFreeze plays games, each into a server of its own, until the file holds every kind of fact.
func TestFreeze(t *testing.T) {
	if !*freeze {
		t.Skip("it runs only with -freeze")
	}
	frozen, servers := onDisk(t, filepath.Join(t.TempDir(), "psibot.db")), store.Server(0)
	missing, keys := slices.Concat(referee.Facts...), map[string]bool{}
	keep := func(tb *table, evenIfNothingIsNew bool) {
		before := len(missing)
		tb.eachCampaign(func(_ store.Server, l *campaign.Ledger) {
			for entry := range l.Log(campaign.Number{}, nil) {
				for _, event := range entry.Events {
					missing = slices.DeleteFunc(missing, func(f rules.Fact) bool {
						return reflect.TypeOf(f) == reflect.TypeOf(event.Fact)
					})
				}
			}
		})
		if len(missing) < before || evenIfNothingIsNew {
			servers++
			tb.copyTo(frozen, servers, keys)
		}
	}
	paths, _ := filepath.Glob("testdata/games/*.txt")
	for _, path := range paths {
		tb := withFolder(t)
		playGame(tb, path, readFile(t, path))
		keep(tb, true)
	}
	for _, script := range []string{lastToFreeze, typedIn(readFile(t, root+"/docs/play-by-post.md"))} {
		tb := withFolder(t)
		tb.must(script)
		tb.send("gm", true, "/homebrew import file:upload", "# Mite\n\n3 HP, 4 STR, 9 DEX, 5 WIL, bite (d4)\n")
		tb.commitRarities()
		keep(tb, true)
	}
	for seed := uint64(0); len(missing) > 0 && seed < 50; seed++ {
		tb, c := seatParty(t, seed), chooser{rand.New(rand.NewPCG(seed, 0)), []string{"Ada", "Bram", "Cyr", "Witch"}}
		for range movesInGame {
			user, lines := c.move(tb, tableMoves)
			for line := range strings.Lines(lines) {
				tb.as(user, strings.TrimSpace(line))
			}
		}
		keep(tb, false)
	}
	for _, fact := range missing {
		t.Errorf("no game told a %T", fact)
	}
	for key := range strings.FieldsSeq("H C L M R ca cb cc cd ce cf cg ch ci cj ck cl cm cn co cp cq cz") {
		if !keys[key] {
			t.Errorf("no game left a record under %s", key)
		}
	}
	writeFile(t, frozenDatabase, gzipped(readFile(t, frozen.backUp())))
	writeFile(t, frozenContents, gzipped(asJSON(frozen.contents())))
}

func typedIn(page string) (script string) {
	for _, typed := range typedLine.FindAllStringSubmatch(page, -1) {
		script += typed[1] + "\n"
	}
	return script
}

// copyTo copies the table's records and alarms to a server of another, and notes the kinds of key.
func (tb *table) copyTo(other *table, server store.Server, keys map[string]bool) {
	alarms, _, err := tb.bot.Store.Alarms(tb.now.AddDate(1, 0, 0), 100)
	if err == nil {
		err = other.bot.Store.Update(server, 0, func(copied *store.Tx) error {
			tb.view(func(tx *store.Tx) {
				for key, value := range tx.Scan("", "") {
					copied.Put(string(key), slices.Clone(value))
					if keys[string(key[:1])] = true; key[0] == 'c' { // a campaign's id, in four bytes, comes first
						keys["c"+string(key[5])] = true
					}
				}
			})
			for _, alarm := range alarms {
				copied.SetAlarm(alarm.Key, alarm.At)
			}
			return nil
		})
	}
	if err != nil {
		tb.t.Fatalf("%v", err)
	}
}
