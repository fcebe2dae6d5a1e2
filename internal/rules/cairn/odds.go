package cairn

import "psibot/internal/rules/dice"

// A Risk is what investing some dice may cost. Each number is a chance.
type Risk struct {
	Fatigue []float64               // by amount
	Rows    [HighestRow + 1]float64 // of a series, by sum
	Series  float64
}

// MeanFatigue is the average cost.
func (r Risk) MeanFatigue() (mean float64) {
	for amount, chance := range r.Fatigue {
		mean += float64(amount) * chance
	}
	return mean
}

// RiskOf counts out every cast of so many dice.
func RiskOf(count, threshold int) Risk {
	risk, cast := Risk{Fatigue: make([]float64, count+1)}, make(Cast, count)
	var fill func(die int, chance float64)
	fill = func(die int, chance float64) {
		if die < count {
			for cast[die] = 1; cast[die] <= 6; cast[die]++ {
				fill(die+1, chance/6)
			}
			return
		}
		risk.Fatigue[cast.Fatigue(threshold)] += chance
		if cast.Series() {
			risk.Series += chance
			risk.Rows[cast.Sum()] += chance
		}
	}
	fill(0, 1)
	return risk
}

// A Clash is the distribution of an attack's damage; below 0 it rebounds.
type Clash struct{ dice.Distribution }

// ClashOf counts out an attack against a defence of so many dice, or of none.
func ClashOf(outcome Outcome, attackDice, defenseDice int) Clash {
	return Clash{dice.Combine(dice.Sums(attackDice, 6), dice.Sums(defenseDice, 6), func(a, d int64) int64 {
		return int64(outcome.Damage(int(a), int(d)))
	})}
}

// Damage returns the chance that the target is hurt, and the mean over all attacks.
func (c Clash) Damage() (chance, mean float64) { return c.side(1) }

// Rebound returns the same for the attacker.
func (c Clash) Rebound() (chance, mean float64) { return c.side(-1) }

func (c Clash) side(sign int64) (chance, mean float64) {
	for _, o := range c.Distribution {
		if damage := o.Total * sign; damage > 0 {
			chance, mean = chance+o.Chance, mean+o.Chance*float64(damage)
		}
	}
	return chance, mean
}
