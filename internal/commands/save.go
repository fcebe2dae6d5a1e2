package commands

import (
	"psibot/internal/rules"
	"psibot/internal/text"
)

var _ = slash(&Command{
	Name: "save", About: "Roll a save",
	secretive: true, run: writes(asActor(save)),
	Options: []Option{
		{Name: "kind", About: "A score, or against spells or breath", Required: true,
			Choices: append(text.Strings(rules.AllScores), string(rules.Spells), string(rules.Breath))},
		asOption,
	},
})

func save(c *call, s *rules.Sheet) error {
	kind := rules.Stat(c.args["kind"])
	if err := s.CanSave(kind); err != nil {
		return err
	}
	rules.TakePart(s)
	c.game.Save(s, kind)
	return nil
}
