package commands

import (
	"cmp"

	"psibot/internal/play"
	"psibot/internal/router"
	"psibot/internal/rules"
)

var (
	kindOption   = router.OneOf("kind", "A score, or against spells or breath", rules.SaveKinds...).Needed()
	whoOption    = groupOption("who", "GM: roll for a group, such as party, foes or Bandits")
	secretOption = router.Bool("secret", "GM: keep it from the table")

	saveCommand = &router.Command{Name: "save", About: "Roll a save; the GM can roll for a group, or in secret",
		Options: router.Options(kindOption, whoOption, secretOption, asOption), Secretive: true, Run: router.Writes(save)}
)

func savers(m *play.Move, in router.Args) ([]*rules.Sheet, error) {
	if !whoOption.Given(in) {
		s, err := actor(m.Scene, in)
		return []*rules.Sheet{s}, err
	}
	if err := cmp.Or(m.OnlyGM("roll for a group"), in.Without("“who” already says who saves", asOption)); err != nil {
		return nil, err
	}
	return m.Group(whoOption.In(in))
}

func save(m *play.Move, in router.Args) error {
	sheets, err := savers(m, in)
	if err == nil && secretOption.In(in) {
		err = m.OnlyGM("roll a save in secret")
	}
	if err != nil {
		return err
	}
	return m.Game.CallForSaves(sheets, kindOption.In(in), secretOption.In(in))
}
