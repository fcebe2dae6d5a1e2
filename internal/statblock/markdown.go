package statblock

import (
	"bytes"
	"cmp"
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"

	"psibot/internal/refuse"
	"psibot/internal/rules/gear"
	"psibot/internal/text"
)

// LargestMarkdown is the limit on a bestiary, in bytes.
const LargestMarkdown = 1 << 20

// The parser's time and memory grow with the lines and the marks that open them, and faster with their depth.
const (
	mostLinesAndMarks = 50_000
	deepestIndent     = 60
	longestLine       = 10_000
)

var (
	frontMatter = regexp.MustCompile(`(?s)^\s*---[ \t]*\n\w+:.*?\n---[ \t]*\n`)
	indent      = regexp.MustCompile(`^(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t])*`)
	htmlTag     = regexp.MustCompile(`</?[a-zA-Z][^<>]*>|^\{:.*\}$`)
	boldLine    = regexp.MustCompile(`^(?:\*\*[^*]+\*\*|__[^_]+__):?\s*\\?$`)
	// Two stats in a row, or HP and then a comma, at the start of the line or after a short name.
	statLine = regexp.MustCompile(`(?i)^(.{0,70}?[ :(])??(?:` +
		statForm + `(?:\([^()]*\))?[,;|•· ]*` + statForm + `|(?:\d+ ?hp|hp:? ?\d+)(?:,|$))`)
	hasStat = regexp.MustCompile(`(?i)hp|str|dex|wil|hit p`)
)

// ReadMarkdown reads a bestiary in which each monster has a heading and a stat line,
// as Cairn's own has. The rest of what is under the heading becomes its Notes.
func ReadMarkdown(file []byte) ([]Block, error) {
	if len(file) > LargestMarkdown {
		return nil, refuse.Because("A bestiary can be 1 MiB at most. Split it into several files.")
	}
	data, err := text.Decode(file)
	if err != nil {
		return nil, err
	}
	data = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(data)))
	if matter := frontMatter.Find(data); matter != nil { // blanked, so that line numbers hold
		data = append(bytes.Repeat([]byte("\n"), bytes.Count(matter, []byte("\n"))), data[len(matter):]...)
	}
	if err := checkBulk(data); err != nil {
		return nil, err
	}
	// Blocks only: parsing emphasis and links takes quadratic time on some text, and gear.Plain removes them.
	document := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...)).Parse(source.NewReader(data))
	p := page{data: data}
	if err := ast.Walk(document, p.visit); err != nil {
		return nil, err
	}
	p.note([]string{p.bold})
	if len(p.blocks) == 0 {
		return nil, refuse.Because("The file has no monster in it. Each needs a heading, and under it a stat line such as: %s.",
			example)
	}
	return p.blocks, nil
}

func checkBulk(data []byte) error {
	number, bulk, deepest := 0, 0, 0
	for line := range bytes.Lines(data) {
		number++
		if len(line) > longestLine {
			return refuse.Because("Line %d is longer than %d bytes. Break it into several.", number, longestLine)
		}
		opening := indent.Find(bytes.TrimRight(line, " \t\n"))
		if len(opening) > deepestIndent {
			return refuse.Because("Line %d is indented or nested too deeply.", number)
		}
		deepest = max(deepest, len(opening)) // even a blank line costs something for each list that is open
		if bulk += 1 + len(opening)/2 + deepest/8; bulk > mostLinesAndMarks {
			return refuse.Because("The file has too many lines and list items. Split it before line %d.", number)
		}
	}
	return nil
}

// A page is a bestiary part way through.
type page struct {
	bestiary
	data    []byte
	heading string
	bold    string // a line in bold: a name if a stat line comes next, and otherwise a note
	lead    Block  // whose Notes are what has come between the heading and a stat line
	found   bool   // the heading has its monster, which is the last of the blocks
	inList  bool   // that monster is a named item of a list, so later items may be monsters too
}

func (p *page) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering || node.Type() != ast.TypeBlock {
		return ast.WalkContinue, nil
	}
	if node.Kind() == ast.KindHeading {
		words := plain(string(node.Lines().Value(p.data)))
		if !isStatLine(words) {
			p.note([]string{p.bold})
			p.heading, p.bold, p.lead, p.found = strings.TrimRight(words, ": "), "", Block{}, false
			return ast.WalkContinue, nil
		}
	}
	if block, ok := node.(*ast.HTMLBlock); ok && block.HTMLBlockType == ast.HTMLBlockType2 { // a comment
		return ast.WalkContinue, nil
	}
	lines := node.Lines()
	var prose []string
	for i := 0; i < lines.Len(); i++ {
		at := lines.At(i)
		raw := strings.TrimSpace(string(at.Value(p.data)))
		line := plain(raw)
		if !isStatLine(line) {
			prose, p.bold = append(prose, p.bold), ""
			if boldLine.MatchString(raw) {
				p.bold = line
			} else {
				prose = append(prose, line)
			}
			continue
		}
		for ; i+1 < lines.Len() && len(line) < longestLine; i++ {
			next := lines.At(i + 1)
			rest := plain(string(next.Value(p.data)))
			if !runsOn(line, rest) {
				break
			}
			line += " " + rest
		}
		p.note(prose)
		prose = nil
		if err := p.readStats(line, node.Parent().Kind() == ast.KindListItem); err != nil {
			return ast.WalkStop, refuse.At("Line "+strconv.Itoa(1+bytes.Count(p.data[:at.Start], []byte("\n"))), err)
		}
	}
	p.note(prose)
	return ast.WalkContinue, nil
}

func plain(line string) string {
	return gear.Plain(html.UnescapeString(htmlTag.ReplaceAllString(line, " ")))
}

func isStatLine(line string) bool {
	line = line[:min(len(line), 140)]
	return strings.ContainsAny(line, "0123456789") && hasStat.MatchString(line) && statLine.MatchString(line)
}

var attackAhead = regexp.MustCompile(`(?i)^(?:(?:[\pL'-]+ ){0,4}\(\d*d\d|detachment$)`)

// runsOn reports whether a stat line was wrapped, and next is more of it.
func runsOn(line, next string) bool {
	if m := leadingStat.FindStringSubmatch(next); m != nil {
		return !strings.EqualFold(m[3]+m[4], "HP")
	}
	unfinished := strings.HasSuffix(line, ",") || strings.Count(line, "(") > strings.Count(line, ")")
	return unfinished && !isStatLine(next) || attackAhead.MatchString(next)
}

func (p *page) note(lines []string) {
	into := &p.lead
	if p.found {
		into = &p.blocks[len(p.blocks)-1]
	}
	into.AddNote(strings.Join(lines, " "))
}

func (p *page) readStats(line string, listed bool) error {
	block, _, err := Parse(line)
	if name := text.Fold(block.Name); name == "stats" || name == "statistics" {
		block.Name = ""
	}
	block.Name, p.bold = cmp.Or(block.Name, strings.TrimRight(p.bold, ": ")), ""
	// An ability may quote figures, or give those of a leader or a spawn.
	if p.found && (listed && !p.inList || block.Name == "" && err == nil) {
		p.note([]string{line})
		return nil
	}
	if err != nil {
		return err
	}
	if block.Name == "" {
		block.Name = p.heading
		for note := range strings.Lines(p.lead.Notes) {
			block.AddNote(note)
		}
	}
	p.found, p.inList = true, listed && block.Name != p.heading
	if block.Name == "" {
		return refuse.Because("This stat line has no name. Put a heading above it, as in: # Bandit.")
	}
	if err := block.Tidy(); err != nil {
		return err
	}
	return p.add(block)
}
