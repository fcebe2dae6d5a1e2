package spirit

import (
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

func probingModes() []*Mode {
	return []*Mode{
		{
			Name: Search, Aim: AtMind, Lasts: ScoreMinutes, Note: "the memory sought", Memory: true,
			About: "Looks in the target's mind for a memory that you describe. If it is there, you both live it again.",
			Tiers: []Tier{
				{Cost: 1, Name: "conscious", Hostile: Uninvited, Says: "{user} searches the conscious memories of {target}."},
				{Cost: 2, Name: "unconscious", Hostile: Uninvited, Says: "{user} searches the unconscious memories of {target}."},
			},
			Ruling: "If the memory is there, the two live it again together.",
		},
		{
			Name: Publish, Lasts: ScoreMinutes, Note: "the memories", Memory: true,
			About:  "Holds memories out at the front of your mind. It needs no contact.",
			Tiers:  []Tier{{Cost: 1, Says: "{user} holds memories out at the front of their mind."}},
			Ruling: "Anyone who could make contact with them may look, without making it. The GM says what is there.",
		},
		{
			Name: "Redact", Needs: needs(Search), Aim: AtMind, Lasts: UntilEnded, Trait: rules.Redacted,
			Note: "the memory", Memory: true,
			About:  "Sinks one of the target's conscious memories out of reach. Each strong reminder gives a new save to regain it.",
			Tiers:  []Tier{{Cost: 2, Hostile: Hostile, Says: "One memory of {target} sinks out of reach."}},
			Ruling: "At each strong reminder, /effect trigger rolls the save to regain it.",
		},
		{
			Name: Balance, Aim: AtMind, Note: "the emotion, wound or disease", work: balance,
			About: "Calms one emotion, or gives a wound or a disease a day's rest: a wound heals 1d3 HP, though not HP lost to Drain or paid as energy. On yourself it needs no contact.",
			Tiers: []Tier{
				{Cost: 1, Name: "emotion", Hostile: Uninvited,
					Says: "One emotion of {target} goes calm. The GM may reroll their reaction."},
				{Cost: 2, Name: "wound"},
				{Cost: 3, Name: "disease",
					Says: "One disease of {target} eases as if by another day's rest. The GM says how far."},
			},
		},
		{
			Name: Program, Needs: []Need{{Faculty: Binding}}, Note: "up to three triggers, parted by semicolons",
			About:  "Adds to a Binding mode. Contact, cost and save come now, and the effect waits: for your INT score in days, the GM fires it whenever one of up to three secret triggers is met. A programmed Drain fires once.",
			Tiers:  []Tier{{Cost: 1, Says: "Nothing happens yet: it waits in {target} for its triggers."}},
			Ruling: "When one is met, the GM uses /effect trigger.",
			AddsTo: func(base *Mode, tier Tier) bool { return base.Faculty == Binding && tier.Hostile == Hostile },
		},
		{
			Name:   rules.Subtlety,
			About:  "Adds to any mode. Only you and the GM learn of the use, and the target's player sees only the symptom that they must play, if there is one. A save reveals it. It does not hide an attempt at contact from one who can resist.",
			Tiers:  []Tier{{Cost: 1, Says: "It passes unnoticed."}},
			Ruling: "Whoever it touches takes it for natural, or for their own doing. The GM finds it in /status and /log.",
			AddsTo: func(*Mode, Tier) bool { return true },
		},
	}
}

func balance(a act) {
	if a.tier().Says != "" {
		a.describe()
		return
	}
	faces := dice.Throw(a.g.Dice, 1, 3)
	a.tell(Healed{Dice: faces})
	if s := a.target; s != nil {
		wounds := s.HP.Max - s.HP.Now - s.Drained
		s.HP.Now += min(faces.Sum(), wounds)
		if wounds < faces.Sum() && s.Drained > 0 {
			a.g.Tell(rules.Event{Actor: s.ID, Audience: s.AudienceOf(rules.HP), Fact: rules.Unrested{Why: rules.WhileDrained}})
		}
	}
}

// plant leaves the mode waiting in the target.
func (a act) plant() {
	a.tell(Worked{Mode: Program})
	effect := a.effect()
	effect.Name, effect.Holds, effect.Trait, effect.Energy = Program, a.Mode, rules.Programmed, a.Energy
	effect.Concentration, effect.Felt = false, false // until it fires, there is nothing to hold or to feel
	effect.Timed = a.user.Audience()
	a.g.Begin(effect, rules.Term{Minutes: rules.Minutes(a.user.Score(rules.INT).Now) * rules.Day})
}
