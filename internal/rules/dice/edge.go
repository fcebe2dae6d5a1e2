package dice

import (
	"slices"
	"strings"
)

// An edge is a word that changes which dice are rolled.
type edge int

const (
	advantage edge = iota + 1
	disadvantage
	impaired
	enhanced
)

var edges = map[string]edge{
	"adv": advantage, "advantage": advantage,
	"dis": disadvantage, "disadv": disadvantage, "disadvantage": disadvantage,
	"impaired": impaired, "enhanced": enhanced,
}

// takeEdge reads a word such as "adv" or "with advantage", to be applied once the whole roll is known.
func (p *parser) takeEdge() bool {
	p.skipSpace()
	at := p.at
	p.takeText("with ")
	word := p.word()
	found, ok := edges[word]
	if !ok {
		p.at = at
		return false
	}
	p.at += len(word)
	if p.edge != 0 {
		p.fail(at, "give a roll only one of advantage, disadvantage, impaired and enhanced")
	}
	p.edge, p.edgeAt = found, at
	return true
}

func (p *parser) applyEdge() {
	switch p.edge {
	case advantage, disadvantage:
		rollsUnder := strings.HasPrefix(p.roll.Test.Operator, "<")
		p.rollTwice((p.edge == advantage) != rollsUnder)
	case impaired:
		p.replaceDie(4)
	case enhanced:
		p.replaceDie(12)
	}
}

// rollTwice doubles a roll's only dice or, among several, its only d20.
func (p *parser) rollTwice(higher bool) {
	e := p.roll
	terms := addends(e.root)
	found := addedDice(terms, func(d *pool) bool { return e.pools == 1 || d.count == 1 && d.high == 20 })
	switch {
	case len(found) == 1:
		terms[found[0]].node = p.twice(untagged(terms[found[0]].node), higher)
		e.root = addUp(terms)
	case e.pools == 1:
		e.root = p.twice(e.root, higher)
	default:
		p.fail(p.edgeAt, "I cannot tell which dice to roll twice. Write them out, as in 2d20kh1 or {2d6, 2d6}kl1")
	}
}

// twice keeps the higher or the lower of two rolls of n.
func (p *parser) twice(n node, higher bool) node {
	keep, notation := places{from: 1, to: 2}, "kl1"
	if higher {
		keep, notation = places{from: 0, to: 1}, "kh1"
	}
	d, isPool := n.(*pool)
	if !isPool {
		p.roll.dice *= 2
		p.roll.depth++
		return &set{members: []node{n, n}, keep: keep, notation: notation}
	}
	p.roll.dice += d.count
	if d.count > 1 || d.scored() || d.sorted != "" {
		p.roll.depth++
		return &set{members: []node{n, n}, keep: keep, notation: notation}
	}
	two := *d
	two.count, two.keep, two.notation = 2, keep, d.die()+d.throwing+notation
	return &two
}

func (p *parser) replaceDie(sides int) {
	terms := addends(p.roll.root)
	found := addedDice(terms, (*pool).plainDie)
	if len(found) != 1 || p.roll.pools != 1 {
		p.fail(p.edgeAt, "that word changes one plain die, as in d8+1. For anything else, write d4 or d12 yourself")
		return
	}
	terms[found[0]].node = newPool(1, 1, sides)
	p.roll.root = addUp(terms)
}

// Best is Cairn's reading of damage: of plain single dice that are added, as in
// d8+d8, only the highest counts. Where there are not two such, it returns e.
func (e *Expression) Best() *Expression {
	terms := addends(e.root)
	singles := addedDice(terms, (*pool).plainDie)
	if len(singles) < 2 {
		return e
	}
	highest := &set{keep: places{from: 0, to: 1}, notation: "kh1"}
	for _, i := range singles {
		highest.members = append(highest.members, terms[i].node)
	}
	terms[singles[0]].node = highest
	for _, i := range slices.Backward(singles[1:]) {
		terms = slices.Delete(terms, i, i+1)
	}
	best := *e
	best.root = addUp(terms)
	return &best
}

// An addend is one term of a sum.
type addend struct {
	op   operator // plus or minus
	node node
}

// addends takes a sum apart, with any sums in parentheses that are added to it.
func addends(n node) []addend {
	switch n := n.(type) {
	case bracket:
		return addends(n.node)
	case *operation:
		switch n.op {
		case plus:
			return append(addends(n.left), addends(n.right)...)
		case minus:
			return append(addends(n.left), addend{minus, n.right})
		}
	}
	return []addend{{plus, n}}
}

func addUp(terms []addend) node {
	sum := terms[0].node
	for _, term := range terms[1:] {
		sum = newOperation(sum, term.op, term.node)
	}
	return sum
}

// addedDice returns the indexes of the terms that add such a pool.
func addedDice(terms []addend, such func(*pool) bool) (indexes []int) {
	for i, term := range terms {
		if d, ok := untagged(term.node).(*pool); ok && term.op == plus && such(d) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
