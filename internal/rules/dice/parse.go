package dice

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

// A parser reads one piece of notation: what was typed, or a saved roll that it names.
type parser struct {
	scanner
	*reader
	comparing bool // this is what the total is compared with
	rollState
}

// rollState is what is known so far of the roll being read.
type rollState struct {
	roll              *Expression
	start             int // where its first term is
	edge              edge
	edgeAt            int
	notes, savedNames []string // for its label
}

// rolls reads to the end.
func (p *parser) rolls() (rolls []*Expression) {
	for {
		p.skipSpace()
		rolls = append(rolls, p.part()...)
		at := p.at
		if !p.take(';') || p.peek(0) == 0 {
			return rolls
		}
		if !p.several {
			p.fail(at, "only one roll can go here")
			return rolls
		}
	}
}

// part reads up to a semicolon. Dice are tried before names, so that plain dice look nothing up.
func (p *parser) part() []*Expression {
	at := p.at
	if !p.startsTerm() {
		if rolls, found := p.wholeSavedRoll(); found {
			return rolls
		}
	}
	e := p.expression()
	if p.err == nil || p.question != nil || len(p.savedNames) > 0 {
		return []*Expression{e}
	}
	// A saved roll's name may begin as dice do, like "2h sword".
	fault := p.err
	p.at, p.err = at, nil
	if rolls, found := p.wholeSavedRoll(); found {
		return rolls
	}
	p.at, p.err = len(p.plain), cmp.Or(refuseAlias(string(p.plain[at:])), fault)
	return nil
}

func (p *parser) expression() *Expression {
	e := new(Expression)
	p.rollState = rollState{roll: e}
	p.heading()
	e.Repeats = p.repeats()
	p.skipSpace()
	p.start = p.at
	e.root = p.sum()
	e.Test = p.test()
	if p.err == nil {
		p.applyEdge()
	}
	if label := p.label(); label != "" {
		p.notes = append(p.notes, label)
	}
	e.Label = cmp.Or(strings.Join(p.notes, ", "), strings.Join(p.savedNames, ", "))
	return e
}

func (p *parser) atEndOfRoll() bool {
	p.skipSpace()
	return p.peek(0) == 0 || p.peek(0) == ';' || p.peek(0) == '#'
}

// repeats reads the 6 of "6#4d6", "6x 4d6" or "6 4d6".
func (p *parser) repeats() int {
	at := p.at
	n, found := p.number()
	if p.err != nil || !found {
		return 1
	}
	tight := p.peek(0) == '#' || p.word() == "x"
	marked := p.take('#') || p.take('x')
	spaced := p.skipSpace() && isDigit(p.peek(0))
	if repeated := spaced || marked && p.startsTerm() || tight && p.startsName(); !repeated {
		p.at = at
		return 1
	}
	if n < 1 || n > MostRepeats {
		p.fail(at, fmt.Sprintf("a roll can be repeated 1 to %d times", MostRepeats))
		return 1
	}
	return int(n)
}

func (p *parser) startsTerm() bool {
	p.skipSpace()
	return isDigit(p.peek(0)) || strings.ContainsRune("({-", p.peek(0)) || p.startsDie() || p.startsSignedDie()
}

func (p *parser) startsSignedDie() bool {
	return (p.peek(0) == '+' || p.peek(0) == '-') && p.peek(1) == 'd' && (isDigit(p.peek(2)) || p.peek(2) == '%')
}

func (p *parser) startsName() bool {
	p.skipSpace()
	_, _, found := p.lookUp()
	return found
}

func (p *parser) sum() node {
	left := p.product()
	for {
		switch at := p.at; {
		case p.take('+'):
			left = p.operate(at, left, plus, p.product())
		case p.take('-'):
			left = p.operate(at, left, minus, p.product())
		default:
			return left
		}
	}
}

