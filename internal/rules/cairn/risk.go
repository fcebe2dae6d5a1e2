package cairn

import "psibot/internal/rules"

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
