package commands

import (
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/text"
)

var (
	attackOption     = router.Words("mode", "The attack").Needed().Suggesting(among(knownOf(cairn.Attacks)))
	attackDiceOption = router.Int("dice", "The Psionic Dice to put into the attack", 1, cairn.MostDice).Needed()
	guardOption      = router.Words("defense", "A defence to raise in the same action; it stays secret until struck").
				Suggesting(among(knownOf(cairn.Defenses)))
	guardDiceOption = router.Int("defense_dice", "The Psionic Dice to put into the defence; 1 if left out", 1, cairn.MostDice-1)
)

var attackCommand = &router.Command{
	Name: "attack", About: "One action of Cairn psionic combat: an attack, and perhaps a secret defence",
	Options:  router.Options(attackOption, attackDiceOption, targetOption, guardOption, guardDiceOption, quickOption, asOption),
	Anywhere: true, Secretive: true, Repeats: true, Run: router.Writes(aimed(attack)),
}

var errQuickDefense = refuse.Because("A quick roll stores nothing, so it cannot keep a defence up. " +
	"Roll its dice with /psi dice:2 quick:true, or make a sheet with /help.")

func attack(m *play.Move, in router.Args, user, target *rules.Sheet) (err error) {
	action := cairn.Action{User: user, Target: target, AttackDice: attackDiceOption.In(in)}
	if action.Attack, err = text.PickFrom("attack", attackOption.In(in), cairn.Attacks, cairn.NameOf); err != nil {
		return err
	}
	switch {
	case !guardOption.Given(in):
		err = in.Without("there is no defence to put them into", guardDiceOption)
	case user == nil:
		err = errQuickDefense
	default:
		action.DefenseDice = guardDiceOption.Or(in, 1)
		action.Defense, err = text.PickFrom("defence", guardOption.In(in), cairn.Defenses, cairn.NameOf)
	}
	if err != nil {
		return err
	}
	return cairn.Fight(m.Game, m.Ledger.Row, action)
}
