package duel

import (
	"slices"

	"psibot/internal/chart"
	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/text"
)

// meeting returns the first of some modes that would meet another with an outcome.
func meeting(modes []cairn.Mode, outcome func(cairn.Mode) cairn.Outcome, want cairn.Outcome) string {
	return modes[slices.IndexFunc(modes, func(m cairn.Mode) bool { return outcome(m) == want })].Name
}

func (d *duel) cairnTurn(g *rules.Game) error {
	var offers []offer
	for _, attack := range cairn.Attacks {
		action := cairn.Action{User: d.hero, Target: d.foe, Attack: attack, AttackDice: 1}
		if action.Check() == nil {
			about := markup.F("Hits %s. Strong against %s, weak against %s.",
				attack.Score, attack.Beats, meeting(cairn.Defenses, attack.Against, cairn.Diminished))
			offers = append(offers, offer{attack.Name, about, func() error { return d.chooseDice(g, action) }})
		}
	}
	question := markup.Text("**Your turn.** Bring any of their scores to 0. They have no defence up.")
	switch {
	case offers == nil:
		question = "**Your turn.** Your powers will not come, so it is down to blows."
	case d.foe.Defense != nil:
		question = markup.F("**Your turn.** Bring any of their scores to 0. Their secret defence is %s.",
			text.Join(text.Names(cairn.Known(d.foe, cairn.Defenses), cairn.NameOf), "or"))
	}
	return d.ask(question, append(offers, d.strike(g)))
}

func (d *duel) chooseDice(g *rules.Game, action cairn.Action) error {
	var offers []offer
	for count := 1; count <= cairn.DiceLeft(d.hero); count++ {
		risk, action := cairn.RiskOf(count, cairn.Threshold(d.hero)), action
		action.AttackDice = count
		about := markup.F("Fatigue %s · backlash %s", chart.WholePercent(1-risk.Fatigue[0]), chart.WholePercent(risk.Series))
		if count == cairn.DiceLeft(d.hero) {
			about += "\nLeaves none for a defence."
		}
		offers = append(offers, offer{text.Count(count, "die"), about, func() error { return d.chooseDefense(g, action) }})
	}
	const question = "**%s: how many dice?** Their sum is its force. Each %d or more adds Fatigue, and two alike bring a backlash."
	return d.narrow(markup.F(question, action.Attack.Name, cairn.Threshold(d.hero)), offers)
}

func (d *duel) chooseDefense(g *rules.Game, bare cairn.Action) error {
	fight := func(action cairn.Action) func() error {
		return func() error { return cairn.Fight(g, cairn.NoHomebrew, action) }
	}
	var offers []offer
	for _, defense := range cairn.Defenses {
		action := bare
		action.Defense, action.DefenseDice = defense, 1
		if action.Check() == nil {
			against := func(attack cairn.Mode) cairn.Outcome { return attack.Against(defense) }
			about := markup.F("Strong against %s, weak against %s.",
				meeting(cairn.Attacks, against, cairn.Diminished), meeting(cairn.Attacks, against, cairn.Augmented))
			offers = append(offers, offer{defense.Name, about, fight(action)})
		}
	}
	question := markup.F("**Put one more die into a defence?** %s attacks with %s.",
		d.foe.Name, text.Join(text.Names(cairn.Known(d.foe, cairn.Attacks), cairn.NameOf), "or"))
	return d.narrow(question, append(offers, offer{"No defence", "No more Fatigue, but an attack hits in full.", fight(bare)}))
}
