package dice

import (
	"fmt"
	"strconv"
	"strings"
)

// enclosed reads a sum in parentheses, or a set of them.
func (p *parser) enclosed() node {
	at, closer, closerName := p.at, ')', "parenthesis"
	if p.peek(0) == '{' {
		closer, closerName = '}', "brace"
	}
	p.at++
	p.depth++
	p.roll.depth = max(p.roll.depth, p.depth)
	if p.depth > MostNesting {
		p.fail(at, fmt.Sprintf("parentheses can nest %d deep at most", MostNesting))
		return number(1)
	}
	s := &set{members: []node{p.sum()}}
	couldBeNumber := false // as "(1,5)" and "(1,000)" could
	for p.take(',') {
		_, afterDice := s.members[len(s.members)-1].(*pool)
		couldBeNumber = couldBeNumber || closer == ')' && !afterDice && isDigit(p.plain[p.at-2]) && isDigit(p.peek(0))
		s.members = append(s.members, p.sum())
	}
	p.depth--
	if !p.take(closer) {
		p.fail(p.at, "I expected a closing "+closerName)
	}
	if len(s.members) == 1 {
		return bracket{s.members[0]}
	}
	s.keep = places{0, len(s.members)}
	for p.selectionOfSet(s, closer) {
	}
	if couldBeNumber && s.notation == "" {
		p.fail(at, "use whole numbers, with no point or comma")
	}
	return p.bounded(at, s)
}

func (p *parser) selectionOfSet(s *set, closer rune) bool {
	spaced := p.skipSpace()
	at, word := p.at, p.word()
	if _, selects := selections[word]; !selects {
		return false
	}
	p.at += len(word)
	if word == "k" && (closer == ')' || p.startsRelation()) { // to some bots, this keeps by value
		p.fail(at, "say whether the set keeps its highest or its lowest, as in (d6, d8)kh1")
	}
	s.notation += p.selection(&s.keep, s.notation, at, word, spaced)
	return p.err == nil
}

// selections maps each way to write keep or drop to its standard form.
var selections = map[string]string{
	"k": "kh", "kh": "kh", "kl": "kl", "km": "km",
	"d": "dl", "dl": "dl", "dh": "dh", "pl": "dl", "ph": "dh",
}

// selection reads the count that follows word, narrows keep by it, and returns the standard notation.
// Before is the notation of the modifiers so far.
func (p *parser) selection(keep *places, before string, at int, word string, spaced bool) string {
	n, found := p.number()
	if !found {
		n = 1
	}
	kind, have := selections[word], int64(keep.count())
	switch keeps := kind[0] == 'k'; {
	case spaced && word == "d" && n > 1:
		p.fail(at, fmt.Sprintf("write +d%d to add a die, or dl%d to drop the lowest", n, n))
	case strings.Contains(before, "k"), keeps && (strings.Contains(before, "dh") || strings.Contains(before, "dl")):
		p.fail(at, "bots disagree about keeping twice, or keeping and dropping. Drop from each end, as in 5d6dh1dl2")
	case keeps && (n < 1 || n > have):
		p.fail(at, fmt.Sprintf("you cannot keep %d of %d", n, have))
	case !keeps && n >= have:
		p.fail(at, fmt.Sprintf("dropping %d of %d leaves no dice", n, have))
	case kind == "kh":
		keep.to = keep.from + int(n)
	case kind == "kl":
		keep.from = keep.to - int(n)
	case kind == "km":
		keep.to -= int(have-n) / 2
		keep.from = keep.to - int(n)
	case kind == "dh":
		keep.from += int(n)
	default:
		keep.to -= int(n)
	}
	return kind + strconv.FormatInt(n, 10)
}
