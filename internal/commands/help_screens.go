package commands

import (
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
)

// A helpScreen is one of those that /help leads to, and that need nothing more said.
type helpScreen string

const (
	frontDoor      helpScreen = "front"
	commandsScreen helpScreen = "commands"
	duelScreen     helpScreen = "duel"
	makeScreen     helpScreen = "character"
	gameScreen     helpScreen = "game"
)

const makeLabel, duelLabel = "Make a character", "Practice duel"

var (
	screenOption = router.OneOf("screen", "", frontDoor, commandsScreen, duelScreen, makeScreen, gameScreen).Needed()

	helpButton = &router.Command{Name: "help", Options: router.Options(screenOption), Anywhere: true,
		Run: router.Reads(turnTo(reply.Replace))}
	// On a public message, which must keep its buttons for everyone else.
	helpAfreshButton = &router.Command{Name: "help-afresh", Options: router.Options(screenOption), Anywhere: true,
		Run: router.Reads(turnTo(reply.Alone))}
)

func goTo(label string, screen helpScreen) reply.Button {
	return reply.Button{ID: reply.AnywhereID("help", string(screen)), Label: label}
}

func backTo(screen helpScreen) reply.Button { return goTo("Back", screen) }

func openAfresh(label string, screen helpScreen) reply.Button {
	return reply.Button{ID: reply.AnywhereID("help-afresh", string(screen)), Label: label}
}

func beside(about markup.Text, button reply.Button) reply.Block {
	button.Style = reply.Primary
	return reply.Block{Text: about, Buttons: []reply.Button{button}}
}

func turnTo(placement reply.Placement) func(*play.Scene, router.Args) (reply.Reply, error) {
	return func(s *play.Scene, in router.Args) (reply.Reply, error) {
		m := screenOf(s, screenOption.In(in))
		m.Placement = placement
		return reply.Say(m), nil
	}
}

func screenOf(s *play.Scene, screen helpScreen) reply.Message {
	switch {
	case screen == commandsScreen:
		return commandList(s)
	case screen == duelScreen:
		return duelSystems()
	case screen == makeScreen && s.Server != 0:
		return characterSystems()
	case screen == gameScreen && s.Server != 0:
		return runAGame(s)
	}
	return welcome(s)
}

func welcome(s *play.Scene) reply.Message {
	m := panel("Psionics at your table")
	m.Body = markup.F("I keep the sheets, dice and secrets for Cairn psionics and Spirit Masters.\n%s rolls dice, and %s looks anything up.",
		markup.Command("roll"), markup.Command("rules"))
	m.Rows = reply.InRows(goTo("All commands", commandsScreen))
	practice := beside("Learn by fighting me, in private.", goTo(duelLabel, duelScreen))
	if s.Server == 0 {
		m.Body += "\n\nCharacters and games are kept by a server, so for those use /help in one that has added me."
		m.Blocks = []reply.Block{practice}
		return m
	}
	m.Blocks = []reply.Block{
		beside("Ready-made or rolled.", goTo(makeLabel, makeScreen)),
		practice,
		beside("For the GM: a first fight.", goTo("Run a game", gameScreen)),
	}
	return m
}

func commandList(s *play.Scene) reply.Message {
	var anywhere, players, gms []markup.Text
	for _, command := range All() {
		switch mention := markup.Command(command.Name); {
		case command.Anywhere:
			anywhere = append(anywhere, mention)
		case command.Who == router.Anyone:
			players = append(players, mention)
		default:
			gms = append(gms, mention)
		}
	}
	m := panel("Commands")
	m.Body = markup.F("%s with a command's name explains it.\n\n**Anywhere**\n%s",
		markup.Command("help"), markup.Join(" ", anywhere...))
	if s.Server == 0 {
		m.Body += "\n\nThe rest need a server that has added me."
	} else {
		m.Body += markup.F("\n\n**In a campaign**\n%s\n\n**For the GM**\n%s",
			markup.Join(" ", players...), markup.Join(" ", gms...))
	}
	m.Rows = reply.InRows(backTo(frontDoor))
	return m
}

var systemNames = map[rules.System]string{rules.Cairn: "Cairn", rules.Spirit: "Spirit Masters"}

func systemBlocks(button func(label string, system rules.System) reply.Button) []reply.Block {
	return []reply.Block{
		beside("Gamble dice on attacks and secret defences.", button(systemNames[rules.Cairn], rules.Cairn)),
		beside("Spend energy to force your way into minds.", button(systemNames[rules.Spirit], rules.Spirit)),
	}
}
