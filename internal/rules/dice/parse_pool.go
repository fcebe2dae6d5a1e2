package dice

import (
	"fmt"
	"strings"
)

// startsDie tells the d of "d20" and "dF" from that of "damage".
func (p *parser) startsDie() bool {
	if p.peek(0) != 'd' {
		return false
	}
	word := p.word()
	modifier, fudge := strings.CutPrefix(word, "df")
	return word == "d" || fudge && (modifier == "" || modifier == "x" || modifierFor(modifier) != nil)
}

// pool reads dice from their d onward.
func (p *parser) pool(at int, count int64) node {
	if p.at == at && p.word() == "d" && p.takeText("d6s") {
		p.fail(at, "one die cannot be sorted") // and another bot would explode it
		return number(1)
	}
	p.take('d')
	low, high := p.faces(at)
	if count < 1 || count > MostDice {
		p.fail(at, fmt.Sprintf("roll 1 to %d dice", MostDice))
	}
	if p.err != nil {
		return number(1)
	}
	d := newPool(int(count), low, high)
	for p.modifier(d) {
	}
	if fault := d.fault(); fault != "" {
		p.fail(at, fault)
	}
	if p.err != nil {
		return number(1)
	}
	p.roll.dice += d.count
	p.roll.pools++
	p.roll.explodes = p.roll.explodes || d.explosions > 0
	return d
}

// faces reads what follows a d.
func (p *parser) faces(at int) (low, high int) {
	var sides int64
	switch {
	case p.take('%'):
		return 1, 100
	case p.take('f'):
		return -1, 1
	case p.peek(0) == '(':
		dice := p.roll.dice
		sides = p.fixed(at, p.enclosed(), dice, "the number of sides cannot itself be rolled")
	case isDigit(p.peek(0)):
		sides, _ = p.number()
	default:
		p.fail(p.at, "I expected the number of sides, as in d6, d% or dF")
	}
	if sides < 1 || sides > MostSides {
		p.fail(at, fmt.Sprintf("a die has 1 to %d sides", MostSides))
	}
	return 1, int(min(sides, MostSides))
}

// fault says why dice with these modifiers cannot be rolled, if they cannot.
func (p *pool) fault() string {
	low, high := p.faces()
	explodes, selects := p.explosions > 0, p.keep.count() < p.count
	switch {
	case low > high:
		return "every face would be rerolled, for ever"
	case explodes && p.low < 0:
		return "Fudge dice cannot explode"
	case p.explosions > 1 && p.explodeOn.Holds(int64(low)) && p.explodeOn.Holds(int64(high)):
		return "that die would explode for ever"
	case p.least > p.most:
		return "the least that a die may show is over the most"
	case len(p.failures) > 0 && len(p.successes) == 0:
		return "say what succeeds as well as what fails, as in 6d10 t7 f1"
	case p.only.Operator != "" && (explodes || selects || p.counts()):
		return "dice that are kept by their value cannot also explode, be counted, or be kept by their rank"
	case explodes:
		return p.faultOfExploding()
	}
	return ""
}

// faultOfExploding refuses what would depend on whether an explosion is a new die, where bots differ.
func (p *pool) faultOfExploding() string {
	switch {
	case p.clamps():
		return "exploding dice cannot have a least or a most"
	case p.counts() && p.keep.count() < p.count:
		return "exploding dice can be kept or counted, but not both"
	case p.counts() && p.compounds:
		return "I count each throw of an exploding die by itself. Write ! for that, in place of !!"
	}
	return ""
}
