package spirit

import (
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

func manifestationModes() []*Mode {
	const glow = "A glow as soft as dusk lights and warms {1} people."
	return []*Mode{
		{
			Name: Bolt, Scales: true, Aim: AtBody, work: func(a act) { a.blast(a.Energy, true) },
			About: "An arc of energy strikes one target nearby for 2d6 damage a point of energy. A save against breath halves it.",
			Tiers: []Tier{{Cost: 1}},
		},
		{
			Name: Glamor, Lasts: Concentration, Note: "what they perceive", work: glamor,
			About: "Everyone in contact with you perceives whatever you imagine.",
			Tiers: []Tier{{Cost: 1, Says: "Those in contact with {user} perceive whatever {user} imagines."}},
		},
		{
			Name: "Radiance", Lasts: UntilSun, Trait: rules.Radiant,
			About: "Twilight and warmth for the people around you. Gathered into a blaze, which ends it, it cooks for that many, or burns them for 1d6 a round, over 2d4 rounds.",
			Tiers: []Tier{{Cost: 1, Name: "5 people", Says: glow}, {Cost: 2, Name: "10 people", Says: glow},
				{Cost: 3, Name: "20 people", Says: glow}},
			Values: func(energy, _ int) []int { return []int{5 << (energy - 1)} },
			Ruling: "To gather it into a blaze, use /effect trigger.",
		},
		{
			Name: "Figment", Needs: needs(Glamor), Lasts: ScoreMinutes, Note: "the two senses",
			About:  "A phantom that anyone can perceive with two senses of your choice. It needs no contact or concentration.",
			Tiers:  []Tier{{Cost: 2, Says: "A phantom appears to two senses, with no need of contact or concentration."}},
			Ruling: "It is really there: ordinary instruments record it.",
		},
		{
			Name: "Substance", Needs: []Need{{Modes: []string{"Figment"}}, {Faculty: Transportation}},
			Scales: true, Lasts: UntilSun,
			Note:   "what is made",
			About:  "Makes matter. Each point of energy gives 16 lb of earth, stone or water; 4 lb of horn, leather or wood; 1 lb of base metal; or 4 oz of precious metal.",
			Tiers:  []Tier{{Cost: 3, Says: "{user} makes up to {1} lb of earth, stone or water; {2} lb of horn, leather or wood; {3} lb of base metal; or {4} oz of precious metal."}},
			Values: func(energy, _ int) []int { return []int{16 * energy, 4 * energy, energy, 4 * energy} },
			Ruling: "It is safe to eat or drink, but hunger and thirst come back when it vanishes.",
		},
		{
			Name: "Construct", Needs: []Need{{Modes: []string{"Figment"}}, {Faculty: Probing}}, Lasts: UntilSun,
			Note: "up to three instructions, parted by semicolons", Unspoken: true,
			About:  "A phantom, real to every sense and instrument, that follows up to three instructions.",
			Tiers:  []Tier{{Cost: 3, Says: "A phantom, real to every sense and instrument, will follow up to three instructions."}},
			Ruling: "They may be conditional, or in sequence. It flies as fast as a bird, and enters a house only if it is deserted or its maker has slept there.",
		},
	}
}

// blast deals 2d6 a point of energy, as Bolt does.
func (a act) blast(energy int, dodgeable bool) {
	faces := dice.Throw(a.g.Dice, 2*energy, 6)
	damage := faces.Sum()
	a.tell(Blasted{Mode: a.Mode, Dice: faces})
	if a.target == nil {
		return
	}
	if dodgeable && a.g.Save(a.target, rules.Breath) {
		a.reveal()
		damage /= 2
	}
	a.g.Hurt(a.user, a.target, damage)
}

func glamor(a act) {
	a.describe()
	a.nameContacts(a.Mode)
	a.begin()
}

// nameContacts tells who is in contact with the user, and so shares in a mode.
func (a act) nameContacts(mode string) {
	if len(rules.Viewer{}.Sheet(a.user).Contacts) == 0 {
		a.g.Tell(rules.Event{Fact: Shown{Mode: mode}})
	}
	for _, contact := range a.user.Contacts {
		a.g.Tell(rules.Event{Target: contact.With, Audience: contact.Audience, Fact: Shown{Mode: mode}})
	}
}
