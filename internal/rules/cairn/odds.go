package cairn

import (
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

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

// BacklashChance is the chance that an action of combat brings one. Pooled dice
// count those that were invested earlier in the turn, whose faces are known.
func (a Action) BacklashChance(series rules.Value) float64 {
	if series == rules.PerMode {
		return 1 - allDiffer(0, a.AttackDice)*allDiffer(0, a.DefenseDice)
	}
	if series == rules.NoSeries || Cast(a.User.Invested).Series() {
		return 0
	}
	return 1 - allDiffer(len(a.User.Invested), a.AttackDice+a.DefenseDice)
}

// allDiffer is the chance that some more dice match neither each other nor so many earlier faces.
func allDiffer(earlier, more int) float64 {
	chance := 1.0
	for i := range more {
		chance *= float64(6-earlier-i) / 6
	}
	return chance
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
