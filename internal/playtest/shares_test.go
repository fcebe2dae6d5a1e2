package playtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"psibot/internal/campaign"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// Bob's ways to make many moves at once. Each is more than the undo history holds.
var floods = []string{
	"/character edit name:Bram field:xp value:+1",
	"/roll dice:100d1000000 visibility:gm",
	"/contact as:Bram target:Cyr\n/contact as:Bram target:Cyr end:true",
	"/item add as:Bram name:Pebble (petty)\n/item give as:Bram name:Pebble to:Ada",
	"/contact as:Bram target:Ada\npress Withdraw",
}

// byOthers returns the numbers of the entries that are not bob's.
func byOthers(entries []*campaign.Entry) []string {
	entries = slices.DeleteFunc(entries, func(e *campaign.Entry) bool { return e.User == "bob" || e.User == "" })
	return text.Map(entries, func(e *campaign.Entry) string { return fmt.Sprint(e.Number, " ", e.User, " ", len(e.Events)) })
}

func (tb *table) reversible() (entries []*campaign.Entry) {
	tb.ledger(func(l *campaign.Ledger) { entries = slices.Collect(l.Reversible) })
	return entries
}

// othersSheets leaves out bob's, which an erasure takes for good.
func (tb *table) othersSheets() string {
	return asJSON(rules.Where(tb.characters(), func(s *rules.Sheet) bool { return s.Owner != "bob" }))
}

func TestNoPlayerCanTakeAnothersEntriesOrTheMeansToUndoThem(t *testing.T) {
	eachGame(t, func(t *testing.T, c chooser, seed uint64) {
		tb := seatParty(t, seed)
		start, first := tb.othersSheets(), tb.newest().Number
		play(t, "gm", "/damage dice:2 target:Ada, Bram, Cyr", tb)
		for range 20 {
			user, line := c.among("Ada", "Cyr", "Witch").move(tb, playMoves)
			play(t, user, line, tb)
		}
		logged := byOthers(tb.log())
		for range 3 {
			for range 15 {
				if user, line := c.among("Bram").move(tb, tableMoves); user == "bob" {
					play(t, user, line, tb)
				}
			}
			play(t, "bob", strings.Repeat(pickFrom(c, floods)+"\n", 75), tb)
		}
		if seed%2 == 1 {
			play(t, "bob", "/privacy erase\npress Confirm\n"+strings.Repeat("/roll dice:d6 visibility:gm\n", 40), tb)
		}
		if diff := cmp.Diff(logged, byOthers(tb.log())) + cmp.Diff(logged, byOthers(tb.reversible())); diff != "" {
			t.Fatal(diff)
		}
		for range slices.IndexFunc(tb.reversible(), func(e *campaign.Entry) bool { return e.Number == first }) {
			tb.must("as gm", "/undo")
		}
		if diff := cmp.Diff(start, tb.othersSheets()); diff != "" {
			t.Errorf("with every move undone:\n%s", diff)
		}
	})
}

func TestRollsPushOutOnlyTheirRollersEntries(t *testing.T) {
	t.Parallel()
	tb := newTable(t)
	tb.must(party, "as bob")
	logged := byOthers(tb.log())
	before := len(tb.stored())
	tb.must("/roll dice:1000d1000000rr<900000 visibility:gm")
	if kept := len(tb.stored()) - before; kept > reply.LongestBody {
		t.Errorf("the log keeps %d bytes of one roll, which is more than a reply can show", kept)
	}
	const rolls = campaign.KeptEntries + 300
	for range rolls {
		tb.must("/roll dice:d6 visibility:gm")
	}
	if len(tb.log()) > rolls {
		t.Error("no entry was pushed out, which shows nothing")
	}
	if diff := cmp.Diff(logged, byOthers(tb.log())); diff != "" {
		t.Error(diff)
	}
}

func TestNoPlayerCanUseUpASharedLimit(t *testing.T) {
	tb := newTable(t)
	tb.must(party, "as bob")
	for _, c := range []struct{ line, limit string }{
		{"/character create name:Twin %d system:cairn", "One player can have 25 characters"},
		{"/psi as:Bram power:Divine note:Question %d", "You have 25 prompts open"},
		{"/psi as:Bram power:Zap dice:1 target:Cyr note:Spark %d", "20 effects of yours"},
	} {
		tb.dice.Roller = twos{}
		answer := tb.do("as bob")
		for i := 0; i < 30 && !refused(answer); i++ {
			answer = tb.do(fmt.Sprintf(c.line, i))
		}
		expect(t, c.line, words(answer.Messages), c.limit)
		tb.must("as ann", fmt.Sprintf(strings.Replace(c.line, "Bram", "Ada", 1), 99))
	}
}

// Three talk until the log is full, in two campaigns, which is more than one file of a user's data holds.
func TestAFullLogIsSharedFairlyAndAUserCanStillGetAllTheirData(t *testing.T) {
	t.Parallel()
	tb, speech := withFolder(t), strings.Repeat("🎲", 1000)
	tb.must(party, "/contact as:Ada target:Cyr", "/contact as:Bram target:Cyr")
	quiet := len(tb.log())
	const rounds = 450 // of 4 KB from each, which is within one user's 2 MiB and beyond the 4 MiB for all
	for range rounds {
		for _, user := range []string{"ann", "bob", "cam"} {
			tb.must("as "+user, "/bespeak text:"+speech)
		}
	}
	kept := map[rules.User]int{}
	for _, e := range tb.log() {
		kept[e.User]++
	}
	if kept["gm"] != quiet || max(kept["ann"], kept["bob"]) == rounds || min(kept["ann"], kept["bob"], kept["cam"]) < 150 {
		t.Errorf("of %d and %d entries, these are kept: %v", quiet, rounds, kept)
	}

	file := tb.exported()
	for _, name := range []string{"Second", "Third"} {
		tb.must("as gm", "/campaign create name:"+name)
		tb.load("/campaign import", file)
		tb.must("press Confirm")
	}
	answer, campaigns := tb.must("as cam", "/privacy export"), 0
	for files := 1; ; files++ {
		campaigns += strings.Count(string(answer.Messages[0].File.Data), `"named_gm"`)
		if answer.Messages[0].Rows == nil {
			if files == 1 || campaigns != 3 {
				t.Errorf("%d files held %d campaigns", files, campaigns)
			}
			return
		}
		answer = tb.must("press Next file")
	}
}
