package playtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"psibot/internal/campaign"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules/spirit"
)

func (tb *table) request(user string) router.Request {
	return router.Request{Server: tableServer, Channel: "general", User: router.User(user), Manager: user == "gm"}
}

// outcome takes the move that was just made back, and returns what it came to.
func (tb *table) outcome() string {
	var facts []string
	tb.ledger(func(l *campaign.Ledger) {
		for newest := range l.Log(campaign.Number{}, nil) {
			for _, event := range newest.Events {
				facts = append(facts, fmt.Sprintf("%d %d %T %s", event.Actor, event.Target, event.Fact, asJSON(event.Fact)))
			}
			return
		}
	})
	tb.as("gm", "/undo")
	return strings.Join(facts, "\n")
}

// reach makes every move that a user's panel leads to, and notes what each comes to.
func (tb *table) reach(user string, reached map[string]bool, labels ...string) {
	r := tb.request(user)
	r.Command = "act"
	answer := tb.bot.Handle(r)
	for _, label := range labels { // a panel is good for one move, so each needs a new one
		tb.reseed(1)
		r.Command, r.Button = "", buttonOn(tb.t, answer, label)
		answer = tb.bot.Handle(r)
	}
	switch {
	case answer.Form != nil:
	case refused(answer):
		tb.t.Errorf("%s was offered %q, and then refused: %s", user, labels, words(answer.Messages))
	case !slices.ContainsFunc(answer.Messages[0].Buttons(), func(b reply.Button) bool { return reply.CommandOf(b.ID) == "tap" }):
		reached[tb.outcome()] = true
	default:
		for _, b := range answer.Messages[0].Buttons() {
			if !goesRound(labels, b.Label) {
				tb.reach(user, reached, append(slices.Clone(labels), b.Label)...)
			}
		}
	}
}

// goesRound reports whether a tap after those would only lead back to where they have been.
func goesRound(tapped []string, label string) bool {
	isToggle := func(label string) bool {
		return strings.HasSuffix(label, "Impaired") || strings.HasSuffix(label, "Enhanced")
	}
	return slices.Contains([]string{"Back", "Close", "Again"}, label) ||
		isToggle(label) && slices.ContainsFunc(tapped, isToggle) ||
		strings.HasPrefix(label, "Change") && slices.Contains(tapped, label)
}

// everyLine joins one of each list of parts, in every way.
func everyLine(parts ...[]string) []string {
	lines := []string{""}
	for _, part := range parts {
		var longer []string
		for _, line := range lines {
			for _, choice := range part {
				longer = append(longer, line+choice+" ")
			}
		}
		lines = longer
	}
	return lines
}

// given writes an option with each value, and also leaves it out.
func given(option string, values ...string) (written []string) {
	for _, value := range values {
		written = append(written, fmt.Sprintf("%s:%q", option, value))
	}
	return append(written, "")
}

func TestEveryMoveThatCanBeTypedInAFightCanBeTapped(t *testing.T) {
	t.Parallel()
	tb := newTable(t)
	tb.must(`/npc add name:Husk stats:"6 HP, 8 STR, 10 DEX, 17 WIL"
/npc add name:Bystander stats:"6 HP, 8 STR, 10 DEX, 7 WIL"
/save kind:STR as:Bystander
as ann
/character create name:Wren system:cairn scores:"10 12 13" hp:4 psionic_dice:2 powers:"Mind Spike, Mind Blank"
/item add name:"Sword, Rations (3 uses)"
/strike target:Bystander
as bob
/character create name:Tam system:spirit level:6 scores:"10 13 13 13 10 13" hp:12 powers:"Disable, Subtlety, Impulse, Float"
/psi power:Float
as gm
/turn start order:"Wren, Tam, Husk"`)
	one := func(s ...string) []string { return s }
	targets, counts := given("target", "Wren", "Tam", "Husk", "Bystander"), one("1", "2", "3")
	typed := slices.Concat(
		everyLine(one("/attack"), given("mode", "Mind Spike", "Psychic Crush"), given("dice", counts...), targets,
			given("defense", "Mind Blank"), given("defense_dice", "2")),
		everyLine(one("/defend"), given("mode", "Mind Blank", "Mental Barrier", "binding", "probing", "accept"),
			given("dice", "2", "3")),
		everyLine(one("/strike"), targets, given("weapon", "Sword", "Unarmed"), given("edge", "impaired", "enhanced")),
		everyLine(one("/psi"), given("dice", counts...), targets),
		everyLine(one("/psi"), given("power", "Disable", "Impulse", "Float"), given("energy", counts...), targets,
			given("with", "Subtlety")),
		everyLine(one("/psi power:Impulse"), given("energy", "2"), targets, given("mass", spirit.Masses[:3]...)),
		everyLine(one("/contact"), targets, given("mode", "Disable"), given("energy", "2")),
		everyLine(one("/item use", "/item drop", "/item give to:Tam", "/item give to:Husk"), given("name", "Sword", "Rations")),
		everyLine(one("/save"), given("kind", "STR", "DEX", "spells", "breath")),
		everyLine(one("/rest"), given("length", "short", "night", "day", "week")),
		everyLine(one("/aid"), targets), one("/effect end", "/concert form"),
	)
	for _, user := range one("ann", "bob") {
		reached, legal := map[string]bool{}, 0
		tb.reach(user, reached)
		for _, line := range typed {
			tb.reseed(1)
			if refused(tb.as(user, line)) {
				continue
			}
			if legal++; !reached[tb.outcome()] {
				t.Errorf("%s can type %s, and cannot tap it", user, line)
			}
		}
		if legal < 50 {
			t.Errorf("only %d of the lines were legal for %s", legal, user)
		}
	}
}
