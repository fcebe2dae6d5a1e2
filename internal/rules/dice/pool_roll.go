package dice

import (
	"cmp"
	"slices"
)

// Past this many rerolls, the die is drawn from the faces that pass, which is
// as fair and ends at once.
const mostRerolls = 20

func (p *pool) roll(r Roller, result *Result) int64 {
	dice := make([]Die, p.count)
	for i := range dice {
		p.rollDie(r, &dice[i])
	}
	for _, i := range p.keep.dropped(p.count, func(i int) int64 { return int64(dice[i].Value) }) {
		dice[i].Dropped = true
	}
	var total int64
	for i := range dice {
		total += int64(p.score(&dice[i]))
	}
	if p.sorted != "" {
		slices.SortStableFunc(dice, func(a, b Die) int { return cmp.Compare(a.Value, b.Value) })
	}
	if p.sorted == falling {
		slices.Reverse(dice)
	}
	result.Parts = append(result.Parts, Part{Dice: dice})
	return total
}

// score returns what a die adds to the total, and marks it to show why.
func (p *pool) score(die *Die) int {
	if p.only.Operator != "" && !p.only.Holds(int64(die.Value)) {
		die.Dropped = true
	}
	switch {
	case die.Dropped:
		return 0
	case !p.counts():
		return die.Value
	case die.Exploded == nil:
		die.Successes = p.worth(die.Value)
	}
	for _, face := range die.Exploded {
		die.Successes += p.worth(face)
	}
	return die.Successes
}

func (p *pool) rollDie(r Roller, die *Die) {
	face := p.throw(r, die)
	die.Value = p.clamp(face)
	if die.Value != face {
		die.Rerolled = append(die.Rerolled, face)
	}
	if !p.explodeOn.Holds(int64(face)) {
		return
	}
	die.Exploded = Faces{face}
	for p.explodeOn.Holds(int64(face)) && len(die.Exploded) <= p.explosions {
		face = p.throw(r, die)
		die.Exploded = append(die.Exploded, face)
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
	from, to := p.run(p.reroll)
	face := p.low - 1 + r.Roll(p.sides()-(to-from+1))
	if face >= from {
		face += to - from + 1
	}
	return face
}

// tally counts the dice that pass the total's test, where several are added and one alone could pass it or fail it.
func (p *pool) tally(dice []Die, test Comparison) Tally {
	from, to := p.run(test)
	if p.keep.count() == 1 || p.counts() || from > to || to-from+1 == p.sides() {
		return Tally{}
	}
	tally := Tally{Test: test}
	for _, die := range dice {
		if !die.Dropped && test.Holds(int64(die.Value)) {
			tally.Dice++
		}
	}
	return tally
}
