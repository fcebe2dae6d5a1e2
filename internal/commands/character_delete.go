package commands

import (
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
)

var (
	characterDelete = &router.Command{Name: "character delete", About: "Delete a character, after asking",
		Options: router.Options(subjectOption.Needed().Described("The character")),
		Run:     router.Reads(about(subject, askToDelete))}
	deleteButton = &router.Command{Name: "delete", Options: router.Options(characterID),
		Run: router.Writes(placed(reply.Replace, with(pressedFor, deleteCharacter)))}
)

func askToDelete(_ *play.Scene, _ router.Args, s *rules.Sheet) (reply.Reply, error) {
	question := markup.F("Delete %s? Their contacts, concert and open prompts end too. Only the GM can undo it.",
		markup.Bold(s.Name))
	return reply.Say(router.Confirm(question, "delete", reply.Digits(s.ID))), nil
}

func deleteCharacter(m *play.Move, _ router.Args, s *rules.Sheet) error {
	deleteSheet(m, s, rules.Audience{})
	return nil
}

func deleteSheet(m *play.Move, s *rules.Sheet, told rules.Audience) {
	m.Game.Tell(rules.Event{Actor: s.ID, Audience: told, Fact: rules.Deleted{}})
	m.Game.Retire(s)
	m.Ledger.Remove(s)
}
