package playtest

import (
	"hash/crc32"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"psibot/internal/campaign"
	"psibot/internal/reply"
	"psibot/internal/text"

	"github.com/google/go-cmp/cmp"
)

// A secret is two ways for a game to begin, which bob must not tell apart.
// Moves that the rules say would reveal it are left out.
type secret struct {
	both             string // the GM's set-up
	user, one, other string
	revealedBy       string
	holder           string // whom a tap must not make a move on
}

const (
	twin = `/character create name:Eve system:both scores:30 15 15 15 15 15 30 hp:25 level:6 powers:Disable,Subtlety
/character edit name:Eve field:owner value:eve
/character create name:Pip system:spirit scores:9 9 9 9 9 9 hp:20 awakened:false
/character edit name:Pip field:owner value:bob
/character edit name:Witch field:hidden value:false`
	// Whatever makes a secret's holder pay, or answer for themselves.
	atAda   = `(psi|contact).*target:Ada`
	nothing = `^$`

	spy = "/character create name:Spy system:both scores:30 15 15 15 15 15 30 hp:25 level:8 psionic_dice:2 npc:true powers:Zap,Mind Blank,"
)

func witch(changes ...string) string {
	return strings.Join(text.Map(changes, func(change string) string {
		return "/character edit name:Witch field:" + strings.Replace(change, " ", " value:", 1)
	}), "\n")
}

// failed is a use of a mode, against which the save fails.
func failed(use string) string { return "dice d20 1\n/psi " + use }

// onCyr is a use of a mode on Cyr, who saves by rolling under.
func onCyr(use string) string { return "dice d20 20\n/psi target:Cyr " + use }

