package format1_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Wording is free to change, so replies are compared by their facts: numbers, names and people's own words.
var (
	fact = regexp.MustCompile(`\d+|“[^”]*”|@\w+|\b(Ada|Bo|Bram|Bree|Cass|Cyr|Dov|Dunn|Eli|Fay|Ghoul|Gil|Hale|` +
		`Hexer|Hob|Ilse|Ivo|Ivy|Jory|Kit|Lich|Lurker|Monk|Mule|Oru|Rat|Sage|Shade|Witch|Zoë)\b`)
	// Reminders of the rules, reasons, buttons and page numbers are no part of the game.
	chatter = regexp.MustCompile(`(?m)^(🔒 )?(⚖️|⚠️|Page \d|\[\D).*$`)
	changes = regexp.MustCompile(`[\d/]+ → [\d/]+`)
)

func sorted(found []string) []string { return slices.Compact(slices.Sorted(slices.Values(found))) }

func factsIn(reply string) []string {
	found := fact.FindAllString(chatter.ReplaceAllString(reply, ""), -1)
	return slices.DeleteFunc(sorted(found), func(f string) bool { return f == "0" }) // which may go without saying
}

func changesIn(reply string) []string { return sorted(changes.FindAllString(reply, -1)) }

func without(these, those []string) []string {
	return slices.DeleteFunc(slices.Clone(these), func(s string) bool { return slices.Contains(those, s) })
}

// A shown is what the released psibot showed one user.
type shown struct {
	Channel, User, Line string
	Refused             bool
	Pages               []string
}

// A player could once look up an NPC whom they had not met.
var nowHidden = []string{
	`table /character show name:"Rat 1"`, `general /character show name:"Rat 1"`, `general /character show name:"Rat 2"`,
	`general /character show name:"Lurker"`,
}

// And anyone could see a subtle effect on a player's character, which is now for that player alone.
const subtle = "⏳ Coerce · “open the gate”"

func (s shown) compare(t *testing.T, tb *table, channel string) {
	t.Helper()
	answer, old := tb.do(channel, s.User, s.Line), strings.Join(s.Pages, "\n")
	if s.User == "bob" {
		old = strings.ReplaceAll(old, subtle, "")
	}
	now, hidden := tb.read(channel, s.User, answer), s.User != "gm" && slices.Contains(nowHidden, s.Channel+" "+s.Line)
	lost, gained := without(factsIn(old), factsIn(now)), without(factsIn(now), factsIn(old))
	switch {
	case refused(answer) != (s.Refused || hidden):
		t.Errorf("%s in %s: %s was\n%s\nand is\n%s", s.User, s.Channel, s.Line, old, now)
	case refused(answer):
	case len(lost)+len(gained) > 0:
		t.Errorf("%s in %s: %s has lost %q and gained %q. It was\n%s\nand is\n%s",
			s.User, s.Channel, s.Line, lost, gained, old, now)
	}
}

// ofTheGame leaves out the lists, whose contents are the sheets and entries over again.
func (s shown) ofTheGame() bool {
	return strings.HasPrefix(s.Line, "/log entry") || strings.HasPrefix(s.Line, "/character show") || s.Line == "/time"
}
