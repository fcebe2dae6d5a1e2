package dice

import (
	"math"
	"slices"
)

// ExplosionDepth is the fewest explosions that odds follow a die through. They
// go on until it is less likely than unfollowed to explode again, or can no more.
const ExplosionDepth = 12

const unfollowed = 1e-10

// Chances below this are left out before they reach the slow, subnormal floats.
const negligible = 1e-250

// A fall is one way for a die to come up, with its worth counted from the least that any has.
type fall struct {
	worth  int
	chance float64
}

func (p *pool) odds(effort *effort) (Distribution, error) {
	if err := effort.spend(float64(p.sides())*combineSteps, 0); err != nil {
		return nil, err
	}
	faces := p.faceChances()
	depth := p.depth(faces)
	least, most := p.reach(depth)
	count, kept, width := float64(p.count), float64(p.keep.count()), float64(most-least+1)
	steps := count * (count - 1) * width * width / 2
	if kept < count {
		to := float64(p.keep.to)
		steps = max(width, float64(len(faces))) * to * to * (kept*width/4 + 40)
	}
	from, to := p.run(p.explodeOn)
	steps += float64(depth) * (float64(to-from+1)*width + float64(len(faces))*combineSteps)
	if err := effort.spend(steps, kept*width); err != nil {
		return nil, err
	}
	lowest := int64(kept) * int64(least)
	if kept == count {
		return sparse(lowest, sumOf(p.count, p.dieChances(faces, depth))), nil
	}
	var falls []fall
	if p.counts() { // the highest face need not be worth the most
		for i, chance := range faces {
			falls = append(falls, fall{p.worth(p.clamp(p.low+i)) - least, chance})
		}
	} else {
		for worth, chance := range p.dieChances(faces, depth) {
			falls = append(falls, fall{worth, chance})
		}
	}
	return sparse(lowest, p.sumOfKept(falls, most-least)), nil
}

// faceChances gives the chance that each face stands after rerolls, from the lowest up.
func (p *pool) faceChances() []float64 {
	from, to := p.run(p.reroll)
	sides := float64(p.sides())
	again := float64(max(to-from+1, 0)) / sides
	faces := make([]float64, p.sides())
	for i := range faces {
		switch stands := !p.reroll.Holds(int64(p.low + i)); {
		case p.once && stands:
			faces[i] = (1 + again) / sides
		case p.once:
			faces[i] = again / sides
		case stands:
			faces[i] = 1 / (1 - again) / sides
		}
	}
	return faces
}

// depth is how many explosions to follow.
func (p *pool) depth(faces []float64) int {
	from, to := p.run(p.explodeOn)
	explodes := 0.0
	for face := from; face <= to; face++ {
		explodes += faces[face-p.low]
	}
	depth := min(ExplosionDepth, p.explosions)
	for depth < p.explosions && math.Pow(explodes, float64(depth+1)) > unfollowed {
		depth++
	}
	return depth
}

// dieChances gives the chance of each worth of one die, from the least up. It
// works back from the last throw allowed, putting one more before it each time.
func (p *pool) dieChances(faces []float64, depth int) []float64 {
	var later []float64
	var laterLeast int
	for explosions := range depth + 1 {
		least, most := p.reach(explosions)
		chances := make([]float64, most-least+1)
		for i, chance := range faces {
			switch worth := p.worth(p.clamp(p.low + i)); {
			case chance == 0:
			case explosions > 0 && p.explodeOn.Holds(int64(p.low+i)):
				addScaled(chances[worth+laterLeast-least:], later, chance)
			default:
				chances[worth-least] += chance
			}
		}
		later, laterLeast = chances, least
	}
	return later
}

// sumOf convolves a die with itself.
func sumOf(count int, die []float64) []float64 {
	size := count*(len(die)-1) + 1
	sums, next := append(make([]float64, 0, size), 1), make([]float64, 0, size)
	for range count {
		next = next[:len(sums)+len(die)-1]
		clear(next)
		for sum, chance := range sums {
			if chance > negligible {
				addScaled(next[sum:], die, chance)
			}
		}
		sums, next = next, sums
	}
	return sums
}

func addScaled(to, from []float64, scale float64) {
	to = to[:len(from)]
	for i, x := range from {
		to[i] += x * scale
	}
}

// sumOfKept deals out the faces from the highest down. placed[n] is the chance
// of each kept sum once the n highest dice are known; of the others, the number
// that show the next face is binomial.
func (p *pool) sumOfKept(falls []fall, mostWorth int) []float64 {
	keptOf := func(n int) int { return max(n-p.keep.from, 0) }
	placed := make([][]float64, p.keep.to+1)
	for n := range placed {
		placed[n] = make([]float64, keptOf(n)*mostWorth+1)
	}
	placed[0][0] = 1
	atOrUnder := make([]float64, len(falls))
	total := 0.0
	for i, f := range falls {
		total += f.chance
		atOrUnder[i] = total
	}
	floor := mostWorth
	for i, f := range slices.Backward(falls) {
		if f.chance == 0 {
			continue
		}
		share := f.chance / atOrUnder[i]
		floor = min(floor, f.worth)
		for n := p.keep.to - 1; n >= 0; n-- {
			// The dice known so far are each worth floor or more, so lower sums are empty.
			first := keptOf(n) * floor
			sums := placed[n][first:]
			none := binomial(p.count-n, 0, share)
			rest := 1 - none
			for m := n + 1; m <= p.keep.to; m++ {
				chance := max(rest, 0) // enough to fill the last kept place
				if m < p.keep.to {
					chance = binomial(p.count-n, m-n, share)
				}
				rest -= chance
				addScaled(placed[m][first+(keptOf(m)-keptOf(n))*f.worth:], sums, chance)
			}
			for i := range sums {
				sums[i] *= none
			}
		}
	}
	return placed[p.keep.to]
}

// binomial is the chance of exactly hits in tries, where hits < tries.
func binomial(tries, hits int, chance float64) float64 {
	if chance >= 1 {
		return 0
	}
	logFactorial := func(n int) float64 {
		log, _ := math.Lgamma(float64(n + 1))
		return log
	}
	return math.Exp(logFactorial(tries) - logFactorial(hits) - logFactorial(tries-hits) +
		float64(hits)*math.Log(chance) + float64(tries-hits)*math.Log1p(-chance))
}

func sparse(lowest int64, chances []float64) Distribution {
	d := make(Distribution, 0, len(chances))
	for i, chance := range chances {
		if chance > negligible {
			d = append(d, Outcome{lowest + int64(i), chance})
		}
	}
	return d
}
