package spirit

import "psibot/internal/rules"

// Impulse is the one mode that takes a mass.
const Impulse = "Impulse"

// OwnWeight is the energy that it takes to hurl a body like the user's own.
const OwnWeight = 2

// Masses lists what Impulse can hurl, by the energy that it needs, from 1.
var Masses = []string{"1/8 body weight", "1 body weight", "8 body weights", "64 body weights", "512 body weights",
	"4096 body weights"}

func transportationModes() []*Mode {
	return []*Mode{
		{
			Name: "Float", Scales: true, Aim: AtBody, Lasts: Concentration, Note: "what floats", work: float,
			About: "Your own weight drifts slowly through the air as you direct, within 36 yd. Each further point of energy multiplies the mass by 8 and the range by 2. An unwilling creature saves against spells.",
			Tiers: []Tier{{Cost: 1, Hostile: Moving,
				Says: "Up to {1} × the body weight of {user} drifts slowly at their word, within {2} yd."}},
			Values: func(energy, _ int) []int { return []int{eightfold(energy - 1), fewDozen << (energy - 1)} },
		},
		{
			Name: Impulse, Scales: true, Aim: AtBody, Note: "what is hurled", work: impulse,
			About: "Hurls a mass 36 yd, and half as high. It takes 1 energy for an eighth of your weight, and 1 more for each eightfold. " +
				"Each point to spare sends it 8 times as far, and deals 2d6 damage to it and to what it hits. " +
				"With a target and 2 energy or more it hurls the target, who saves against spells if unwilling; give a mass to throw something at them instead.",
			Tiers: []Tier{{Cost: 1, Hostile: Moving}},
		},
		{
			Name: "Atmosphere", Lasts: Concentration, ByAllowance: true,
			About: "Stills the wind, or raises one, for 36 yd around you, doubled for each point of Transportation allowance past the cost.",
			Tiers: []Tier{
				{Cost: 1, Name: "still", Says: "The air falls still for {1} yd around {user}."},
				{Cost: 2, Name: "create", Says: "Winds blow as {user} wills, for {1} yd around."},
			},
			Values: func(energy, allowance int) []int { return []int{fewDozen << max(allowance-energy, 0)} },
			Ruling: "It keeps off the rain, if they wish.",
		},
		{
			Name: Support, Needs: needs("Float"),
			About:  "Adds to Float. Instead of drifting, those in contact with you run on the air as on firm ground.",
			Tiers:  []Tier{{Cost: 1, Says: "Those in contact with {user} can run on the air as on firm ground."}},
			AddsTo: func(base *Mode, _ Tier) bool { return base.Name == "Float" },
		},
		{
			Name:  Forceful,
			About: "Adds to any use that allows a save or can force contact. The target pays 1 energy whatever happens, beside any cost of repelling you.",
			Tiers: []Tier{{Cost: 1, Says: "The target pays 1 energy whatever happens."}},
			AddsTo: func(base *Mode, tier Tier) bool {
				return tier.Hostile != Harmless || base.Name == Bolt || base.Aim == AtMind && base.Trait != rules.Possessed
			},
		},
	}
}

func eightfold(times int) int { return 1 << (3 * times) }

func float(a act) {
	a.describe()
	if a.with(Support) {
		a.tell(Worked{Mode: Support})
		a.nameContacts(Support)
	}
	a.begin()
}

// hurlsTarget reports whether an Impulse throws the target, rather than something at them.
func (a act) hurlsTarget() bool { return a.target != nil && a.Mass == 0 && a.Energy >= OwnWeight }

func impulse(a act) {
	need, hurled := max(a.Mass, 1), rules.ID(0)
	if a.hurlsTarget() {
		need, hurled = OwnWeight, a.target.ID
	}
	spare := a.Energy - need
	a.g.Tell(rules.Event{Actor: a.user.ID, Target: hurled, Fact: Hurled{Energy: a.Energy, Mass: need}})
	if spare > 0 {
		a.blast(spare, hurled == 0)
	}
}

// Yards is how far the mass flies.
func (h Hurled) Yards() int { return fewDozen * eightfold(min(max(h.Energy-h.Mass, 0), MostAllowance)) }

// willing reports whether the target lets themself be moved, or cannot prevent it.
func (a act) willing() bool {
	contact := a.user.Contact(a.target.ID)
	return a.target.Condition() != rules.Able ||
		a.target.Conductor != 0 && a.target.Conductor == a.user.Conductor ||
		contact != nil && (contact.Bond == rules.Accepted || contact.Bond == rules.Automatic && !a.target.NPC())
}
