package post_test

import (
	"strings"
	"testing"
	"time"
)

func TestARequestGetsOneReminderAndIsThenRefused(t *testing.T) {
	g := newGame(t)
	g.expect(g.do("ann", "/contact target:Orm"), 1, "Due 2026-06-02 12:00")
	g.expect(g.wait(day/2-time.Second), 0)
	g.expect(g.wait(time.Second), 1, "ping bob", "!ping ann", "Due 2026-06-02 12:00", "I will refuse")
	g.expect(g.wait(day/2-time.Second), 0)
	g.expect(g.wait(time.Second), 1, "ping ann", "Time is up for Orm", "Orm refuses contact with Tam")
	g.expect(g.wait(30*day), 0)
}

func TestTheRemindersButtonAnswersAndPingsWhoeverAsked(t *testing.T) {
	g := newGame(t)
	g.do("ann", "/contact target:Orm")
	g.expect(g.press("bob", "Accept", g.wait(13*time.Hour)...), 1, "in contact", "ping ann")
	g.expect(g.wait(30*day), 0)
}

func TestAnAnswerWithinTwoMinutesPingsNobody(t *testing.T) {
	for after, want := range map[time.Duration]string{2 * time.Minute: "!ping", 2*time.Minute + time.Second: "ping ann"} {
		g := newGame(t)
		g.do("gm", "/campaign settings pace:off")
		asked := g.do("ann", "/contact target:Orm")
		g.wait(after)
		g.expect(g.press("bob", "Refuse", asked...), 1, want)
	}
}

func TestWithNoPaceNothingIsPosted(t *testing.T) {
	for _, stop := range []string{"/campaign settings pace:off", "/undo entry:3"} {
		g := newGame(t)
		g.do("ann", "/contact target:Orm")
		g.do("gm", "/turn start")
		g.do("gm", stop)
		g.do("bob", "/away length:1 day")
		g.expect(g.wait(30*day), 0)
		g.expect(g.do("gm", "/status"), 1, "accept contact", "!Due")
	}
}

func TestANewPaceCountsFromWhenItIsSet(t *testing.T) {
	g := newGame(t)
	g.do("ann", "/contact target:Orm")
	g.wait(11 * time.Hour)
	g.do("gm", "/campaign settings pace:2h")
	g.expect(g.wait(2*time.Hour-time.Second), 1, "Still waiting")
	g.expect(g.wait(time.Second), 1, "refuses")
}

// Orm knows a Discernment mode and a Probing one, and no Binding.
func TestAForcedContactIsMetWithARandomFacultyThatCanBeUsed(t *testing.T) {
	for face, faculty := range map[int]string{1: "Discernment", 2: "Probing"} {
		g := newGame(t)
		g.do("ann", "/contact target:Orm mode:Disable note:sight")
		g.expect(g.wait(day/2), 1, "!Disable", "!sight")
		g.check(g.dice.Push(2, face))
		g.expect(g.wait(day/2), 1, "Orm defends with "+faculty)
	}
}

func TestOneWhoHasSavedBreaksContact(t *testing.T) {
	g := newGame(t)
	g.press("bob", "Accept", g.do("ann", "/contact target:Orm")...)
	g.check(g.dice.Push(20, 20))
	g.do("ann", "/psi power:Disable target:Orm")
	g.expect(g.wait(day), 2, "I will break contact", "The contact between Orm and Tam ends")
}

func TestACostInHPIsCancelledAndTheTableLearnsNothing(t *testing.T) {
	g := newGame(t)
	g.do("gm", "/character edit name:Orm field:reserve value:0")
	g.do("gm", "/character edit name:Orm field:items value:10")
	g.expect(g.do("bob", "/psi power:Mind Sense"), 1, "HP instead", "Due")
	g.expect(g.wait(30*day), 1, "direct to bob", "#general", "!Orm")
	g.expect(g.do("bob", "/recap"), 1, "Time is up", "Nothing was paid")
	g.expect(g.do("ann", "/recap"), 1, "!Time is up")
}

func TestTheGMIsOnlyReminded(t *testing.T) {
	g := newGame(t)
	g.do("gm", `/character create name:Abbot system:spirit scores:"9 9 9 15 15 15" level:3 hp:9 npc:true powers:Search`)
	g.do("gm", "/turn start order:Abbot, Tam")
	g.do("ann", "/psi power:Divine note:Who lit it?")
	g.do("ann", "/contact target:Abbot")
	g.expect(g.wait(30*day), 1, "ping gm", "definite answer", "waits for Abbot", "accept contact", "!I will")
}

