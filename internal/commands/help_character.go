package commands

import (
	"cmp"
	"errors"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/character"
	"psibot/internal/statblock"
)

var (
	tappedSystem = duelSystemOption.Needed()
	filledName   = router.Words("name", "").UpTo(character.LongestName)
)

// The steps of Make a character. The ready-made is blank for one who is to be rolled.
var (
	waysButton      = &router.Command{Name: "make", Options: router.Options(tappedSystem), Run: router.Reads(waysToMake)}
	readyMadeButton = &router.Command{Name: "make-ready", Options: router.Options(tappedSystem), Run: router.Reads(listReadyMade)}
	askNameButton   = &router.Command{Name: "make-name", Options: router.Options(tappedSystem, readyMadeOption),
		Run: router.Reads(askName)}
	nameForm = &router.Command{Name: "make-it",
		Options: router.Options(tappedSystem, readyMadeOption, ticketOption, filledName),
		Run: func(c *router.Call) (reply.Reply, error) {
			name := cmp.Or(filledName.In(c.In), readyMadeOption.In(c.In))
			return relayOnce(c, createLine(name, tappedSystem.In(c.In), readyMadeOption.In(c.In)))
		}}
)

func createLine(name string, system rules.System, readyMade string) router.Line {
	return router.Line{Command: "character create", Options: map[string]string{
		newNameOption.Name: name, systemOption.Name: string(system), readyMadeOption.Name: readyMade,
	}}
}

func ticketFor(s *play.Scene) campaign.Ticket { return s.Ledger.NewTicket(s.Ledger.Seat(s.User)) }

var errDoneOnce = refuse.Because("That has already been done, once. For another, start again from /help.")

// relayOnce has a slash command's own code finish a path from /help, by the ticket that the control carries.
func relayOnce(c *router.Call, line router.Line) (reply.Reply, error) {
	answer, err := c.Relay(line, ticketOption.In(c.In))
	if errors.Is(err, router.ErrSpent) {
		err = errDoneOnce
	}
	return closingPanel(answer, err)
}

func characterSystems() reply.Message {
	m := panel(makeLabel)
	m.Body = "Which rules does your table play?"
	m.Blocks = systemBlocks(func(label string, system rules.System) reply.Button {
		return reply.Press(label, reply.Primary, "make", string(system))
	})
	m.Rows = reply.InRows(backTo(frontDoor))
	return m
}

func waysToMake(_ *play.Scene, in router.Args) (reply.Reply, error) {
	system := tappedSystem.In(in)
	m := panel(markup.F("A character for %s", systemNames[system]))
	m.Blocks = []reply.Block{
		beside("One of three, with powers and gear.", reply.Press("Ready-made", reply.Primary, "make-ready", string(system))),
		beside("3d6 for each score, and you pick powers and gear.",
			reply.Press("Roll", reply.Primary, "make-name", string(system), "")),
	}
	m.Rows = reply.InRows(backTo(makeScreen))
	return reply.Say(m), nil
}

func listReadyMade(_ *play.Scene, in router.Args) (reply.Reply, error) {
	system := tappedSystem.In(in)
	m := panel("Who will you be?")
	for _, b := range statblock.ReadyMade {
		if b.System != system {
			continue
		}
		about := markup.F("%s\n**%s**", b.About, strings.Join(b.Powers, ", "))
		m.Blocks = append(m.Blocks, beside(about, reply.Press(b.Name, reply.Primary, "make-name", string(system), b.Name)))
	}
	m.Rows = reply.InRows(reply.Press("Back", reply.Secondary, "make", string(system)))
	return reply.Say(m), nil
}

func askName(s *play.Scene, in router.Args) (reply.Reply, error) {
	readyMade := readyMadeOption.In(in)
	field := reply.Field{Label: "Name", Hint: "What the table will call them", Longest: character.LongestName}
	switch {
	case readyMade == "":
	case s.Ledger.CheckFree(readyMade, 0) == nil:
		field.Hint, field.Optional = "Leave it blank for "+readyMade, true
	default:
		field.Hint = readyMade + " is taken, so give another"
	}
	id := reply.ID("make-it", string(tappedSystem.In(in)), readyMade, reply.Digits(ticketFor(s)))
	return reply.Reply{Form: &reply.Form{ID: id, Title: "Name your character", Fields: []reply.Field{field}}}, nil
}
