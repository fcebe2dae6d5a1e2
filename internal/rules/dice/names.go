package dice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"psibot/internal/refuse"
	"psibot/internal/text"
)

// Names says what a name means, and may be nil. It is given names as text.Fold
// leaves them, several for one term, and is never called for plain dice.
type Names func(name string) (meaning Meaning, found bool)

// A Meaning is a saved roll if it has Notation, and otherwise a value on a sheet.
type Meaning struct {
	Score    int // used when it is compared
	Modifier int // used when it is added

	Notation string
	Name     string // as it was saved, for the label; as it was typed if empty
}

// MostNameCharacters is the longest name that is looked for.
const MostNameCharacters = 40

// Saved rolls that each use several others could otherwise take for ever to write out.
const mostExpansions = 50

var scoreNames = []string{"str", "dex", "con", "int", "wis", "cha", "wil"}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// lookUp finds the longest name that comes next, and where it ends.
func (p *parser) lookUp() (meaning Meaning, end int, found bool) {
	if p.names == nil {
		return Meaning{}, 0, false
	}
	for end = min(p.at+MostNameCharacters, len(p.plain)); end > p.at; end-- {
		if last := p.plain[end-1]; last == ' ' || inWord(last) && inWord(p.peek(end-p.at)) {
			continue
		}
		typed := string(p.typed[p.at:end])
		if meaning, found = p.names(text.Fold(typed)); found {
			meaning.Name = cmp.Or(meaning.Name, typed)
			return meaning, end, true
		}
	}
	return Meaning{}, 0, false
}

// name reads a sheet's value or a saved roll as a term.
func (p *parser) name() node {
	at := p.at
	meaning, end, found := p.lookUp()
	if !found {
		p.fail(at, p.unknown())
		return number(1)
	}
	p.at = end
	if meaning.Notation == "" {
		return p.sheetValue(at, meaning)
	}
	p.savedNames = append(p.savedNames, meaning.Name)
	rolls := p.expand(at, meaning)
	if p.err == nil && !isAmount(rolls) {
		p.fail(at, "that saved roll repeats, compares or has several parts, so it can only be rolled by itself")
	}
	if p.err != nil {
		return number(1)
	}
	saved := rolls[0]
	p.roll.dice += saved.dice
	p.roll.pools += saved.pools
	p.roll.explodes = p.roll.explodes || saved.explodes
	if _, compound := untagged(saved.root).(*operation); !compound {
		p.roll.depth = max(p.roll.depth, p.depth+saved.depth)
		return saved.root
	}
	p.roll.depth = max(p.roll.depth, p.depth+saved.depth+1)
	return bracket{saved.root}
}

func (p *parser) unknown() string {
	switch word := p.word(); {
	case slices.Contains(scoreNames, word):
		return fmt.Sprintf("%s is a score, and there is no sheet here that has it", strings.ToUpper(word))
	case word != "" && p.names != nil:
		return "I expected a number or dice, such as 3 or 2d6, and you have no saved roll of that name"
	}
	return "I expected a number or dice, such as 3 or 2d6"
}

func (p *parser) sheetValue(at int, meaning Meaning) node {
	p.skipSpace()
	value, first := meaning.Modifier, at == p.start
	switch {
	case p.comparing, first && p.startsRelation():
		value = meaning.Score
	case first && p.atEndOfRoll() && len(p.within) == 0:
		p.fail(at, fmt.Sprintf("write d20<=%[1]s to roll under it, or d20+%[1]s to add its modifier", meaning.Name))
	}
	if value < 0 {
		return negation{number(-value)}
	}
	return number(value)
}

// expand reads a saved roll's own notation.
func (p *parser) expand(at int, saved Meaning) []*Expression {
	name := text.Fold(saved.Name)
	p.expanded++
	switch {
	case slices.Contains(p.within, name):
		p.fail(at, fmt.Sprintf("the saved roll “%s” uses itself", saved.Name))
	case p.expanded > mostExpansions:
		p.fail(at, fmt.Sprintf("a roll can use saved rolls %d times at most", mostExpansions))
	}
	if p.err != nil {
		return nil
	}
	p.within = append(p.within, name)
	inner := parser{scanner: newScanner(text.Clean(saved.Notation)), reader: p.reader, comparing: p.comparing}
	rolls := inner.rolls()
	p.within = p.within[:len(p.within)-1]
	if inner.err != nil {
		p.err, p.at = inner.err, len(p.plain)
		if len(p.within) == 0 {
			p.err = refuse.At("In your saved roll “"+saved.Name+"”", inner.err)
		}
	}
	return rolls
}

// wholeSavedRoll reads a saved roll that stands by itself, which unlike a term may repeat, compare or have parts.
func (p *parser) wholeSavedRoll() (rolls []*Expression, found bool) {
	at := p.at
	meaning, end, found := p.lookUp()
	p.at = end
	if !found || meaning.Notation == "" || !p.atEndOfRoll() {
		p.at = at
		return nil, false
	}
	rolls = p.expand(at, meaning)
	label := p.label()
	for _, e := range rolls {
		e.Label = cmp.Or(label, e.Label, meaning.Name)
	}
	return rolls, true
}
