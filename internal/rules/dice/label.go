package dice

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Words that hold these are more likely a mistyped roll, or another bot's, than a label.
var notationInWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`^[-+*/)}\]<>=≤≥%!^,.\d]`, `^[({]\s*[\d(]`, `^[({\[]$`,
		`\b\d*d[\d%]`, `\b\d+df\b`,
		`[-+*/^<>=≤≥]\s*\d`, `^(plus|minus|times) \d`,
		`[-+*<>=≤≥]\s*(` + strings.Join(scoreNames, "|") + `)\b`, `\s\+\s*\pL`,
		`\b(keep|drop|reroll)\s*(the )?(\d|(high|low|highest|lowest|best|worst|ones)\b)`,
		`^(explode|explodes|exploding|p|nr|ul|u|uo|cf|ra|x)$`,
	}, "|"))
})

// A letter or two before a number is some bot's modifier, as in t7 or b1.
var modifierWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([a-z]{1,2}|min|max)\d`) })

// These stand before a number in labels, as in "vs AC15".
var figureNames = []string{"ac", "dc", "hp", "hd", "xp", "lv", "gp", "cr"}

func isModifierWord(word string) bool {
	return modifierWord().MatchString(word) && !slices.Contains(figureNames, word[:2])
}

func looksLikeNotation(words string) bool {
	words = strings.TrimSpace(words)
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return !inWord(r) }) {
		if _, isEdge := edges[word]; isEdge || isModifierWord(word) {
			return true
		}
	}
	return words != "" && notationInWords().MatchString(words)
}

// words steps over a label that ends at end, which must not look like notation.
func (p *parser) words(end int) string {
	at := p.at
	p.at = end
	if looksLikeNotation(string(p.plain[at:end])) {
		p.leftOver(at)
	}
	return strings.TrimSpace(string(p.typed[at:end]))
}

func (p *parser) leftOver(at int) {
	p.fail(at, "this is left over and looks like notation. If it is a label, put # before it")
}

// label reads whatever follows a roll, up to the next.
func (p *parser) label() string {
	spaced := p.skipSpace()
	at, end := p.at, p.find(';')
	switch {
	case at == end:
		return ""
	case p.take('#'):
		p.at = p.endOfFreeLabel()
		return strings.TrimSpace(string(p.typed[at+1 : p.at]))
	case p.takeText("//"):
		if p.startsTerm() { // it could have been division, so it is a label only by choice
			p.at = end
			return strings.TrimSpace(string(p.typed[at+2 : end]))
		}
		return p.words(end)
	case spaced && p.takeText("! "):
		// Anything may follow, unless the ! has only strayed from its die.
		first, _, _ := strings.Cut(string(p.plain[p.at:end]), " ")
		if isModifierWord(first) || strings.IndexAny(first, "+-*/<>=") == 0 {
			p.fail(at, "to explode a die, put ! right against it. For a label, write #")
			return ""
		}
		p.at = p.endOfFreeLabel()
		return strings.TrimSpace(string(p.typed[at+1 : p.at]))
	case spaced && p.peek(0) == '!' && at+1 < end:
		p.at++
	case !spaced:
		p.leftOver(at)
		return ""
	}
	return p.words(end)
}

// endOfFreeLabel passes over semicolons, unless another roll follows one.
func (p *parser) endOfFreeLabel() int {
	for p.several {
		end := p.find(';')
		p.at = end
		if !p.take(';') || p.startsTerm() || p.startsName() {
			return end
		}
	}
	return len(p.plain)
}

// heading reads the label of "(Attack) d20+5".
func (p *parser) heading() {
	at, end := p.at, p.find(')')
	if p.peek(0) != '(' || !unicode.IsLetter(p.peek(1)) || end == len(p.plain) {
		return
	}
	inside := string(p.plain[at+1 : end])
	p.at = end + 1
	counts := p.startsDie() && slices.Contains(scoreNames, inside) // as in "(DEX)d6"
	p.skipSpace()
	if next := p.peek(0); counts || looksLikeNotation(inside) || !inWord(next) && next != '(' && next != '{' || p.word() == "x" {
		p.at = at
		return
	}
	p.notes = append(p.notes, strings.TrimSpace(string(p.typed[at+1:end])))
}

// tag reads the label of "1d6[fire]", after its bracket.
func (p *parser) tag(term node) node {
	end := p.find(']')
	if end == len(p.plain) {
		p.fail(p.at-1, "I expected a closing ]")
		return term
	}
	words := p.words(end)
	if !p.take(']') || words == "" {
		return term
	}
	p.notes = append(p.notes, words)
	return tagged{term, words}
}

// A tagged term shows its label beside its dice. The label is no part of the notation.
type tagged struct {
	node
	words string
}

func (t tagged) roll(r Roller, result *Result) int64 {
	defer result.write(" " + t.words)
	return t.node.roll(r, result)
}

func untagged(n node) node {
	if t, ok := n.(tagged); ok {
		return untagged(t.node)
	}
	return n
}
