package dice

import (
	"cmp"
	"slices"

	"psibot/internal/refuse"
)

// An Outcome is one total and its chance, from 0 to 1.
type Outcome struct {
	Total  int64
	Chance float64
}

// A Distribution is every outcome, in rising order. It is counted out, never
// sampled; its only error is that of floating point.
type Distribution []Outcome

// Mean is the average total.
func (d Distribution) Mean() float64 {
	mean := 0.0
	for _, o := range d {
		mean += float64(o.Total) * o.Chance
	}
	return mean
}

// Chance is the chance that the total passes.
func (d Distribution) Chance(test Comparison) float64 {
	chance := 0.0
	for _, o := range d {
		if test.Holds(o.Total) {
			chance += o.Chance
		}
	}
	return chance
}

// Quantile is the least total that this share of rolls is at or under.
func (d Distribution) Quantile(share float64) int64 {
	for _, o := range d {
		share -= o.Chance
		if share < 1e-12 {
			return o.Total
		}
	}
	return d[len(d)-1].Total
}

// Combine is the distribution of f over two independent rolls.
func Combine(a, b Distribution, f func(a, b int64) int64) Distribution {
	chances := map[int64]float64{}
	for _, x := range a {
		for _, y := range b {
			chances[f(x.Total, y.Total)] += x.Chance * y.Chance
		}
	}
	return inOrder(chances)
}

func inOrder(chances map[int64]float64) Distribution {
	d := make(Distribution, 0, len(chances))
	for total, chance := range chances {
		d = append(d, Outcome{total, chance})
	}
	slices.SortFunc(d, func(x, y Outcome) int { return cmp.Compare(x.Total, y.Total) })
	return d
}

// Sums is the distribution of a few plain dice added up. No dice sum to 0.
func Sums(count, sides int) Distribution {
	return sparse(int64(count), sumOf(count, newPool(1, 1, sides).faceChances()))
}

// Odds is the distribution of one repeat's total.
func (e *Expression) Odds() (Distribution, error) { return e.root.odds(new(effort)) }

// The limits on one question. A step is about a nanosecond's work, and a pair
// in Combine, which looks up a map, takes several.
const (
	mostSteps    = 60e6
	combineSteps = 20
	mostOutcomes = 100_000
)

// An effort is the work done so far. Each part is charged before it starts, so
// that what is too large is refused at once.
type effort struct{ steps float64 }

func (e *effort) spend(steps, outcomes float64) error {
	e.steps += steps + outcomes*combineSteps
	if e.steps > mostSteps || outcomes > mostOutcomes {
		return refuse.Because("That has too many outcomes to count exactly. Use fewer dice, or dice with fewer sides.")
	}
	return nil
}