var secrets = map[string]secret{
	"a defence": {user: "ann", holder: "Ada", revealedBy: `attack.*target:Ada`,
		one: "dice d6 1 2\n/defend mode:Mind Blank dice:2", other: "dice d6 3\n/defend mode:Mental Barrier"},
	"a forcing mode": {user: "ann", holder: "Ada", revealedBy: `press (Accept|Binding|Discernment|Probing)|` + atAda,
		one:   "/contact target:Bram mode:Disable note:sight",
		other: "/contact target:Bram mode:Search energy:2 with:Forceful note:home"},
	"a standing answer": {user: "ann", holder: "Ada", revealedBy: atAda + "|undo", one: "/defend mode:binding"},
	"a Program's triggers": {user: "ann", revealedBy: `effect`,
		one: onCyr("power:Disable with:Program note:bells"), other: onCyr("power:Disable with:Program note:dusk; rain")},
	"a memory": {user: "ann", revealedBy: `effect`, one: onCyr("power:Redact note:the well"),
		other: onCyr("power:Redact note:a name")},
	"Subtlety's user": {user: "gm", holder: "Ada", revealedBy: atAda,
		one: onCyr("as:Ada power:Disable with:Subtlety"), other: onCyr("as:Eve power:Disable with:Subtlety")},
	// The wasting would fell her, or take dice to mend.
	"a subtle use": {user: "ann", holder: "Ada", revealedBy: atAda + "|undo|effect|days|(day|week) party|(damage|strike).*Ada",
		one: "/psi power:Project with:Subtlety"},
	"a subtle use on another": {user: "ann", holder: "Ada", revealedBy: atAda + "|undo|effect",
		one: onCyr("power:Disable note:sight with:Subtlety")},
	"who has crept into the victim": {user: "gm", holder: "Ada", revealedBy: atAda,
		one:   failed("as:Ada target:Pip power:Disable note:sight with:Subtlety"),
		other: failed("as:Eve target:Pip power:Disable note:sight with:Subtlety")},
	"that the victim was Searched and Redacted": {user: "ann", holder: "Ada", revealedBy: atAda + "|undo|effect",
		one: failed("target:Pip power:Search with:Subtlety") + "\n" +
			failed("target:Pip power:Redact note:the well with:Subtlety")},
	"that the victim's wound was a Drain": {user: "ann", holder: "Ada", revealedBy: atAda + "|undo|concert",
		one:   "dice d4 2 2\n" + failed("target:Pip power:Drain with:Subtlety"),
		other: "dice d6 2 2\n" + failed("target:Pip power:Bolt with:Subtlety")},
	"an NPC's sheet": {user: "gm", holder: "Witch", revealedBy: `(psi|contact).*target:Witch|undo|fight`,
		one: witch("max_hp 90", "hp 90", "max_wis 90", "wis 90"), other: witch("max_hp 99", "hp 95", "max_wis 99", "wis 95")},
	// No skip but a minute's ends between the two.
	"how long an NPC's mode lasts": {user: "gm", holder: "Witch", revealedBy: `advance:(1m|sunset)|target:Witch`,
		one:   witch("max_cha 16", "cha 16") + "\n" + failed("as:Witch target:Pip power:Disable"),
		other: witch("max_cha 17", "cha 17") + "\n" + failed("as:Witch target:Pip power:Disable")},
	"a foe's armour, gear and wounds": {user: "gm", revealedBy: `undo|(psi|contact).*target:Witch`,
		both: witch("max_hp 999", "hp 999") + "\n/fight foes:Witch party:Bram, Cyr",
		one:  "/item add as:Witch name:Mail (2 Armor), Key\n" + witch("hp 900"), other: witch("gold 50")},
	"an NPC's part in a concert": {user: "gm", holder: "Witch", revealedBy: `concert|undo|advance|rest|target:Witch|fight`,
		both: "/concert form as:Bram energy:2\n/concert join as:Witch energy:7",
		one:  witch("reserve 8") + "\n/concert begin as:Bram", other: witch("reserve 3") + "\n/concert begin as:Bram"},
	"an unmet NPC": {user: "gm", revealedBy: `undo`, one: "/character create name:Spy system:cairn scores:9 9 9 hp:1 npc:true"},
	"moves offstage": {user: "gm", revealedBy: `undo|effect|press`, one: spy + allModes + `
		/npc add name:Spook stats:3 HP, 9 STR, 9 DEX, 9 WIL, claw (d6) count:2
		/save as:Spy kind:DEX
		/psi as:Spy power:Mind Sense
		/psi as:Spy power:Consult note:Who?
		/psi as:Spy power:Zap dice:1 target:Spook 1
		/contact as:Spy target:Spook 1
		/strike as:Spook 1 target:Spook 2
		/item add as:Spy name:Cloak
		/effect add name:lurking target:Spy duration:10 minutes
		/defend as:Spy mode:Mind Blank dice:1
		/concert form as:Spy`},
	"the GM's own monster": {user: "gm", revealedBy: `undo`,
		one: "/npc add name:Ghoul stats:6 HP, 9 STR, 9 DEX, 9 WIL, claw (d6)"},
	"a player's notes": {user: "ann", revealedBy: nothing,
		one: "/character edit field:notes value:A spy", other: "/character edit field:notes value:A saint"},
	"what two minds say": {user: "ann", revealedBy: nothing, both: "/contact as:Ada target:Cyr", one: "/bespeak text:Run",
		other: "/bespeak text:Stay and fight"},
	"a roll for the GM": {user: "ann", revealedBy: nothing,
		one: "dice d20 3\n/roll dice:d20 # lying visibility:gm", other: "dice d6 6 6\n/roll dice:2d6 visibility:gm"},
}

