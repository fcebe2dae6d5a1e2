package dice

import (
	"cmp"
	"slices"
	"strconv"
)

// Past this many, a die stops exploding: a d2 gets there once in 2^100.
const mostExplosions = 100

// Past this many rerolls, the die is drawn from the faces that pass, which is
// as fair and ends at once.
const mostRerolls = 20

// A pool is dice of one size, such as 4d6kh3.
type pool struct {
	count     int
	low, high int // faces: -1 to 1 for Fudge dice
	notation  string
	explodes  bool
	reroll    Comparison
	once      bool // reroll only once
	// The dice that count are these places in order from highest to lowest.
	keepFrom, keepTo int
}

func (p *pool) String() string { return strconv.Itoa(p.count) + p.notation }

func (p *pool) sides() int { return p.high - p.low + 1 }

// rerolled returns the run of faces that are rerolled; from > to if none is.
func (p *pool) rerolled() (from, to int) {
	n := int(min(max(p.reroll.Against, -2), MostSides+1))
	from, to = p.low, p.high
	switch p.reroll.Operator {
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
	from, to := p.rerolled()
	switch {
	case p.once || from > to:
	case from == p.low:
		return to + 1, p.high
	case to == p.high:
		return p.low, from - 1
	}
	return p.low, p.high
}

func (p *pool) bounds() (low, high float64) {
	least, most := p.faces()
	if p.explodes && most == p.high {
		most *= mostExplosions + 1
	}
	kept := float64(p.keepTo - p.keepFrom)
	return kept * float64(least), kept * float64(most)
}

func (p *pool) roll(r Roller, result *Result) int64 {
	dice := make([]Die, p.count)
	for i := range dice {
		p.rollDie(r, &dice[i])
	}
	if p.keepTo-p.keepFrom < p.count {
		ranked := make([]*Die, p.count)
		for i := range dice {
			ranked[i] = &dice[i]
		}
		slices.SortStableFunc(ranked, func(a, b *Die) int { return cmp.Compare(b.Value, a.Value) })
		for place, die := range ranked {
			die.Dropped = place < p.keepFrom || place >= p.keepTo
		}
	}
	var total int64
	for _, die := range dice {
		if !die.Dropped {
			total += int64(die.Value)
		}
	}
	result.Parts = append(result.Parts, Part{Dice: dice})
	return total
}

func (p *pool) rollDie(r Roller, die *Die) {
	die.Value = p.throw(r, die)
	if !p.explodes || die.Value != p.high {
		return
	}
	die.Exploded = Faces{die.Value}
	for last := die.Value; last == p.high && len(die.Exploded) <= mostExplosions; {
		last = p.throw(r, die)
		die.Exploded = append(die.Exploded, last)
	}
	die.Value = die.Exploded.Sum()
}

// throw returns one face that has passed its rerolls.
func (p *pool) throw(r Roller, die *Die) int {
	for tries := range mostRerolls {
		face := p.low - 1 + r.Roll(p.sides())
		if !p.reroll.Holds(int64(face)) || p.once && tries == 1 {
			return face
		}
		die.Rerolled = append(die.Rerolled, face)
	}
	from, to := p.rerolled()
	face := p.low - 1 + r.Roll(p.sides()-(to-from+1))
	if face >= from {
		face += to - from + 1
	}
	return face
}