func (p *parser) product() node {
	left := p.signed()
	for {
		p.skipSpace()
		switch at := p.at; {
		case p.take('*'), p.takeLetterX():
			left = p.operate(at, left, times, p.signed())
		case p.takeDivision():
			left = p.operate(at, left, divide, p.signed())
		default:
			return left
		}
	}
}

// takeLetterX accepts the x of "3d6x10", and leaves that of "d6 xp" to the label.
func (p *parser) takeLetterX() bool {
	at := p.at
	if p.take('x') && p.startsTerm() {
		return true
	}
	p.at = at
	return false
}

// takeDivision accepts a slash, and leaves the two of "d20 // note" to the label.
func (p *parser) takeDivision() bool {
	at := p.at
	if !p.takeText("//") {
		return p.take('/')
	}
	if p.startsTerm() && p.choose(at, "Write / to divide, or # before a label", "Divide", "It is a label") == 0 {
		return true
	}
	if p.err == nil {
		p.at = at
	}
	return false
}

func (p *parser) operate(at int, left node, op operator, right node) node {
	if low, high := right.bounds(); op == divide && low <= 0 && high >= 0 {
		p.fail(at, "that could divide by zero")
	}
	if p.err != nil {
		return number(1)
	}
	return p.bounded(at, newOperation(left, op, right))
}

func (p *parser) bounded(at int, n node) node {
	if low, high := n.bounds(); max(-low, high) > largest {
		p.fail(at, "the total could be too large")
		return number(1)
	}
	return n
}

func (p *parser) signed() node {
	if p.at == p.start && p.signsInDoubt && len(p.within) == 0 && p.startsSignedDie() {
		higher, choices := p.peek(0) == '+', []string{"Minus one die", "Lower of two"}
		if higher {
			choices = []string{"One die", "Higher of two"}
		}
		if p.choose(p.at, "Write +1d20 or -1d20 for a sign, and d20 adv or d20 dis for two dice", choices...) == 1 {
			p.at++
			return p.twice(p.term(), higher)
		}
	}
	negative := false
	for p.take('-') || p.take('+') {
		negative = negative != (p.plain[p.at-1] == '-')
	}
	term := p.term()
	if !negative {
		return term
	}
	if twice, ok := untagged(term).(negation); ok {
		return twice.node
	}
	return negation{term}
}

// term reads an operand, with any tags and edge that follow it.
func (p *parser) term() node {
	term := p.operand()
	for {
		if p.take('[') {
			term = p.tag(term)
		} else if !p.takeEdge() {
			return term
		}
	}
}

func (p *parser) operand() node {
	p.skipSpace()
	at := p.at
	switch next := p.peek(0); {
	case next == '(' || next == '{':
		dice := p.roll.dice
		inner := p.enclosed()
		if !p.startsDie() {
			return inner
		}
		return p.pool(at, p.fixed(at, inner, dice, "the number of dice cannot itself be rolled"))
	case p.startsDie():
		return p.pool(at, 1)
	case isDigit(next):
		n, _ := p.number()
		if p.skipSpace(); p.startsDie() {
			return p.pool(at, n)
		}
		return number(n)
	case unicode.IsLetter(next), next > unicode.MaxASCII:
		return p.name()
	}
	p.fail(at, p.unknown())
	return number(1)
}

// fixed returns the value of a node that must have added nothing to the dice that the roll had before it.
func (p *parser) fixed(at int, n node, diceBefore int, otherwise string) int64 {
	if p.roll.dice > diceBefore {
		p.fail(at, otherwise)
	}
	value, _ := n.bounds()
	return int64(value)
}

func (p *parser) test() Comparison {
	relation := p.relation()
	if relation == "" {
		return Comparison{}
	}
	at, dice, was := p.at, p.roll.dice, p.comparing
	p.comparing = true
	against := p.fixed(at, p.sum(), dice, "compare the total with a number, not with dice")
	p.comparing = was
	return Comparison{relation, against}
}
