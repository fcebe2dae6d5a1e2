package dice

import (
	"fmt"
	"regexp"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/text"
)

type parser struct {
	scanner
	depth, dice int
	explodes    bool
}

// Parse reads dice notation. Its refusals point at the place.
func Parse(notation string) (*Expression, error) {
	if text.Length(notation) > MostCharacters {
		return nil, refuse.Because("A roll can be %d characters long at most.", MostCharacters)
	}
	p := parser{scanner: newScanner(text.Clean(notation))}
	e := &Expression{Repeats: p.repeats()}
	e.root = p.sum()
	e.Test = p.test()
	e.Label = p.label()
	e.explodes = p.explodes
	if p.dice*e.Repeats > MostDice {
		p.fail(0, fmt.Sprintf("that is %d dice in all, and the limit is %d", p.dice*e.Repeats, MostDice))
	}
	if p.err != nil {
		return nil, p.err
	}
	return e, nil
}

// repeats reads the 6 of "6#4d6", "6x 4d6" or "6 4d6".
func (p *parser) repeats() int {
	n, found := p.number()
	if p.err != nil {
		return 1
	}
	marked := found && (p.take('#') || p.take('x'))
	spaced := found && p.skipSpace() && isDigit(p.peek(0))
	if !spaced && (!marked || !p.startsTerm()) {
		p.at = 0
		return 1
	}
	if n < 1 || n > MostRepeats {
		p.fail(0, fmt.Sprintf("a roll can be repeated 1 to %d times", MostRepeats))
		return 1
	}
	return int(n)
}

func (p *parser) startsTerm() bool {
	p.skipSpace()
	return isDigit(p.peek(0)) || p.peek(0) == '(' || p.peek(0) == '-' || p.startsDie()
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
		switch at := p.at; {
		case p.take('*'), p.takeLetterX():
			left = p.operate(at, left, times, p.signed())
		case p.take('/'):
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

func (p *parser) operate(at int, left node, op operator, right node) node {
	if low, high := right.bounds(); op == divide && low <= 0 && high >= 0 {
		p.fail(at, "that could divide by zero")
	}
	if p.err != nil {
		return number(1)
	}
	o := newOperation(left, op, right)
	if max(-o.low, o.high) > largest {
		p.fail(at, "the total could be too large")
		return number(1)
	}
	return o
}

func (p *parser) signed() node {
	negative := false
	for p.take('-') || p.take('+') {
		negative = negative != (p.plain[p.at-1] == '-')
	}
	if negative {
		return negation{p.term()}
	}
	return p.term()
}

func (p *parser) term() node {
	p.skipSpace()
	at := p.at
	if p.take('(') {
		return p.bracket(at)
	}
	n, counted := p.number()
	p.skipSpace()
	switch {
	case p.startsDie() && counted:
		return p.pool(at, n)
	case p.startsDie():
		return p.pool(at, 1)
	case !counted:
		p.fail(at, "I expected a number or dice, such as 3 or 2d6")
	}
	return number(n)
}

func (p *parser) bracket(at int) node {
	p.depth++
	if p.depth > MostNesting {
		p.fail(at, fmt.Sprintf("parentheses can nest %d deep at most", MostNesting))
		return number(1)
	}
	inner := p.sum()
	p.depth--
	if !p.take(')') {
		p.fail(p.at, "I expected a closing parenthesis")
	}
	return bracket{inner}
}

func (p *parser) test() Comparison {
	relation := p.relation()
	if relation == "" {
		return Comparison{}
	}
	at, dice := p.at, p.dice
	against, _ := p.sum().bounds()
	if p.dice > dice {
		p.fail(at, "compare the total with a number, not with dice")
	}
	return Comparison{relation, int64(against)}
}

// Words that hold these are more likely a mistyped roll than a label.
var leftOver = regexp.MustCompile(`^[-+*/)<>=%!\d]|^\(\s*[\d(]|^\($|\b\d*d[\d%]|[-+*/<>=]\s*\d`)

func (p *parser) label() string {
	spaced := p.skipSpace()
	if p.peek(0) == '#' || spaced && p.peek(0) == '!' && p.peek(1) != 0 {
		at := p.at + 1
		if p.peek(0) == '!' && p.peek(1) != ' ' && leftOver.MatchString(string(p.plain[at:])) {
			p.fail(p.at, "to explode a die, put ! right against it")
		}
		return strings.TrimSpace(string(p.typed[at:]))
	}
	rest := p.at
	if rest < len(p.plain) && (!spaced || leftOver.MatchString(string(p.plain[rest:]))) {
		p.fail(rest, "this is left over and looks like notation. If it is a label, put # before it")
	}
	if word := string(p.plain[rest:]); word == "adv" || word == "advantage" || word == "dis" || word == "disadvantage" {
		p.fail(rest, "other bots roll two dice for this. For that, write 2d20kh1 or 2d20kl1; for a label, put # before it")
	}
	return string(p.typed[rest:])
}
