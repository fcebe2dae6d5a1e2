package spirit

import (
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

func discernmentModes() []*Mode {
	const reach = "through {1} yd of air, {2} yd of earth, or {3} in of stone or wood."
	const reachRule = " It reaches through 36 yd of air, 1 yd of earth, or 1 in of stone or wood, doubled for each point of Discernment allowance past the first."
	const away = " The body lies unconscious and loses 1 HP each sunrise and sunset, and no energy comes back."
	senses := func(_, allowance int) []int {
		times := 1 << max(allowance-1, 0)
		return []int{fewDozen * times, times, times}
	}
	return []*Mode{
		{
			Name: MassSense, Lasts: Concentration, Values: senses, ByAllowance: true,
			About: "Tells you where every solid thing is, and its shape and size." + reachRule,
			Tiers: []Tier{{Cost: 1, Says: "{user} feels the place, shape and size of everything solid, " + reach}},
		},
		{
			Name: MindSense, Aim: AtMind, Lasts: Concentration, Values: senses, ByAllowance: true, onUser: true, notOnSelf: true,
			About: "Tells you where minds are, and what each is dwelling on." + reachRule +
				" With a target it makes or forces contact, and allows no save.",
			Tiers:  []Tier{{Cost: 1, Says: "{user} feels minds, and what each dwells on, " + reach}},
			Ruling: "Any mind in that range can be reached with /contact.",
		},
		{
			Name: "Project", Needs: needs(MassSense, MindSense), Lasts: UntilEnded, Trait: rules.Projected,
			About: "Sends your spirit out of your body, through open air, as fast as thought." + away,
			Tiers: []Tier{
				{Cost: 1, Name: "2 miles", Says: "{user} roams as a spirit, up to 2 miles." + away},
				{Cost: 2, Name: "5 miles", Says: "{user} roams as a spirit, up to 5 miles." + away},
				{Cost: 3, Name: "18 miles", Says: "{user} roams as a spirit, up to 18 miles." + away},
			},
			Ruling: "The spirit moves through open air as fast as thought, and enters a house only if it is deserted or they have slept there. Once it has found its body, use /effect end.",
		},
		{
			Name: "Consult", Note: "the question", Unspoken: true, work: askGM,
			About: "The GM tells you whether one question has a definite answer.",
			Tiers: []Tier{{Cost: 2}},
		},
		{
			Name: Divine, Note: "the question", Unspoken: true, rolledCost: true, work: askGM,
			About: "The GM gives a short, true answer to one question, and you then pay 2d4 energy, whatever your allowance. If it has no definite answer, you lose that many HP instead. It needs an allowance of 2, and cannot be withdrawn.",
			Tiers: []Tier{{Cost: 0}},
		},
	}
}

func askGM(a act) {
	a.g.Ask(rules.Prompt{Question: rules.DefiniteOrNot, Audience: a.user.Audience(), Actor: a.user.ID, Use: a.Use})
}

func (a act) answered(definite bool) {
	a.g.Tell(rules.Event{Actor: a.user.ID, Note: a.Note, Fact: Answered{Mode: a.Mode, Definite: definite}})
	if !a.mode.rolledCost {
		return
	}
	faces := dice.Throw(a.g.Dice, 2, 4)
	a.tell(Divined{Dice: faces, Definite: definite})
	if definite {
		pay(a.g, a.user, faces.Sum(), "", rules.Audience{})
	} else {
		a.user.Wound(faces.Sum())
	}
}
