package playtest

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"psibot/internal/campaign"
	"psibot/internal/console"
	"psibot/internal/router"
	"psibot/internal/store"
)

// onDisk is a table whose game is in a file.
func onDisk(t testing.TB, path string) *table {
	db, err := store.Open(path, store.Options{})
	if err != nil {
		t.Fatal(err)
	}
	tb := seat(t, db)
	tb.Folder = t.TempDir()
	return tb
}

func (tb *table) backUp() (path string) {
	path = filepath.Join(tb.t.TempDir(), "copy.db")
	if err := tb.bot.Store.Backup(tb.t.Context(), path, nil); err != nil {
		tb.t.Fatalf("%v", err)
	}
	return path
}

// The same moves made again use the same ids, so every button would fit if it were not known for stale.
func TestButtonsFromBeforeARestoreAreStaleUnlessTheBackupHadThem(t *testing.T) {
	t.Parallel()
	const evening = `/character create name:Typo system:cairn
		/character delete name:Typo
		/character create name:Spy system:cairn npc:true
		/character delete name:Spy
		/contact as:Ada target:Witch
		/concert form as:Bram
		/turn start order:Ada, Bram
		/campaign create name:Side
		/campaign delete`
	lost := onDisk(t, filepath.Join(t.TempDir(), "psibot.db"))
	lost.must(party, "/contact as:Ada target:Bram")
	kept, restored := lost.offered("Accept"), onDisk(t, lost.backUp())
	lost.screens, lost.now, restored.now = nil, lost.now.Add(time.Minute), lost.now.Add(time.Hour)
	lost.must(evening)
	for line := range strings.Lines(evening) {
		stored := restored.stored()
		for _, s := range lost.screens {
			for _, old := range s.taps {
				if restored.do(old.String()); restored.stored() != stored {
					t.Fatalf("%s worked before %s", old, line)
				}
			}
		}
		restored.must(line)
	}
	expect(t, "the last Confirm", words(restored.do(lost.offered("Confirm").String()).Messages), "stale")
	restored.must("/campaign bind name:Main", kept.String())
}

// send plays a command for a user whom the terminal cannot seat.
func (tb *table) send(user router.User, manager bool, line string, file string) string {
	r := tb.blank()
	r.User, r.Manager, r.Fetch = user, manager, func(int) ([]byte, error) { return []byte(file), nil }
	r.Command, r.Options, _ = console.Parse(line)
	answer := tb.bot.Handle(r)
	tb.display(answer)
	return words(answer.Messages)
}

func TestAManagerCanRescueACampaignButOnlyInPublic(t *testing.T) {
	tb := newTable(t)
	tb.must("in crypt", "/campaign create name:Crypt", "/character create name:Spy system:cairn npc:true",
		"/campaign gm user:gone", "/campaign gm user:gm remove:true", "in general")
	expect(t, "a player", words(tb.as("ann", "/campaign bind name:Crypt").Messages), "Only the GM of Crypt")
	expect(t, "binding", words(audience(tb.must("/campaign bind name:Crypt"), false)), "@gm has brought Crypt", "run by @gone")
	expect(t, "before they are its GM", words(tb.must("/character list").Messages), "!Spy")
	expect(t, "naming", words(audience(tb.must("/campaign gm user:gm"), false)), "run by @gone and @gm")
	expect(t, "after", words(tb.must("/character list").Messages), "Spy")
}

func TestATerminalGameOnDiscordSaysWhoNeedsAPlayer(t *testing.T) {
	terminal, discord := newTable(t), newTable(t)
	terminal.must(party, "/character edit name:Cyr field:owner value:1002")
	discord.send("1001", true, "/campaign import file:game.json", terminal.exported())
	r := discord.blank()
	r.User, r.Button = "1001", discord.offered("Confirm").ID
	expect(t, "the import", words(audience(discord.bot.Handle(r), true)), "need a player", "Ada, who was ann's",
		"Bram", "!Cyr", "!Witch")
	expect(t, "the list", discord.send("1001", true, "/character list", ""), "Ada · needs a player", "@1002")
}

func TestNoTraceOfAnErasedUserIsInABackupOrACompactedFile(t *testing.T) {
	t.Parallel()
	tb := onDisk(t, filepath.Join(t.TempDir(), "psibot.db"))
	tb.must(party, `/campaign gm user:gm
		/campaign gm user:zenobia
		as zenobia
		/time advance:1m
		/roll dice:d6 # Quibble save_as:Quickdraw visibility:gm
		/character create name:Quenby system:both scores:9 15 15 15 15 15 9 hp:9 level:9
		/character learn power:Disable, Consult, Mind Sense, Project, Zap
		/character edit field:notes value:Quaint
		/item add name:Quarterstaff (d6)
		/strike target:Witch
		dice d20 20
		/psi power:Disable target:Cyr note:Quoted
		/bespeak as:Quenby text:Quietly
		/psi power:Consult note:Quandary
		/contact target:Bram mode:Disable note:Quiver
		/damage dice:1 # Quagmire target:Ada
		/turn start order:Quenby, Ada
		/character edit field:name value:Quentin
		/character create name:Quillon system:cairn
		/character delete name:Quillon
		press Confirm
		/campaign export
		/campaign import file:main.campaign.json`)
	traces := strings.Fields("zenobia Quibble Quickdraw Quenby Quaint Quarterstaff Quoted Quietly Quandary Quiver Quagmire Quentin Quillon")
	search := func(path string, want bool) {
		file := strings.ToLower(readFile(t, path))
		for _, trace := range traces {
			if at := strings.Index(file, strings.ToLower(trace)); at >= 0 != want {
				t.Errorf("%s is in the file: %v, near %q", trace, !want, file[max(at-30, 0):at+40])
			}
		}
	}
	search(tb.backUp(), true)
	tb.must("/privacy erase", "press Confirm")
	search(tb.backUp(), false)

	path := tb.backUp()
	reopened := onDisk(t, path)
	reopened.must("as zenobia", "/character create name:Quenby system:cairn", "/privacy erase", "press Confirm")
	if err := errors.Join(reopened.bot.Store.Close(), store.Compact(path, nil)); err != nil {
		t.Fatal(err)
	}
	search(path, false)
}

func TestWhateverCommandsBuildExportsAndImportsAsItCame(t *testing.T) {
	t.Parallel()
	tb := withFolder(t)
	tb.must("/character create name:Rat system:cairn npc:true count:200")
	for i := range 30 {
		mark := fmt.Sprintf("/effect add name:mark %d duration:3 hours target:", i)
		tb.must(mark+"Rat 1-100", mark+"Rat 101-200", "/roll dice:1000d6 visibility:gm")
	}
	comesBack := func(file string) {
		other := withFolder(t)
		expect(t, "the question", other.load("/campaign import", file), "200 characters")
		if other.must("press Confirm"); other.exported() != tb.exported() {
			t.Error("the file came back changed")
		}
	}
	comesBack(tb.exported())
	tb.must("/time advance:1 day") // 6,000 effects end, which is more than an entry keeps
	if events := len(tb.newest().Events); events != campaign.MostEvents+1 {
		t.Errorf("the skip kept %d events", events)
	}
	comesBack(gzipped(tb.exported()))
}

func gzipped(content string) string {
	var packed strings.Builder
	zip := gzip.NewWriter(&packed)
	_, _ = io.WriteString(zip, content) // memory takes any write
	_ = zip.Close()
	return packed.String()
}
