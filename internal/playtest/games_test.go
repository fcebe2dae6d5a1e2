package playtest

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"psibot/internal/console"
	"psibot/internal/reply"
)

// A game is input for the terminal table. Each indented line checks the reply
// above it, for phrases parted by " | "; one that begins with ! must be absent.
//
//	table: ...       in what everyone is told
//	private: ...     in what only the caller is told
//	refused: ...     in a private refusal, which must change and roll nothing
//	sheet Ada: ...   on a sheet, as the GM sees it
//	offers /cmd x:   in the suggestions for the last option, after " -> "
//
// The numbers are worked out from the rules. Every die must be queued by a
// "dice" line, and every die that is queued must be thrown.
func TestGames(t *testing.T) {
	paths, _ := filepath.Glob("testdata/games/*.txt")
	if len(paths) == 0 {
		t.Fatal("there are no games")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			playGame(withFolder(t), path, readFile(t, path))
		})
	}
}

// A strictDice has only the faces that it is given.
type strictDice struct {
	faces map[int][]int
	short func(sides int)
}

func (d strictDice) Roll(sides int) int {
	if len(d.faces[sides]) == 0 {
		d.short(sides)
		return 1
	}
	face := d.faces[sides][0]
	d.faces[sides] = d.faces[sides][1:]
	return face
}

type game struct {
	*table
	where  string
	faces  map[int][]int
	answer reply.Reply
}

func playGame(tb *table, name, script string) {
	g := &game{table: tb, faces: map[int][]int{}}
	tb.dice.Roller = strictDice{g.faces, func(sides int) {
		tb.t.Errorf("%s: a d%d was thrown that is not queued", g.where, sides)
	}}
	lines := append(strings.Split(script, "\n"), "")
	for i, line := range lines[:len(lines)-1] {
		g.where = fmt.Sprintf("%s:%d", name, i+1)
		switch {
		case strings.HasPrefix(line, "dice "):
			g.queue(strings.Fields(line)[1:])
		case strings.HasPrefix(line, "  "):
			g.check(strings.TrimSpace(line))
		case strings.HasPrefix(line, "/"), strings.HasPrefix(line, "press "), strings.HasPrefix(line, "fill"):
			g.move(line, strings.HasPrefix(lines[i+1], "  refused:"))
		default:
			g.must(line)
		}
	}
}

func (g *game) queue(words []string) {
	sides, _ := strconv.Atoi(words[0][1:])
	for _, word := range words[1:] {
		face, _ := strconv.Atoi(word)
		g.faces[sides] = append(g.faces[sides], face)
	}
}

func (g *game) move(line string, wantRefusal bool) {
	before := g.stored()
	g.answer = g.do(line)
	switch {
	case refused(g.answer) != wantRefusal:
		g.t.Fatalf("%s: %s\ngot:\n%s", g.where, line, words(g.answer.Messages))
	case wantRefusal && (g.stored() != before || !g.answer.Messages[0].Private):
		g.t.Errorf("%s: the refusal was public, or changed something", g.where)
	}
	for sides, faces := range g.faces {
		if len(faces) > 0 {
			g.t.Errorf("%s: d%d %v were not thrown in:\n%s", g.where, sides, faces, words(g.answer.Messages))
		}
	}
	clear(g.faces)
}

func (g *game) check(line string) {
	if typed, ok := strings.CutPrefix(line, "offers "); ok {
		typed, want, _ := strings.Cut(typed, " ->")
		if got := strings.Join(g.suggestions(typed), " | "); got != strings.TrimSpace(want) {
			g.t.Errorf("%s: %s offers %q", g.where, typed, got)
		}
		return
	}
	kind, phrases, _ := strings.Cut(line, ": ")
	var got string
	switch name, isSheet := strings.CutPrefix(kind, "sheet "); {
	case isSheet:
		got = g.sheet(name)
	case kind == "table", kind == "private", kind == "refused":
		got = words(audience(g.answer, kind != "table"))
	default:
		g.t.Fatalf("%s: unknown check %q", g.where, kind)
	}
	expect(g.t, g.where, got, strings.Split(phrases, " | ")...)
}

// suggestions are for the last option on a line.
func (tb *table) suggestions(line string) []string {
	name, options, err := console.Parse(line)
	if err != nil {
		tb.t.Fatalf("%s: %v", line, err)
	}
	head := line[:strings.LastIndexByte(line, ':')]
	r := tb.blank()
	r.Command, r.Options, r.Focus = name, options, head[strings.LastIndexByte(head, ' ')+1:]
	return tb.bot.Handle(r).Suggestions
}