func TestDeadlinesRestAfterARoundOfDefaults(t *testing.T) {
	g := newGame(t)
	g.expect(g.do("gm", "/turn start order:Tam, Orm"), 1, "Due 2026-06-02 12:00")
	g.expect(g.wait(day), 2, "Time is up for Tam", "Orm's turn", "Due 2026-06-03 12:00")
	g.expect(g.wait(30*day), 2, "Time is up for Orm", "Round 2", "Deadlines rest")
	g.do("ann", "/psi power:Divine with:Subtlety note:a secret move")
	g.do("gm", "/recap")
	g.expect(g.do("bob", "/status"), 1, "Deadlines rest")
	g.press("gm", "Cancel", g.do("gm", "/status")...)
	g.do("bob", "/save kind:STR")
	if got := words(g.wait(day)...); !strings.Contains(got, "Time is up for Tam") {
		t.Errorf("after someone played:\n%s", got)
	}
}

func TestInAFightOnlyThoseYetToActAreRemindedAndPassed(t *testing.T) {
	g := newGame(t)
	g.place = "thread"
	g.check(g.dice.Push(20, 1, 1))
	g.do("gm", "/npc add name:Rat stats:3 HP, 9 STR, 9 DEX, 9 WIL, bite (d4)")
	g.press("ann", "Pass", g.do("gm", "/fight foes:Rat")...)
	g.place = "general"
	g.expect(g.wait(day/2), 1, "ping bob", "!ping ann", "waits for Orm.")
	g.expect(g.wait(day/2), 2, "Time is up for Orm", "!Time is up for Tam", "ping gm")
	g.expect(g.wait(30*day), 1, "ping gm", "waits for Rat")
	for _, letter := range g.letters {
		if letter.Place != "thread" {
			t.Errorf("a post went to %s", letter.Place)
		}
	}
}

func TestAnUndoneDefaultWaitsAWholePaceAgain(t *testing.T) {
	for _, begin := range []string{"/contact as:Tam target:Orm", "/turn start order:Orm, Tam"} {
		g := newGame(t)
		g.do("gm", begin)
		defaulted := g.expect(g.wait(day+time.Hour), 2, "Time is up for Orm")[1]
		g.do("bob", "/away length:7 days")
		g.expect(g.press("gm", "Undo", defaulted), 1, "Due 2026-06-03 13:00")
		g.expect(g.wait(day-time.Second), 1, "Still waiting", "ping bob")
		g.expect(g.wait(time.Second), 1, "Time is up for Orm")
	}
}

func TestUndoingAQuestionEndsItsDeadline(t *testing.T) {
	g := newGame(t)
	g.do("ann", "/contact target:Orm")
	g.do("gm", "/undo")
	g.expect(g.wait(30*day), 0)
}

func TestOneWhoIsAwayIsNotWaitedFor(t *testing.T) {
	g := newGame(t)
	g.do("ann", "/contact target:Orm")
	g.do("bob", "/away length:2 days")
	g.expect(g.wait(0), 1, "Orm is away", "refuses", "!ping bob")
	g.do("bob", "/away length:back")
	g.do("ann", "/contact target:Orm")
	g.expect(g.wait(time.Hour), 0)
	g.do("bob", "/away length:1h")
	g.expect(g.wait(time.Hour), 1, "Orm is away")
	g.do("ann", "/contact target:Orm")
	g.expect(g.wait(time.Hour), 0)
}

func TestATableThatIsAllAwayRests(t *testing.T) {
	g := newGame(t)
	g.do("ann", "/away length:7 days")
	g.do("bob", "/away length:7 days")
	g.do("gm", "/turn start")
	g.expect(g.wait(30*day), 2, "Deadlines rest")
}

func TestDeletingACampaignEndsItsDeadlines(t *testing.T) {
	g := newGame(t)
	g.do("ann", "/contact target:Orm")
	g.press("gm", "Confirm", g.do("gm", "/campaign delete")...)
	if due, _, err := g.bot.Store.Alarms(g.now.Add(30*day), 1); due != nil || err != nil {
		t.Error(due, err)
	}
}

func TestErasurePassesTheTurnOnWithItsDeadline(t *testing.T) {
	g := newGame(t)
	g.do("gm", "/turn start order:Tam, Orm")
	g.press("ann", "Confirm", g.do("ann", "/privacy erase")...)
	g.expect(g.wait(0), 1, "Orm's turn", "ping bob", "!Tam")
	g.expect(g.wait(day), 2, "Time is up for Orm")
}
