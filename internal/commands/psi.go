package commands

import (
	"cmp"
	"slices"

	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var (
	powerOption   = router.Words("power", "The power or mode").Suggesting(among(usablePowers))
	psiDiceOption = router.Int("dice", "Cairn: the Psionic Dice to invest; 1 if left out", 1, cairn.MostDice)
	psiWithOption = withOption(powerOption)
	massOption    = router.OneOf("mass", "Impulse: hurl something this heavy at the target, rather than the target",
		spirit.Masses...)
)

var psiCommand = &router.Command{
	Name: "psi", About: "Use a power of either system, or with only dice roll an unnamed one",
	Options: router.Options(powerOption, psiDiceOption, energyOption, targetOption, psiWithOption, noteOption,
		massOption, quickOption, asOption),
	Anywhere: true, Secretive: true, Repeats: true, Run: router.Writes(aimed(usePower)),
}

func usablePowers(s *play.Scene, in router.Args) []string {
	sheet := typingAs(s, in)
	if sheet == nil {
		return append(text.Names(cairn.Attacks, cairn.NameOf), s.Ledger.PowerNames()...)
	}
	cairnPowers := slices.DeleteFunc(slices.Clone(sheet.Powers), func(name string) bool {
		return !character.IsCairn(name) || sheet.PsionicDice == 0
	})
	return append(cairnPowers, modeNames(spirit.Usable(s.Game, sheet), func(m *spirit.Mode) bool { return !isAddOn(m) })...)
}

func usePower(m *play.Move, in router.Args, user, target *rules.Sheet) (err error) {
	var name string
	switch {
	case powerOption.Given(in):
		if name, err = powerNamed(m.Scene, powerOption.In(in), user); err != nil {
			return err
		}
	case !psiDiceOption.Given(in):
		return refuse.Because("Name a power, or give a number of dice for an unnamed one: /psi dice:2.")
	}
	if !character.IsCairn(name) {
		return useMode(m, in, name, user, target)
	}
	err = in.Without("it belongs to Spirit Masters modes, and this is a Cairn power", energyOption, psiWithOption, massOption)
	if err != nil {
		return err
	}
	count, note := psiDiceOption.Or(in, 1), noteOption.In(in)
	if attack := cairn.Find(cairn.Attacks, name); attack.Name != "" {
		return cairn.Fight(m.Game, m.Ledger.Row,
			cairn.Action{User: user, Target: target, Attack: attack, AttackDice: count, Note: note})
	}
	if defense := cairn.Find(cairn.Defenses, name); defense.Name != "" {
		if user == nil {
			return errQuickDefense
		}
		if err := in.Without("a defence guards only its user", targetOption, noteOption); err != nil {
			return err
		}
		return cairn.Fight(m.Game, m.Ledger.Row, cairn.Action{User: user, Defense: defense, DefenseDice: count})
	}
	var power cairn.Power
	if name != "" {
		power, _ = m.Ledger.Power(name)
	}
	return cairn.UsePower(m.Game, m.Ledger.Row, cairn.Use{User: user, Target: target, Power: power, Dice: count, Note: note})
}

func useMode(m *play.Move, in router.Args, name string, user, target *rules.Sheet) error {
	if user == nil {
		return refuse.Because("%s draws on a sheet's energy, so it has no quick roll. Make one with /help, or look it up with /rules.",
			name)
	}
	use, err := spiritUse(m, in, name, psiWithOption.In(in), target)
	if err := cmp.Or(err, in.Without(name+" is a Spirit Masters mode, which takes energy", psiDiceOption)); err != nil {
		return err
	}
	use.Mass = slices.Index(spirit.Masses, massOption.In(in)) + 1
	return spirit.UseMode(m.Game, user, use)
}
