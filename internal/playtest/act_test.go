package playtest

import (
	"fmt"
	"strings"
	"testing"

	"psibot/internal/reply"
)

const panelFight = `/npc add name:Husk stats:"6 HP, 8 STR, 10 DEX, 17 WIL, claws (d6), spit (d6, blast)" count:2
as ann
/character create name:Wren system:cairn scores:"10 12 13" hp:4 psionic_dice:3 ` +
	`powers:"Mind Spike, Psychic Crush, Mind Blank, Mental Barrier"
/item add name:"Sword, Rations (3 uses)"
as bob
/character create name:Tam system:spirit level:6 scores:"10 14 13 16 16 15" hp:12 powers:"Disable, Search, Subtlety, Impulse"
as gm
/character create name:Seer system:spirit npc:true level:2 scores:"10 10 10 14 14 14" hp:9 powers:Search
dice d20 1 1
/fight foes:"Husks, Seer"
as ann`

// taps presses each label in turn.
func (tb *table) taps(labels ...string) (answer reply.Reply) {
	tb.t.Helper()
	for _, label := range labels {
		answer = tb.must("press " + label)
	}
	return answer
}

func buttonOn(t testing.TB, answer reply.Reply, label string) string {
	t.Helper()
	for _, m := range answer.Messages {
		for _, button := range m.Buttons() {
			if button.Label == label {
				return button.ID
			}
		}
	}
	t.Fatalf("no button %q on:\n%s", label, words(answer.Messages))
	return ""
}

func TestTheUsualMovesTakeFewTaps(t *testing.T) {
	for _, c := range []struct {
		user, dice string
		taps       []string
		want       string
	}{
		{"ann", "d8 5", []string{"Act", "Sword", "Husk 1"}, "Husk 1 takes 5 damage"},
		{"ann", "d12 2", []string{"Act", "Sword", "Enhanced", "Husk 1"}, "d12"},
		{"ann", "d6 1 4", []string{"Act", "Mind Spike", "Husk 2", "2 dice", "No defence"}, "Husk 2 takes 5 damage to WIL"},
		{"ann", "d6 3 1", []string{"Act", "Mind Spike", "Husk 2", "1 die", "Mind Blank", "1 die"},
			"Husk 2 takes 3 damage to WIL"},
		// No die is left to defend.
		{"ann", "d6 1 2 3", []string{"Act", "Psychic Crush", "Husk 2", "3 dice"}, "Husk 2 takes 6 damage to STR"},
		{"bob", "d6 1", []string{"Act", "Disable", "Seer", "2 energy", "No add-on", "No note"}, "force contact"},
	} {
		tb := newTable(t)
		tb.must(panelFight, "as "+c.user, "dice "+c.dice)
		expect(t, fmt.Sprint(c.taps), words(audience(tb.taps(c.taps...), false)), c.want)
	}
}

func TestTheLastActionIsTwoTapsAwayWhileItIsLegal(t *testing.T) {
	tb := newTable(t)
	tb.must(panelFight, "dice d6 1", `/attack mode:"psychic cr" dice:1 target:"Husk 1"`, "dice d6 2")
	expect(t, "the panel", words(tb.taps("Act").Messages), "Last time: psychic cr · Husk 1 · 1 die")
	expect(t, "again", words(tb.taps("Again").Messages), "Husk 1 takes 2 damage to STR")
	tb.must("as gm", `/damage target:"Husk 1" dice:9 score:STR`, "as ann")
	expect(t, "with its target dead", words(tb.taps("Act").Messages), "!Again")
}

func TestThePanelShowsTheStakes(t *testing.T) {
	tb := newTable(t)
	tb.must(panelFight)
	// Two dice tire unless both are under 4, and match one time in six. Three differ 5/6 × 4/6 of the time.
	expect(t, "dice", words(tb.taps("Act", "Mind Spike", "Husk 1").Messages),
		"1 die: Fatigue 50%, backlash 0%", "2 dice: Fatigue 75%, backlash 17%", "backlash 44%",
		"No defence: 3.5 / 7.0 / 10.5", "![4 dice]")
	// CHA 15 gives +2, so with 1 energy the d20 needs 6, 9 or 12.
	tb.must("as bob")
	expect(t, "energy", words(tb.taps("Act", "Disable", "Seer").Messages), "1 energy: 1 from reserve; 75% / 60% / 45%",
		"9 against Discernment, 12 against Binding or 15 against Probing")
}

func TestAStepWithOneChoiceIsSkippedBothWays(t *testing.T) {
	tb := newTable(t)
	tb.must(panelFight, "as gm", "/turn end", `/turn start order:"Wren, Husk 1"`, "as ann")
	expect(t, "one foe", words(tb.taps("Act", "Mind Spike").Messages), "Mind Spike · Husk 1", "[2 dice]")
	expect(t, "back", words(tb.taps("Back").Messages), "[Psychic Crush]")
	expect(t, "those left out", words(tb.taps("Mind Spike", "Change target", "Someone else").Messages), "[Husk 2]", "[Tam]")
}

func TestTheGMIsAskedWhichNPCAndAnyNumberCanBeReached(t *testing.T) {
	tb := newTable(t)
	tb.must(panelFight, "as gm", "/turn end", `/npc add name:Rat stats:"1 HP, 3 STR, 10 DEX, 3 WIL, bite (d4)" count:30`,
		`/turn start order:"Wren, Rats"`)
	first := tb.taps("Act").Messages[0]
	if len(first.Menus) != 1 || len(first.Menus[0].Entries) != reply.MostEntries {
		t.Fatalf("thirty NPCs are offered as:\n%s", words([]reply.Message{first}))
	}
	tb.must("dice d4 3")
	expect(t, "the last", words(tb.taps("Next page", "Rat 30", "bite", "Wren").Messages), "Rat 30 strikes Wren")
}

func TestABadTapGetsAPrivateReasonAndChangesNothing(t *testing.T) {
	tb := newTable(t)
	tb.must(panelFight)
	last := buttonOn(t, tb.taps("Act", "Sword"), "Husk 1")
	refuses := func(what, user, id, why string, filled ...string) {
		t.Helper()
		before := tb.stored()
		r := tb.request(user)
		r.Button, r.Filled = id, filled
		answer := tb.bot.Handle(r)
		if !refused(answer) || !answer.Messages[0].Private || tb.stored() != before {
			t.Errorf("%s was not refused cleanly:\n%s", what, words(answer.Messages))
		}
		expect(t, what, words(answer.Messages), why)
	}
	refuses("another player's", "bob", last, "not your character")
	tb.taps("Husk 1")
	refuses("a double tap", "ann", last, "already been done")

	stale := buttonOn(t, tb.taps("Act", "Sword"), "Husk 2")
	tb.must("/item drop name:Sword")
	refuses("a dropped weapon", "ann", stale, "no longer there")
	stale = buttonOn(t, tb.taps("Act", "Mind Spike"), "Husk 2")
	tb.as("gm", `/damage target:"Husk 2" dice:9 score:STR`)
	refuses("a dead target", "ann", stale, "Husk 2 is dead")

	tb.must("as bob")
	form := tb.taps("Act", "Disable", "Seer", "1 energy", "No add-on", "Write a note").Form
	refuses("a long note", "bob", form.ID, "500 characters at most", strings.Repeat("x", 501))
	refuses("a blank note", "bob", form.ID, "blank", " ")
}
