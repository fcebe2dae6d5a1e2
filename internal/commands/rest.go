package commands

import (
	"cmp"

	"psibot/internal/rules"
	"psibot/internal/text"
)

func restName(r rules.Rest) string { return r.Name }

var _ = slash(&Command{
	Name: "rest", About: "Rest alone, or as the GM rest the whole party and move the clock",
	run: writes(rest),
	Options: []Option{
		{Name: "length", About: "10 minutes, 8 hours, 24 hours or 7 days", Required: true, Choices: text.Names(rules.Rests, restName)},
		flag("party", "GM: every player character rests, and the clock moves"),
		asOption,
	},
})

func rest(c *call) error {
	length, err := text.PickFrom("length", c.args["length"], rules.Rests, restName)
	if err != nil {
		return err
	}
	if c.args.flag("party") {
		if err := cmp.Or(c.onlyGM("rest the whole party"), c.args.without("the whole party rests", "as")); err != nil {
			return err
		}
		c.game.RestParty(length)
		return nil
	}
	s, err := c.actor()
	if err := cmp.Or(err, c.mayKeepBooks("grant a rest")); err != nil {
		return err
	}
	return c.game.RestAlone(s, length)
}
