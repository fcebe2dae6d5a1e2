package playtest

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/store"
)

// tapAs presses a button whether or not it is still on show. Server 0 is a direct message.
func (tb *table) tapAs(server store.Server, user router.User, id string, picked ...string) reply.Reply {
	return tb.bot.Handle(router.Request{
		Server: server, Channel: "general", User: user, Manager: user == "gm", Button: id, Picked: picked,
	})
}

func buttonLabelled(t *testing.T, answer reply.Reply, label string) string {
	t.Helper()
	for _, m := range answer.Messages {
		if i := slices.IndexFunc(m.Buttons(), func(b reply.Button) bool { return b.Label == label }); i >= 0 {
			return m.Buttons()[i].ID
		}
	}
	t.Fatalf("no button %s on:\n%s", label, words(answer.Messages))
	return ""
}

func TestDuelsArePrivateAndStoreNothing(t *testing.T) {
	tb, random := newTable(t), rand.New(rand.NewPCG(3, 4))
	tb.must("/character create name:Ada system:cairn")
	before := tb.stored()
	for duel := range 40 {
		server, system := store.Server(duel%2), []string{"cairn", "spirit"}[duel/2%2]
		answer := tb.bot.Handle(router.Request{
			Server: server, Channel: "general", User: "ann", Command: "duel", Options: map[string]string{"system": system},
		})
		for taps := 0; !strings.HasPrefix(words(answer.Messages), "The duel is over"); taps++ {
			m := answer.Messages[0]
			if refused(answer) || !m.Private || len(answer.Messages) > 1 || taps > 40 {
				t.Fatalf("after %d taps:\n%s", taps, words(answer.Messages))
			}
			for _, button := range m.Buttons() {
				if len(button.ID) > reply.LongestID {
					t.Errorf("%s is too long", button.ID)
				}
			}
			id := m.Blocks[random.IntN(len(m.Blocks))].Buttons[0].ID
			answer = tb.tapAs(server, "ann", id)
			if again := tb.tapAs(server, "ann", id); words(again.Messages) != words(answer.Messages) {
				t.Errorf("a second tap of %s rolled again", id)
			}
		}
		expect(t, "the end", words(answer.Messages), "[Rematch]", map[store.Server]string{0: "!"}[server]+"[Make a character]")
	}
	if tb.stored() != before {
		t.Error("a duel wrote to the store")
	}
}

// Every screen that /help leads to, short of a duel's rounds and of a move, opens and has a way on.
func TestHelpHasNoDeadEnd(t *testing.T) {
	tb := newTable(t)
	for _, caller := range []struct {
		server  store.Server
		user    router.User
		screens int
	}{{0, "ann", 4}, {tableServer, "ann", 10}, {tableServer, "gm", 10}} {
		queue, seen := []string{reply.AnywhereID("help", "front")}, map[string]bool{}
		for ; len(queue) > 0; queue = queue[1:] {
			answer := tb.tapAs(caller.server, caller.user, queue[0])
			if seen[queue[0]] || answer.Form != nil {
				continue
			}
			seen[queue[0]] = true
			if refused(answer) || answer.Messages[0].Buttons() == nil {
				t.Fatalf("%v: %s is a dead end:\n%s", caller, queue[0], words(answer.Messages))
			}
			for _, button := range answer.Messages[0].Buttons() {
				if reply.CommandOf(button.ID) != "duel" {
					queue = append(queue, button.ID)
				}
			}
		}
		if len(seen) < caller.screens {
			t.Errorf("%v reached only %v", caller, seen)
		}
	}
	private := words(tb.bot.Handle(router.Request{User: "ann", Command: "help"}).Messages)
	expect(t, "a direct message", private, "[Practice duel]", "![Make a character]", "![Run a game]", "kept by a server")
}

func TestAGMWithNoPlayersReachesAFightOnce(t *testing.T) {
	tb := newTable(t)
	expect(t, "no party", words(tb.must("/help", "press Run a game").Messages), "No player has a character", "![Thought Louse]")
	inviting := buttonLabelled(t, tb.must("press Check again"), "Invite players")
	invitation := tb.must("press Invite players")
	expect(t, "a double tap", words(tb.tapAs(tableServer, "gm", inviting).Messages), "already been done", "!A game is starting")
	opened := tb.tapAs(tableServer, "ann", buttonLabelled(t, invitation, "Make a character")).Messages[0]
	if invitation.Messages[1].Private || !opened.Private || opened.Placement != reply.Alone {
		t.Error("the invitation must be public, and stay for the next player")
	}
	start := buttonLabelled(t, tb.must("press Tam Barrow", "press Marsh Wick"), "2 foes")
	expect(t, "a player's press", words(tb.tapAs(tableServer, "ann", start).Messages), "Only the GM")
	expect(t, "the GM's", words(tb.tapAs(tableServer, "gm", start).Messages), "A fight begins", "Tam Barrow", "Marsh Wick 2")
	before := tb.stored()
	expect(t, "a second", words(tb.tapAs(tableServer, "gm", start).Messages), "already been done")
	if tb.stored() != before {
		t.Error("a second tap changed the campaign")
	}
}

func TestAnOldSwapMenuWorksOnceAndOnlyBeforePlay(t *testing.T) {
	const roll = "dice d6 5 5 5 4 4 4 2 2 2 3 3 3 3 3 2 1 2 3"
	tb := newTable(t)
	menu := func(name string) string {
		return tb.must("as ann", roll, "/character create system:spirit name:"+name).Messages[0].Menus[0].ID
	}
	swap := func(menu, pair string) string { return words(tb.tapAs(tableServer, "ann", menu, pair).Messages) }
	first, second := menu("Ada"), menu("Bram")
	for _, pair := range []string{"STR", "STR STR", "STR WIL", "HP STR"} {
		expect(t, pair, swap(first, pair), "two of Ada's scores")
	}
	expect(t, "a swap", swap(first, "STR CHA"), "CHA 15/15", "!No open faculty", "[Drain]")
	expect(t, "another", swap(first, "STR CHA"), "once")
	tb.must("as gm", "/turn start order:Bram")
	expect(t, "after play", swap(second, "STR CHA"), "before they are played")
}

func TestGarbledButtonsOfTheFrontDoorAreRefused(t *testing.T) {
	tb := newTable(t)
	made := buttonLabelled(t, tb.must("/help", "press Make a character"), "Cairn")
	round := buttonLabelled(t, tb.must("/duel system:cairn"), "Strike")
	for _, id := range []string{
		"help||cellar", "help|", "duel||", "duel||cairn.1.a.1", "duel-new||both", "make||cairn", "game-invite|",
		made + "x", round + "0", round[:len(round)-1], strings.Replace(round, "cairn", "spirit", 1),
	} {
		if answer := tb.tapAs(tableServer, "gm", id); !refused(answer) {
			t.Errorf("%s gave:\n%s", id, words(answer.Messages))
		}
	}
	expect(t, "outside a server", words(tb.tapAs(0, "ann", made).Messages), "only in a server")
}
