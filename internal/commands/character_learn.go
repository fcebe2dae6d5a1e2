package commands

import (
	"cmp"
	"slices"

	"psibot/internal/rules"
	"psibot/internal/rules/character"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var _ = slash(
	&Command{
		Name: "character learn", About: "Learn powers or modes; only those that are legal are offered",
		secretive: true, run: writes(with((*call).subject, learn)),
		Options: []Option{{Name: "power", About: "The power, or several parted by commas", Required: true, Max: listLength, suggest: listOf(suggestLearnable)}, nameOption},
	},
	&Command{
		Name: "character forget", About: "Forget a power or mode",
		secretive: true, run: writes(with((*call).subject, forget)),
		Options: []Option{{Name: "power", About: "The power", Required: true, suggest: among(knownPowers)}, nameOption},
	},
)

func suggestLearnable(c *call, typed string, before []string) []string {
	s, err := c.subject()
	if err != nil {
		return nil
	}
	alongside, _ := c.powers(text.Join(before, ","))
	return character.Learnable(c.game, s, text.Suggest(typed, c.allPowers()), alongside, c.gm)
}

func knownPowers(c *call) []string {
	if s, err := c.subject(); err == nil {
		return s.Powers
	}
	return nil
}

func learn(c *call, s *rules.Sheet) error {
	powers, err := c.powers(c.args["power"])
	if err != nil {
		return err
	}
	// The rules themselves limit modes, so even strict trust lets a player pick those.
	if slices.ContainsFunc(powers, func(name string) bool { return spirit.Find(name) == nil }) {
		if err := c.mayShape(s); err != nil {
			return err
		}
	}
	return character.Learn(c.game, s, powers, c.gm)
}

func forget(c *call, s *rules.Sheet) error {
	power, err := pick("power on "+s.Name+"'s sheet", c.args["power"], s.Powers)
	if err := cmp.Or(c.mayShape(s), err); err != nil {
		return err
	}
	return character.Forget(c.game, s, power)
}
