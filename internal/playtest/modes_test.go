package playtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

// What a mode can be aimed at, and who gets a save against it.
type aim int

const (
	atNothing aim = iota
	atMind        // no save
	hostile
	uninvited // a save unless contact was accepted
	moving    // no contact; a save if unwilling
	bolting   // no contact; a save against breath
)

// A use is one way to use a mode, with what the rules say of it for a Master
// with every score 18 and an allowance of 7, at 08:00, when every d6, d4 and d3 shows 2.
type use struct {
	mode, options string
	cost          int
	aim           aim
	says          string // with or without a target
	does          string // to a target whose save fails
	notOn         string
}

var uses = []use{
	{mode: "Disable", cost: 1, aim: hostile, says: "language, limb or sense | 18 minutes"},
	{mode: "Coerce", cost: 2, aim: hostile, says: "while they concentrate", notOn: "self"},
	{mode: "Lock", cost: 2, aim: hostile, says: "is Locked | 18 minutes"},
	{mode: "Puppet", options: "energy:3", cost: 3, aim: hostile, says: "(living) | 1 HP each | until it is ended", notOn: "self"},
	{mode: "Drain", aim: hostile, says: "[2, 2] = 4", does: "HP 20 → 16/30 | gains 3 temporary", notOn: "self down"},
	{mode: "Mass Sense", cost: 1, says: "2304 yd of air, 64 yd of earth, or 64 in of stone | concentrate"},
	{mode: "Mind Sense", cost: 1, aim: atMind, says: "2304 yd of air | concentrate", notOn: "self"},
	{mode: "Project", cost: 1, says: "up to 2 miles | until it is ended"},
	{mode: "Project", options: "energy:2", cost: 2, says: "up to 5 miles"},
	{mode: "Project", options: "energy:3", cost: 3, says: "up to 18 miles"},
	{mode: "Consult", cost: 2, says: "[Definite] | [No answer]"},
	{mode: "Divine", says: "[Definite] | [No answer]"},
	{mode: "Bolt", options: "energy:3", cost: 3, aim: bolting, says: "[2, 2, 2, 2, 2, 2] = 12", does: "HP 20 → 8/30"},
	{mode: "Glamor", cost: 1, says: "perceive | concentrate"},
	{mode: "Radiance", cost: 1, says: "warms 5 people | 10 hours"},
	{mode: "Radiance", options: "energy:3", cost: 3, says: "warms 20 people"},
	{mode: "Figment", cost: 2, says: "two senses | 18 minutes"},
	{mode: "Substance", options: "energy:5", cost: 5,
		says: "80 lb of earth | 20 lb of horn | 5 lb of base metal | 20 oz of precious | 10 hours"},
	{mode: "Construct", cost: 3, says: "three instructions | 10 hours"},
	{mode: "Search", cost: 1, aim: uninvited, says: "the conscious memories"},
	{mode: "Search", options: "energy:2", cost: 2, aim: uninvited, says: "the unconscious memories"},
	{mode: "Publish", cost: 1, says: "18 minutes"},
	{mode: "Redact", cost: 2, aim: hostile, says: "sinks out of reach | until it is ended"},
	{mode: "Balance", cost: 1, aim: uninvited, says: "goes calm"},
	{mode: "Balance", options: "energy:2", cost: 2, aim: atMind, says: "[2] = 2 HP healed", does: "HP 20 → 22/30"},
	{mode: "Balance", options: "energy:3", cost: 3, aim: atMind, says: "One disease"},
	{mode: "Lock", options: "with:Program", cost: 3, aim: hostile, says: "18 days | !is Locked"},
	{mode: "Disable", options: "with:Subtlety", cost: 2, aim: hostile, says: "passes unnoticed"},
	{mode: "Float", options: "energy:3", cost: 3, aim: moving, says: "64 × the body weight | 144 yd | concentrate"},
	{mode: "Impulse", options: "energy:3", cost: 3, aim: moving, says: "could move 8 × body weight | damage",
		does: "288 yd | HP 20 → 16/30"},
	{mode: "Atmosphere", cost: 1, says: "still for 2304 yd"},
	{mode: "Atmosphere", options: "energy:2", cost: 2, says: "Winds blow | 1152 yd"},
	{mode: "Float", options: "with:Support", cost: 2, aim: moving, says: "run on the air"},
	{mode: "Disable", options: "with:Forceful", cost: 2, aim: hostile, says: "Forceful", does: "pays 1 energy to Forceful"},
}

