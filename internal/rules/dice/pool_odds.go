package dice

import (
	"math"
	"slices"
)

// ExplosionDepth is how many times odds let one die explode.
const ExplosionDepth = 12

// Chances below this are left out before they reach the slow, subnormal floats.
const negligible = 1e-250

func (p *pool) odds(effort *effort) (Distribution, error) {
	count, kept, faces := float64(p.count), float64(p.keepTo-p.keepFrom), float64(p.sides())
	if p.explodes {
		faces *= ExplosionDepth + 1
	}
	steps := count * (count - 1) * faces * faces / 2
	if kept < count {
		to := float64(p.keepTo)
		steps = faces * to * to * (kept*faces/4 + 40)
	}
	if err := effort.spend(steps, kept*faces); err != nil {
		return nil, err
	}
	lowest := int64(kept) * int64(p.low)
	if kept < count {
		return sparse(lowest, p.sumOfKept(p.dieChances())), nil
	}
	return sparse(lowest, sumOf(p.count, p.dieChances())), nil
}

// dieChances gives the chance of each value of one die, from its lowest face up.
func (p *pool) dieChances() []float64 {
	from, to := p.rerolled()
	sides := float64(p.sides())
	again := float64(max(to-from+1, 0)) / sides
	throw := make([]float64, p.sides())
	for i := range throw {
		switch stands := !p.reroll.Holds(int64(p.low + i)); {
		case p.once && stands:
			throw[i] = (1 + again) / sides
		case p.once:
			throw[i] = again / sides
		case stands:
			throw[i] = 1 / (1 - again) / sides
		}
	}
	if !p.explodes {
		return throw
	}
	var chances []float64
	reach := 1.0
	for range ExplosionDepth + 1 {
		if len(chances) > 0 {
			chances[len(chances)-1] = 0 // the top face went on to explode
		}
		for _, chance := range throw {
			chances = append(chances, reach*chance)
		}
		reach *= throw[len(throw)-1]
	}
	return chances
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
func (p *pool) sumOfKept(die []float64) []float64 {
	keptOf := func(n int) int { return max(n-p.keepFrom, 0) }
	placed := make([][]float64, p.keepTo+1)
	for n := range placed {
		placed[n] = make([]float64, keptOf(n)*(len(die)-1)+1)
	}
	placed[0][0] = 1
	atOrUnder := make([]float64, len(die))
	total := 0.0
	for face, chance := range die {
		total += chance
		atOrUnder[face] = total
	}
	for face, d := range slices.Backward(die) {
		if d == 0 {
			continue
		}
		share := d / atOrUnder[face]
		for n := p.keepTo - 1; n >= 0; n-- {
			// The dice known so far all beat this face, so lower sums are empty.
			first := min(keptOf(n)*face, len(placed[n]))
			sums := placed[n][first:]
			none := binomial(p.count-n, 0, share)
			rest := 1 - none
			for m := n + 1; m <= p.keepTo; m++ {
				chance := max(rest, 0) // enough to fill the last kept place
				if m < p.keepTo {
					chance = binomial(p.count-n, m-n, share)
				}
				rest -= chance
				addScaled(placed[m][keptOf(m)*face:], sums, chance)
			}
			for i := range sums {
				sums[i] *= none
			}
		}
	}
	return placed[p.keepTo]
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
