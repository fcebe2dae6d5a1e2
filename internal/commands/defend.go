package commands

import (
	"strings"

	"psibot/internal/play"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var (
	defenseOption = router.Words("mode",
		"A Cairn defence; or binding, discernment, probing or accept; or ask, to clear the answer").
		Needed().Suggesting(among(defenses))

	defendCommand = &router.Command{
		Name: "defend", About: "Raise a secret Cairn defence, or set a secret standing answer to forced contact",
		Options: router.Options(defenseOption, psiDiceOption, asOption), Secretive: true, Repeats: true,
		Run: router.Writes(with(actor, defend)),
	}
)

var standingAnswers = map[string]rules.Choice{
	"binding": rules.Binding, "discernment": rules.Discernment, "probing": rules.Probing, "accept": rules.Accept, "ask": "",
}

var defenseNames = append(text.Names(cairn.Defenses, cairn.NameOf), "binding", "discernment", "probing", "accept", "ask")

func defenses(scene *play.Scene, in router.Args) []string {
	s := typingAs(scene, in)
	if s == nil {
		return nil
	}
	names := text.Names(cairn.Known(s, cairn.Defenses), cairn.NameOf)
	for _, f := range spirit.DefensesOf(scene.Game, s) {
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

func defend(m *play.Move, in router.Args, s *rules.Sheet) error {
	name, err := pick("defence", defenseOption.In(in), defenseNames)
	if err != nil {
		return err
	}
	answer, standing := standingAnswers[name]
	if !standing {
		return cairn.Fight(m.Game, m.Ledger.Row,
			cairn.Action{User: s, Defense: cairn.Find(cairn.Defenses, name), DefenseDice: psiDiceOption.Or(in, 1)})
	}
	if err := in.Without("a standing answer takes no dice", psiDiceOption); err != nil {
		return err
	}
	m.Unrepeatable()
	return spirit.Stand(m.Game, s, answer)
}
