package commands

import (
	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/rules"
)

var _ = slash(&Command{
	Name: "character delete", About: "Delete a character, after asking",
	Options: []Option{{Name: "name", About: "The character", Required: true, suggest: suggestControlled}},
	run:     reads(with((*call).subject, askToDelete)),
})

var _ = buttons(&Command{Name: "delete", Options: []Option{id("character")}, run: writes(settling(reply.Replace, with((*call).pressedFor, deleteCharacter)))})

func askToDelete(c *call, s *rules.Sheet) error {
	c.confirm(Message{Body: markup.F("Delete %s? Their contacts, concert and open prompts end too. Only the GM can undo it.", markup.Bold(s.Name))}, "delete", digits(s.ID))
	return nil
}

func deleteCharacter(c *call, s *rules.Sheet) error {
	c.game.Hush(rules.Audience{Secret: s.Hidden})
	c.game.Tell(rules.Event{Kind: rules.Deleted, Actor: s.ID})
	c.game.Retire(s)
	c.ledger.Remove(s)
	return nil
}
