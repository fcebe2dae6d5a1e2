package playtest

import (
	"hash/crc32"
	"strings"
	"testing"
)

const minds = `as ann
/character create name:Tam system:spirit scores:"10 18 10 18 18 18" level:12 hp:30 ` +
	`powers:"Search, Glamor, Publish, Divine, Mass Sense, Subtlety, Drain, Balance"
as bob
/character create name:Orm system:spirit scores:"10 10 10 12 15 9" level:3 hp:9 powers:"Mind Sense, Search"
as cam
/character create name:Wren system:cairn scores:"9 9 9" hp:4
as gm
/time advance:1m`

const inContact = "as ann\n/contact target:Orm\nas bob\npress Accept\nas ann"

// knowers returns who can find some words anywhere that they can look.
func knowers(tb *table, phrase string) string {
	var found []string
	for _, user := range []string{"gm", "ann", "bob", "cam"} {
		var all string
		for _, line := range []string{"/recap", "/log", "/status", "/privacy export", "/character show name:Tam", "press Read"} {
			answer := tb.as(user, line)
			if all += words(answer.Messages); answer.Messages[0].File != nil {
				all += string(answer.Messages[0].File.Data)
			}
		}
		if strings.Contains(all, phrase) {
			found = append(found, user)
		}
	}
	return strings.Join(found, " ")
}

func TestWordsReachOnlyTheMindsThatShouldHaveThem(t *testing.T) {
	t.Parallel()
	const written = "\nas gm\npress Write answer\nfill red door"
	for name, c := range map[string]struct{ play, writer, want string }{
		"speech": {inContact + "\n/bespeak text:red door", "ann", "gm ann bob"},
		"a reply": {inContact + "\n/bespeak text:well?\nas bob\npress Read\npress Reply\nfill red door",
			"bob", "gm ann bob"},
		"the GM's word": {"/bespeak text:red door target:Wren", "gm", "gm cam"},
		"a reply to the GM": {"/bespeak text:well? target:Wren\nas cam\npress Read\npress Reply\nfill red door",
			"cam", "gm cam"},
		"a concert": {"as ann\n/concert form\nas bob\n/concert join\nas ann\n/concert begin\n/bespeak text:red door",
			"ann", "gm ann bob"},
		"a Search": {inContact + "\n/psi power:Search target:Orm" + written, "gm", "gm ann bob"},
		"a Search, by its own": {inContact + "\n/psi power:Search target:Orm\nas bob\npress Write answer\nfill red door",
			"bob", "gm ann bob"},
		"a subtle Search": {inContact + "\n/psi power:Search target:Orm with:Subtlety\nas gm\n/recap" + written,
			"gm", "gm ann"},
		"Mass Sense":         {"as ann\n/psi power:Mass Sense" + written, "gm", "gm ann"},
		"Mind Sense":         {"as bob\n/psi power:Mind Sense" + written, "gm", "gm bob"},
		"Divine":             {"as ann\n/psi power:Divine note:Where?" + written, "gm", "gm ann"},
		"Divine, once ruled": {"as ann\n/psi power:Divine note:Where?\nas gm\npress Definite" + written, "gm", "gm ann"},
		"a Glamor":           {inContact + "\n/psi power:Glamor note:red door", "ann", "gm ann bob"},
		"a subtle Glamor":    {inContact + "\n/psi power:Glamor with:Subtlety note:red door", "ann", "gm ann bob"},
		"a Publish":          {"as ann\n/psi power:Publish note:red door", "ann", "gm ann bob"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := withFolder(t)
			tb.must(minds, c.play)
			if got := knowers(tb, "red door"); got != c.want {
				t.Errorf("%s can read it; want %s", got, c.want)
			}
			tb.must("as "+c.writer, "/privacy erase", "press Confirm")
			if strings.Contains(tb.stored(), "red door") {
				t.Error("it outlived its writer's erasure")
			}
		})
	}
}

func TestOnlyTheGMAndTheSearchedCanWriteAnAnswer(t *testing.T) {
	tb := newTable(t)
	expect(t, "the Search", words(tb.must(minds, inContact, "/psi power:Search target:Orm note:the fire").Messages),
		"ping @gm", "ping @bob")
	for _, user := range []string{"ann", "cam"} {
		expect(t, user, words(tb.as(user, "press Write answer").Messages), "Only the GM")
	}
	expect(t, "bob's recap", words(tb.as("bob", "/recap").Messages), "What does Tam's Search find?", "!the fire", "![Skip]")
	expect(t, "the GM's", words(tb.as("gm", "/recap").Messages), "What does Tam's Search find?", "the fire")
	tb.must("as gm", "press Skip")
	expect(t, "once skipped", words(tb.as("gm", "/recap").Messages), "Nothing is waiting")
	tb.must("/undo", "press Write answer", "/undo")
	expect(t, "once undone", words(tb.do("fill too late").Messages), "nothing to answer")
}