const (
	awakenedTarget   = "/character create name:Tam system:spirit scores:10 10 10 12 10 10 hp:30 powers:Search"
	unawakenedTarget = "/character create name:Tam system:spirit scores:10 10 10 10 10 10 hp:30 awakened:false"
	wounded          = "\n/character edit name:Tam field:hp value:20"
)

var targets = map[string]string{
	"none":       "",
	"self":       "/character edit name:Sage field:hp value:20",
	"willing":    awakenedTarget + wounded + "\n/contact as:Sage target:Tam\npress Accept",
	"unawakened": unawakenedTarget + wounded,
	"resisting":  awakenedTarget + wounded,
	"down":       awakenedTarget + "\n/damage dice:30 target:Tam",
	"cairn":      "/character create name:Tam system:cairn scores:10 1 1 hp:30 armor:3" + wounded,
}

// twos fail every save in this test: too low for a target number, and too high for a score of 1.
type twos struct{}

func (twos) Roll(int) int { return 2 }

var allModes = strings.Join(text.Names(spirit.Modes, (*spirit.Mode).String), ",")

func TestEveryModeAgainstEveryKindOfTarget(t *testing.T) {
	for _, mode := range spirit.Modes {
		if !slices.ContainsFunc(uses, func(u use) bool { return u.mode == mode.Name || u.options == "with:"+mode.Name }) {
			t.Errorf("%s has no row", mode)
		}
	}
	for _, u := range uses {
		for kind, setUp := range targets {
			t.Run(u.mode+" "+u.options+" on "+kind, func(t *testing.T) {
				tb := newTable(t)
				tb.dice.Roller = twos{}
				tb.must("/character create name:Sage system:spirit scores:18 18 18 18 18 18 hp:30 level:14 powers:"+allModes,
					setUp)
				u.check(tb, kind)
			})
		}
	}
}

func (u use) check(tb *table, kind string) {
	line := fmt.Sprintf("/psi as:Sage power:%s %s", u.mode, u.options)
	if kind != "none" {
		line += " target:" + cmp.Or(map[string]string{"self": "Sage"}[kind], "Tam")
	}
	answer := tb.do(line)
	if want := kind != "none" && u.aim == atNothing || strings.Contains(u.notOn, kind); refused(answer) != want {
		tb.t.Fatalf("%s:\n%s", line, words(answer.Messages))
	} else if want {
		return
	}
	said, needsContact := words(answer.Messages), u.aim == atMind || u.aim == hostile || u.aim == uninvited
	if kind == "resisting" && needsContact {
		said += words(tb.must("dice d20 20", "press Probing").Messages)
	}
	expect(tb.t, line, said, strings.Split(u.says, " | ")...)
	if u.does != "" && kind != "none" && kind != "down" {
		expect(tb.t, line, said, strings.Split(u.does, " | ")...)
	}
	u.checkAftermath(tb, kind, said, needsContact)
}

func (u use) checkAftermath(tb *table, kind, said string, needsContact bool) {
	sage := tb.character("Sage")
	if inContact := len(sage.Contacts) > 0; inContact != (kind == "willing" || needsContact && kind != "none" && kind != "self") {
		tb.t.Errorf("contacts %v after:\n%s", sage.Contacts, said)
	}
	if saved := strings.Contains(said, "fails a save"); saved != u.allowsSave(kind) {
		tb.t.Errorf("a save was rolled: %v, in:\n%s", saved, said)
	}
	if toll := kind == "self" && u.options == "with:Forceful"; sage.Spent != u.cost && !toll {
		tb.t.Errorf("%d energy was spent; want %d", sage.Spent, u.cost)
	}
}

func (u use) allowsSave(kind string) bool {
	switch {
	case kind == "none":
		return false
	case u.aim == bolting:
		return true
	case kind == "self":
		return false
	}
	return u.aim == hostile || kind != "willing" && (u.aim == uninvited || u.aim == moving && kind != "down")
}
