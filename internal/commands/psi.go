package commands

import (
	"cmp"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
	"psibot/internal/rules/spirit"
)

// What Impulse can hurl, by the energy that it needs, from 1.
var masses = []string{"1/8 body weight", "1 body weight", "8 body weights", "64 body weights", "512 body weights", "4096 body weights"}

var _ = slash(&Command{
	Name: "psi", About: "Use a power of either system, or with only dice roll an unnamed one",
	Anywhere: true, secretive: true, run: quickOr(quickPsi, psi),
	Options: []Option{
		{Name: "power", About: "The power or mode", suggest: among(usablePowers)},
		number("dice", "Cairn: the Psionic Dice to invest; 1 if left out", 1, cairn.MostDice),
		energyOption, targetOption, withOption, noteOption,
		{Name: "mass", About: "Impulse: hurl something this heavy at the target, rather than the target", Choices: masses},
		quickOption, asOption,
	},
})

func usablePowers(c *call) []string {
	s := c.typingAs()
	if s == nil {
		return append(character.CairnPowers()[:len(cairn.Attacks)], c.ledger.PowerNames()...)
	}
	cairnPowers := slices.DeleteFunc(slices.Clone(s.Powers), func(name string) bool { return spirit.Find(name) != nil || s.PsionicDice == 0 })
	return append(cairnPowers, c.usableModes(s, func(m *spirit.Mode) bool { return m.AddsTo == nil })...)
}

func quickPsi(c *call) error { return c.usePower(nil, nil) }

func psi(c *call) error {
	user, target, err := c.pair()
	if err != nil {
		return err
	}
	return c.usePower(user, target)
}

func (c *call) usePower(user, target *rules.Sheet) (err error) {
	var name string
	switch {
	case c.args.has("power"):
		if name, err = c.power(c.args["power"], user); err != nil {
			return err
		}
	case !c.args.has("dice"):
		return refuse.Because("Name a power, or give a number of dice for an unnamed one: /psi dice:2.")
	}
	if spirit.Find(name) != nil {
		return c.useMode(name, user, target)
	}
	if err := c.args.without("it belongs to Spirit Masters modes, and this is a Cairn power", "energy", "with", "mass"); err != nil {
		return err
	}
	count := c.args.number("dice", 1)
	if attack := cairn.Find(cairn.Attacks, name); attack.Name != "" {
		return cairn.Fight(c.game, c.ledger.Row, cairn.Action{User: user, Target: target, Attack: attack, AttackDice: count, Note: c.args["note"]})
	}
	if defense := cairn.Find(cairn.Defenses, name); defense.Name != "" {
		if user == nil {
			return errQuickDefense
		}
		if err := c.args.without("a defence guards only its user", "target", "note"); err != nil {
			return err
		}
		return cairn.Fight(c.game, c.ledger.Row, cairn.Action{User: user, Defense: defense, DefenseDice: count})
	}
	var power cairn.Power
	if name != "" {
		power, _ = c.ledger.Power(name)
	}
	return cairn.UsePower(c.game, c.ledger.Row, cairn.Use{User: user, Target: target, Power: power, Dice: count, Note: c.args["note"]})
}

func (c *call) useMode(name string, user, target *rules.Sheet) error {
	if user == nil {
		return refuse.Because("%s draws on a sheet's energy, so it has no quick roll. Make one with /character create, or look it up with /rules.", name)
	}
	use, err := c.spiritUse(name, target)
	if err := cmp.Or(err, c.args.without(name+" is a Spirit Masters mode, which takes energy", "dice")); err != nil {
		return err
	}
	use.Mass = slices.Index(masses, c.args["mass"]) + 1
	return spirit.UseMode(c.game, user, use)
}
