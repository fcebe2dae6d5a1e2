package commands

import (
	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
)

var _ = slash(&Command{
	Name: "attack", About: "One action of Cairn psionic combat: an attack, and perhaps a secret defence",
	Anywhere: true, secretive: true, run: quickOr(quickAttack, attack),
	Options: []Option{
		{Name: "mode", About: "The attack", Required: true, suggest: among(knownOf(cairn.Attacks))},
		required(number("dice", "The Psionic Dice to put into the attack", 1, cairn.MostDice)),
		targetOption,
		{Name: "defense", About: "A defence to raise in the same action; it stays secret until struck", suggest: among(knownOf(cairn.Defenses))},
		number("defense_dice", "The Psionic Dice to put into the defence; 1 if left out", 1, cairn.MostDice-1),
		quickOption, asOption,
	},
})

var errQuickDefense = refuse.Because("A quick roll stores nothing, so it cannot keep a defence up. Roll its dice with /psi dice:2 quick:true, or make a sheet with /character create.")

func quickAttack(c *call) error {
	if c.args.has("defense") {
		return errQuickDefense
	}
	return c.fight(nil, nil)
}

func attack(c *call) error {
	user, target, err := c.pair()
	if err != nil {
		return err
	}
	return c.fight(user, target)
}

func (c *call) fight(user, target *rules.Sheet) (err error) {
	action := cairn.Action{User: user, Target: target, AttackDice: c.args.number("dice", 1)}
	if action.Attack, err = pickCairnMode("attack", c.args["mode"], cairn.Attacks); err != nil {
		return err
	}
	if c.args.has("defense") {
		action.DefenseDice = c.args.number("defense_dice", 1)
		action.Defense, err = pickCairnMode("defence", c.args["defense"], cairn.Defenses)
	} else {
		err = c.args.without("there is no defence to put them into", "defense_dice")
	}
	if err != nil {
		return err
	}
	return cairn.Fight(c.game, c.ledger.Row, action)
}