// Everything by which bob can look at the game.
var (
	looks = []string{
		"/status", "/log", "/log character:Ada", "/log character:Cyr", "/log character:Pip", "/log entry:8.1",
		"/character list", "press Details",
		"/character show name:Ada", "/character show name:Eve", "/character show name:Cyr", "/character show name:Witch",
		"/character show name:Sp",
		"/character show name:Pip", "/character show name:Pip share:true", "/character show name:Bram", "/help",
		"/rules topic:Ghoul",
		"/privacy export", "/character export name:Ada", "/character export name:Pip", "/character export name:Witch",
		"/campaign export",
		"/recap", "press Read", "/act", "/homebrew export", "/campaign list", "/effect end effect:none",
		"/odds attack mode:Mind Spike dice:1", "/undo",
	}
	halfTyped = []string{
		"/attack target:", "/attack as:", "/effect end effect:", "/effect trigger effect:", "/undo entry:", "/psi as:Ada power:",
		"/defend as:Ada mode:",
		"/log character:", "/character forget name:Witch power:", "/strike target:", "/strike as:Witch weapon:",
		"/item drop as:Witch name:",
		"/item give to:", "/npc add name:Gh", "/rules topic:Gh", "/concert join conductor:",
		"/bespeak as:Pip target:", "/save who:",
	}
)

func TestGamesThatDifferOnlyInASecretLookTheSame(t *testing.T) {
	t.Parallel()
	for name, s := range secrets {
		t.Run(name, func(t *testing.T) { someGames(t, max(*games/3, 1), crc32.ChecksumIEEE([]byte(name)), s.check) })
	}
}

// twins are the two games of a secret.
type twins struct {
	t          *testing.T
	one, other *table
}

// same compares all that bob is sent, down to the ids of buttons and the bytes of files.
func (w twins) same(user string, replies ...reply.Reply) {
	w.t.Helper()
	for i := range replies {
		if user != "bob" {
			replies[i] = reply.Say(audience(replies[i], false)...)
		}
		replies[i].Messages = append([]reply.Message{}, replies[i].Messages...)
	}
	if !reflect.DeepEqual(replies[0], replies[1]) {
		files := cmp.Transformer("text", func(data []byte) string { return string(data) })
		w.t.Fatalf("bob can tell:\n%s", cmp.Diff(replies[0], replies[1], files))
	}
}

func (w twins) look() {
	for _, line := range looks {
		w.same("bob", play(w.t, "bob", line, w.one, w.other)...)
	}
	w.one.do("as bob")
	w.other.do("as bob")
	for _, line := range halfTyped {
		if diff := cmp.Diff(w.one.suggestions(line), w.other.suggestions(line)); diff != "" {
			w.t.Fatalf("%s:\n%s", line, diff)
		}
	}
}

func (s secret) check(t *testing.T, c chooser, seed uint64) {
	w := twins{t, seatParty(t, seed), seatParty(t, seed)}
	w.one.must(twin, s.both, "as "+s.user)
	w.other.must(twin, s.both, "as "+s.user)
	w.same(s.user, w.one.must(s.one), w.other.must(s.other))
	if w.one.stored() == w.other.stored() {
		t.Fatal("the two games do not differ")
	}
	w.look()
	revealing, moves := regexp.MustCompile(s.revealedBy), append([]string{"/undo"}, playMoves...)
	for step := 1; step <= 48; step++ {
		user, line := c.among("Bram", "Cyr").move(w.one, moves)
		if step%8 >= 4 {
			user, line = c.among("Bram").
				move(w.one, slices.DeleteFunc(slices.Clone(tapMoves), func(move string) bool { return move == "tap" }))
		}
		if !revealing.MatchString(line) {
			seed = c.Uint64() // secret moves may have thrown dice of their own
			w.one.reseed(seed)
			w.other.reseed(seed)
			before := w.one.newest()
			replies := play(t, user, line, w.one, w.other)
			if strings.HasPrefix(line, "tap") && s.touchedBy(w.one.newest(), before) {
				return
			}
			w.same(user, replies...)
		}
		if step%24 == 0 {
			w.look()
		}
	}
}

// touchedBy reports whether a tap has made a move on the secret's holder, which the rules may let reveal it.
func (s secret) touchedBy(now, before *campaign.Entry) bool {
	return now.Number != before.Number && slices.ContainsFunc(now.Cast, func(card campaign.Card) bool {
		return card.Name == s.holder
	})
}

func (tb *table) newest() (newest *campaign.Entry) {
	tb.ledger(func(l *campaign.Ledger) { newest = slices.Collect(l.Recent(1, nil))[0] })
	return newest
}
