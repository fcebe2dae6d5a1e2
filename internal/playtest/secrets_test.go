package playtest

import (
	"regexp"
	"testing"

	"psibot/internal/reply"

	"github.com/google/go-cmp/cmp"
)

// A secret is two ways for a game to begin, which bob must not tell apart.
// Moves that the rules say would reveal it are left out.
type secret struct {
	user, one, other string
	revealedBy       string
}

const (
	twin = `/character create name:Eve system:both scores:30 15 15 15 15 15 30 hp:25 level:6 powers:Disable,Subtlety
/character edit name:Eve field:owner value:eve
/character edit name:Witch field:hidden value:false`
	// Whatever makes a secret's holder pay, or answer for themselves.
	atAda = `(psi|contact).*target:Ada`
)

var secrets = map[string]secret{
	"a defence": {"ann", "dice d6 1 2\n/defend mode:Mind Blank dice:2", "dice d6 3\n/defend mode:Mental Barrier", `attack.*target:Ada`},
	"a forcing mode": {"ann", "/contact target:Bram mode:Disable note:sight", "/contact target:Bram mode:Search energy:2 with:Forceful note:home",
		`press (Accept|Binding|Discernment|Probing)|` + atAda},
	"a standing answer":    {"ann", "/defend mode:binding", "", atAda + "|undo"},
	"a Program's triggers": {"ann", "dice d20 20\n/psi power:Disable target:Cyr with:Program note:bells", "dice d20 20\n/psi power:Disable target:Cyr with:Program note:dusk; rain", `effect`},
	"a memory":             {"ann", "dice d20 20\n/psi power:Redact target:Cyr note:the well", "dice d20 20\n/psi power:Redact target:Cyr note:a name", `effect`},
	"Subtlety's user":      {"gm", "dice d20 20\n/psi as:Ada power:Disable target:Cyr with:Subtlety", "dice d20 20\n/psi as:Eve power:Disable target:Cyr with:Subtlety", atAda},
	"a subtle use":         {"ann", "/psi power:Project with:Subtlety", "", atAda + "|undo|effect|days|(day|week) party|damage.*Ada"}, // the wasting would fell her, or take dice to mend
	"an NPC's sheet": {"gm", "/character edit name:Witch field:max_hp value:90\n/character edit name:Witch field:hp value:90\n/character edit name:Witch field:max_wis value:90\n/character edit name:Witch field:wis value:90",
		"/character edit name:Witch field:max_hp value:99\n/character edit name:Witch field:hp value:95\n/character edit name:Witch field:max_wis value:99\n/character edit name:Witch field:wis value:95",
		`(psi|contact).*target:Witch|undo`},
	"an unmet NPC":      {"gm", "/character create name:Spy system:cairn scores:9 9 9 hp:1 npc:true", "", `undo`},
	"a roll for the GM": {"ann", "dice d20 3\n/roll dice:d20 # lying visibility:gm", "dice d6 6 6\n/roll dice:2d6 visibility:gm", `^$`},
}

// Everything by which bob can look at the game.
var (
	looks = []string{"/status", "/log", "/log character:Ada", "/log character:Cyr", "/log entry:8.1", "/character list", "/privacy export", "press Details",
		"/character show name:Ada", "/character show name:Eve", "/character show name:Cyr", "/character show name:Witch", "/character show name:Sp",
		"/character export name:Ada", "/campaign export", "/effect end effect:none", "/odds attack mode:Mind Spike dice:1", "/undo"}
	halfTyped = []string{"/attack target:", "/attack as:", "/effect end effect:", "/effect trigger effect:", "/undo entry:", "/psi as:Ada power:", "/defend as:Ada mode:", "/log character:", "/character forget name:Witch power:"}
)

func TestGamesThatDifferOnlyInASecretLookTheSame(t *testing.T) {
	for name, s := range secrets {
		t.Run(name, func(t *testing.T) { eachGame(t, s.check) })
	}
}

func (s secret) check(t *testing.T, c chooser, seed uint64) {
	one, other := seatParty(t, seed), seatParty(t, seed)
	same := func(user string, replies ...reply.Reply) {
		t.Helper()
		for i := range replies {
			if user != "bob" {
				replies[i].Messages = audience(replies[i], false)
			}
		}
		if diff := cmp.Diff(asJSON(replies[0].Messages), asJSON(replies[1].Messages)); diff != "" && len(replies[0].Messages)+len(replies[1].Messages) > 0 {
			t.Fatalf("bob can tell:\n%s\n%s\n%s", diff, words(replies[0].Messages), words(replies[1].Messages))
		}
	}
	one.must(twin, "as "+s.user)
	other.must(twin, "as "+s.user)
	same(s.user, one.must(s.one), other.must(s.other))
	if one.stored() == other.stored() {
		t.Fatal("the two games do not differ")
	}
	c.actors = []string{"Bram", "Cyr"}
	revealing := regexp.MustCompile(s.revealedBy)
	for range 8 {
		for _, line := range looks {
			same("bob", play(t, "bob", line, one, other)...)
		}
		one.do("as bob")
		other.do("as bob")
		for _, line := range halfTyped {
			if diff := cmp.Diff(one.suggestions(line), other.suggestions(line)); diff != "" {
				t.Fatalf("%s:\n%s", line, diff)
			}
		}
		for range 3 {
			if user, line := c.move(one, append([]string{"/undo"}, playMoves...)); !revealing.MatchString(line) {
				seed = c.Uint64() // secret moves may have thrown dice of their own
				one.reseed(seed)
				other.reseed(seed)
				same(user, play(t, user, line, one, other)...)
			}
		}
	}
}