func TestAVoiceInASecretContactHasNoName(t *testing.T) {
	tb := withFolder(t)
	tb.must(minds, "as ann", "dice d20 20", "/psi power:Search target:Wren with:Subtlety")
	if spoken := tb.must("/bespeak text:red door target:Wren"); len(audience(spoken, false)) > 0 {
		t.Errorf("the table sees:\n%s", words(audience(spoken, false)))
	}
	expect(t, "the terminal", tb.shown.String(), "(direct message to cam)")
	_, heard, _ := strings.Cut(words(tb.as("cam", "/recap").Messages), "🔒")
	expect(t, "cam's recap", heard, "A voice → Wren", "red door", "!Tam", "!ann", "![Reply]")
	expect(t, "cam's export", string(tb.as("cam", "/privacy export").Messages[0].File.Data), "red door", "!Tam", "!ann")
	expect(t, "cam's answer", words(tb.as("cam", "/bespeak text:who?").Messages), "in contact with nobody")
}

func TestTheGMGetsOneDirectMessageUntilTheyHaveLooked(t *testing.T) {
	tb := newTable(t)
	tb.must(minds, "as ann")
	subtle := func(want string) {
		t.Helper()
		tb.must("/psi power:Publish with:Subtlety")
		expect(t, "the terminal", tb.shown.String(), want)
	}
	subtle("(direct message to gm)")
	subtle("!(direct message")
	tb.as("gm", "/time advance:1m")
	expect(t, "the recap, after a move", words(tb.as("gm", "/recap").Messages), "Tam uses Publish")
	subtle("(direct message to gm)")
	tb.must("as gm", "/recap", "/notify direct:false", "as ann")
	subtle("!(direct message")
}

func TestSpeechIsNoActionInAFight(t *testing.T) {
	tb := newTable(t)
	tb.must(minds, inContact, "as gm", "/npc add name:Rat stats:3 HP, 9 STR, 9 DEX, 9 WIL, bite (d4)",
		"dice d20 1 1 1", "/fight foes:Rat")
	tb.must("as ann", "/bespeak text:now")
	expect(t, "the recap", words(tb.must("/recap").Messages), "waits for Tam, Orm, Wren", "[Pass]")
}

func TestALongRecapHasEveryMoveOnceInOrderAndNoTurns(t *testing.T) {
	tb := newTable(t)
	tb.must(minds, "/turn start")
	for word := range strings.FieldsSeq("one two three four five") {
		tb.must("/bespeak target:Wren text:"+strings.Repeat("* ", 480)+word+"!", "/turn next")
	}
	all := words(tb.must("as cam", "/recap").Messages)
	for page := all; strings.Contains(page, "[Next page]"); all += page {
		page = words(tb.must("press Next page").Messages)
	}
	expect(t, "the recap", all, "!'s turn")
	for word := range strings.FieldsSeq("one! two! three! four! five!") {
		if strings.Count(all, word) != 1 {
			t.Fatalf("wanted %s once, and next, in:\n%s", word, all)
		}
		_, all, _ = strings.Cut(all, word)
	}
}

func TestGamesThatDifferOnlyInWhatMindsShareLookTheSame(t *testing.T) {
	t.Parallel()
	const touching = "/contact as:Ada target:Cyr\n"
	for name, s := range map[string]secret{
		"a written answer": {user: "gm", both: "/psi as:Ada power:Mass Sense\npress Write answer", one: "fill a wall",
			other: "fill a door"},
		"the GM's word": {user: "gm", one: "/bespeak target:Cyr text:Run", other: "/bespeak target:Cyr text:Stay and fight"},
		"a Glamor": {user: "ann", both: touching, one: "/psi power:Glamor note:snow",
			other: "/psi power:Glamor note:a fire"},
	} {
		s.revealedBy = `contact.*target:Ada`
		t.Run(name, func(t *testing.T) { someGames(t, 1, crc32.ChecksumIEEE([]byte(name)), s.check) })
	}
}
