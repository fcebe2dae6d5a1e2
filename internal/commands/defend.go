package commands

import (
	"slices"
	"strings"

	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var _ = slash(&Command{
	Name: "defend", About: "Raise a secret Cairn defence, or set a secret standing answer to forced contact",
	secretive: true, run: writes(asActor(defend)),
	Options: []Option{
		{Name: "mode", About: "A Cairn defence; or binding, discernment, probing or accept; or ask, to clear the answer", Required: true, suggest: among(defenses)},
		number("dice", "Cairn: the Psionic Dice to invest; 1 if left out", 1, cairn.MostDice),
		asOption,
	},
})

var standingAnswers = map[string]rules.Choice{
	"binding": rules.Binding, "discernment": rules.Discernment, "probing": rules.Probing, "accept": rules.Accept, "ask": "",
}

var defenseNames = append(text.Names(cairn.Defenses, modeName), "binding", "discernment", "probing", "accept", "ask")

func defenses(c *call) []string {
	s := c.typingAs()
	if s == nil {
		return nil
	}
	names := slices.DeleteFunc(text.Names(cairn.Defenses, modeName), func(name string) bool { return !s.Knows(name) })
	for _, f := range spirit.DefensesOf(c.game, s) {
		names = append(names, strings.ToLower(string(f)))
	}
	if s.Awakened && !s.NPC() {
		names = append(names, "accept")
	}
	if s.Standing != "" {
		names = append(names, "ask")
	}
	return names
}

func defend(c *call, s *rules.Sheet) error {
	name, err := pick("defence", c.args["mode"], defenseNames)
	if err != nil {
		return err
	}
	answer, standing := standingAnswers[name]
	if !standing {
		return cairn.Fight(c.game, c.ledger.Row, cairn.Action{User: s, Defense: cairn.Find(cairn.Defenses, name), DefenseDice: c.args.number("dice", 1)})
	}
	if err := c.args.without("a standing answer takes no dice", "dice"); err != nil {
		return err
	}
	return spirit.Stand(c.game, s, answer)
}
