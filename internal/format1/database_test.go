package format1_test

import (
	"bytes"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"psibot/internal/store"
)

func TestEveryoneIsShownWhatTheyWereAndNoMore(t *testing.T) {
	tb := upgraded(t)
	for _, s := range recorded[shown](t, "shown.json.gz") {
		if s.ofTheGame() || s.Line == "/campaign list" {
			s.compare(t, tb, s.Channel)
		}
	}
}

func TestStatusTellsAPlayerNoMoreThanItDid(t *testing.T) {
	tb := upgraded(t)
	for _, s := range recorded[shown](t, "shown.json.gz") {
		if s.Line == "/status" && s.User != "gm" {
			now := tb.shown(s.Channel, s.User, s.Line)
			gained := without(factsIn(now), factsIn(strings.Join(s.Pages, "\n")))
			// It now has the party's numbers.
			if gained = slices.DeleteFunc(gained, regexp.MustCompile(`^\d`).MatchString); len(gained) > 0 {
				t.Errorf("%s in %s learns %q from\n%s", s.User, s.Channel, gained, now)
			}
		}
	}
}

func TestOldButtonsDoWhatTheyDid(t *testing.T) {
	type pressed struct {
		Channel, User, ID, Reply string
		Picked                   []string
		Refused                  bool
	}
	tb := upgraded(t)
	for _, p := range recorded[pressed](t, "buttons.json.gz") {
		answer := tb.press(p.Channel, p.User, p.ID, p.Picked...)
		now, paging := words(answer), strings.HasPrefix(p.ID, "log|") || strings.HasPrefix(p.ID, "status|")
		if refused(answer) != p.Refused || strings.Contains(now, "I do not know that button") ||
			!p.Refused && !paging && !slices.Equal(changesIn(now), changesIn(p.Reply)) {
			t.Errorf("%s in %s: %s gave\n%s\nand gives\n%s", p.User, p.Channel, p.ID, p.Reply, now)
		}
		tb.reset()
	}
}

type undone struct {
	Channel, Line, Reply string
	Refused              bool
}

func (u undone) compare(t *testing.T, tb *table) {
	t.Helper()
	answer, entry := tb.do(u.Channel, "gm", u.Line), regexp.MustCompile(`undoes entry [\d.]+`)
	now := words(answer)
	if refused(answer) != u.Refused ||
		!u.Refused && (entry.FindString(now) != entry.FindString(u.Reply) || !slices.Equal(changesIn(now), changesIn(u.Reply))) {
		t.Errorf("%s in %s gave\n%s\nand gives\n%s", u.Line, u.Channel, u.Reply, now)
	}
}

func TestEveryCampaignUndoesBackToItsBeginning(t *testing.T) {
	tb := upgraded(t)
	for _, u := range recorded[undone](t, "undos.json.gz") {
		if u.Line == "/undo" {
			u.compare(t, tb)
		}
	}
}

func TestAMoveThatCouldBeUndoneAloneStillCanBe(t *testing.T) {
	tb := upgraded(t)
	for _, u := range recorded[undone](t, "undos.json.gz") {
		if u.Line != "/undo" {
			u.compare(t, tb)
			tb.reset()
		}
	}
}

func TestPlayGoesOn(t *testing.T) {
	tb := upgraded(t)
	play := func(user, line string, phrases ...string) {
		t.Helper()
		expect(t, tb.shown("general", user, line), phrases...)
	}
	play("ann", "/roll dice:Sword", "= 3")
	play("ann", "/roll dice:Score", "= 3", "a score")
	play("bob", "/roll dice:Sword", "!= 3")
	play("gm", "/attack as:Ada mode:Mind Spike dice:1 target:Cyr", "Mental Barrier", "[1, 2]")
	play("gm", "/turn next", "Cyr's turn")

	// A tethered effect is still one effect, on two sheets.
	play("gm", "/character show name:Ghoul", "Puppet from Eli")
	play("gm", "/effect end effect:Puppet", "Puppet on Ghoul ends")
	play("gm", "/character show name:Ghoul", "!Puppet from Eli")
	play("gm", "/undo")
	play("gm", "/character show name:Ghoul", "Puppet from Eli")

	play("ann", "/character show name:Jory", "open the gate", "!Shade", "!Coerce")
	play("gm", "/time advance:30 days", "Raw Nerves on Cyr ends", "concert ends")
}

func TestWordsFromBeforeTheUpgradeCanBeErased(t *testing.T) {
	tb := upgraded(t)
	holds := func(words string) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(recordsOf(t, tb.bot.Store))), func(record []byte) bool {
			return bytes.Contains(record, []byte(words))
		})
	}
	if !holds("the well") || !holds("kneel") {
		t.Fatal("the fixture's notes are missing")
	}
	tb.press("general", "ann", button(tb.do("general", "ann", "/privacy erase"), "Confirm"))
	if holds("the well") || !holds("kneel") {
		t.Error("only Ada's words should have gone")
	}
}

func TestWhatIsNoPartOfAGameIsCarriedOver(t *testing.T) {
	path := oldDatabase(t)
	upgrade(t, path)
	db, err := store.Open(path, store.Options{})
	must(t, err)
	defer func() { must(t, db.Close()) }()
	if servers, err := db.Servers(); err != nil || !slices.Equal(servers, []store.Server{1, 2}) {
		t.Errorf("its servers are %v, %v", servers, err)
	}
	if db.ClaimShards("every shard", false) != nil || db.ClaimShards("shard 1 of 2", false) == nil {
		t.Error("its claim on the shards is lost")
	}
	err = db.Update(1, 1<<60, func(tx *store.Tx) error { tx.Put("x", []byte{1}); return nil })
	if !errors.Is(err, store.ErrDuplicate) {
		t.Errorf("a repeated command gave %v", err)
	}
}
