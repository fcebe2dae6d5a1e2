package commands

import (
	"cmp"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

var _ = slash(&Command{
	Name: "damage", About: "A sword or a fall: armour, HP, overflow, the save and concentration in one step",
	run: writes(with((*call).target, damage)),
	Options: []Option{
		{Name: "dice", About: "The damage, such as 4 or 1d8+1", Required: true, Max: dice.MostCharacters},
		required(targetOption),
	},
})

func damage(c *call, target *rules.Sheet) error {
	amount, err := dice.ParseAmount(c.args["dice"])
	if err := cmp.Or(err, c.mayDamage(target), target.CanBeTargeted()); err != nil {
		return err
	}
	if _, high := amount.Bounds(); high < 0 {
		return refuse.Because("Damage cannot be negative. To heal, use /character edit field:hp value:+%d.", -high)
	}
	c.game.Tell(rules.Event{Kind: rules.Struck, Target: target.ID, Note: rules.Note{Text: amount.Label}})
	c.game.Strike(target, max(c.game.Roll(amount, rules.Audience{}), 0))
	return nil
}
