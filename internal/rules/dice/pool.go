package dice

import (
	"math"
	"slices"
	"strconv"
)

// Past this many, a die stops exploding: a d2 gets there once in 2^100.
const mostExplosions = 100

// An order is how dice are sorted for showing, as it is written; "" leaves them as they fell.
type order string

const (
	rising  order = "s"
	falling order = "sd"
)

// A pool is dice of one size, such as 4d6kh3. However its modifiers are written,
// they apply in the order of its fields.
type pool struct {
	count     int
	low, high int // faces: -1 to 1 for Fudge dice

	reroll      Comparison
	once        bool // reroll only once
	least, most int  // a face is raised or lowered to these
	explodeOn   Comparison
	explosions  int  // how often one die may explode
	compounds   bool // it was written !!
	keep        places
	only        Comparison // the values that are kept, if not all
	// If there are successes, a throw is worth one for each that it passes, less one for each failure.
	successes, failures []Comparison
	sorted              order

	notation string // from the d on, without the order
	throwing string // the part of that which acts on each die before any is kept
}

func newPool(count, low, high int) *pool {
	p := &pool{count: count, low: low, high: high, least: math.MinInt, most: math.MaxInt, keep: places{0, count}}
	p.notation = p.die()
	return p
}

func (p *pool) die() string {
	if p.low < 0 {
		return "dF"
	}
	return "d" + strconv.Itoa(p.high)
}

func (p *pool) addThrowing(modifier string) {
	p.notation += modifier
	p.throwing += modifier
}

func (p *pool) String() string { return strconv.Itoa(p.count) + p.notation + string(p.sorted) }

func (p *pool) sides() int     { return p.high - p.low + 1 }
func (p *pool) clamps() bool   { return p.least != math.MinInt || p.most != math.MaxInt }
func (p *pool) counts() bool   { return len(p.successes) > 0 }
func (p *pool) scored() bool   { return p.counts() || p.only.Operator != "" }
func (p *pool) plainDie() bool { return p.count == 1 && p.low == 1 && p.notation == p.die() }

func (p *pool) clamp(face int) int { return min(max(face, p.least), p.most) }

// worth is what a value adds to the total.
func (p *pool) worth(value int) int {
	if p.only.Operator != "" && !p.only.Holds(int64(value)) {
		return 0
	}
	if p.counts() {
		return passed(p.successes, value) - passed(p.failures, value)
	}
	return value
}

func passed(tests []Comparison, value int) (n int) {
	for _, test := range tests {
		if test.Holds(int64(value)) {
			n++
		}
	}
	return n
}

// run returns the faces that pass a test; from > to if none does.
func (p *pool) run(test Comparison) (from, to int) {
	n := int(min(max(test.Against, -2), MostSides+1))
	from, to = p.low, p.high
	switch test.Operator {
	case "":
		return p.high + 1, p.high
	case "<":
		to = n - 1
	case "<=":
		to = n
	case ">":
		from = n + 1
	case ">=":
		from = n
	default:
		from, to = n, n
	}
	return max(from, p.low), min(to, p.high)
}

// faces returns the least and greatest face that can stand.
func (p *pool) faces() (low, high int) {
	from, to := p.run(p.reroll)
	switch {
	case p.once || from > to:
	case from == p.low:
		return to + 1, p.high
	case to == p.high:
		return p.low, from - 1
	}
	return p.low, p.high
}

// worths returns the least and the most that one throw is worth. Those lie at
// the die's ends, or beside a face that some rule names.
func (p *pool) worths() (least, most int) {
	low, high := p.faces()
	least, most = p.worth(p.clamp(low)), p.worth(p.clamp(high))
	if !p.scored() {
		return least, most
	}
	least, most = min(least, most), max(least, most)
	for _, test := range slices.Concat(p.successes, p.failures, []Comparison{p.only, p.reroll}) {
		for face := max(test.Against-1, int64(low)); face <= min(test.Against+1, int64(high)); face++ {
			if p.once || !p.reroll.Holds(face) {
				worth := p.worth(p.clamp(int(face)))
				least, most = min(least, worth), max(most, worth)
			}
		}
	}
	return least, most
}

// reach is the range that a die's worth stays within if it explodes so many times.
func (p *pool) reach(explosions int) (least, most int) {
	least, most = p.worths()
	low, high := p.faces()
	if from, to := p.run(p.explodeOn); max(from, low) > min(to, high) {
		return least, most
	}
	return min(least, least*(explosions+1)), max(most, most*(explosions+1))
}

func (p *pool) bounds() (low, high float64) {
	least, most := p.reach(p.explosions)
	kept := float64(p.keep.count())
	return kept * float64(least), kept * float64(most)
}
