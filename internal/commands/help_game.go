package commands

import (
	"fmt"
	"slices"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/reply"
	"psibot/internal/report"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/statblock"
	"psibot/internal/text"
)

const mostFirstFoes = 4

var (
	houseFoeOption = router.OneOf("foe", "", text.Names(statblock.Foes, statblock.NameOf)...).Needed()
	foeCountOption = router.Int("count", "", 1, mostFirstFoes).Needed()
)

// The steps of Run a game.
var (
	inviteButton = &router.Command{Name: "game-invite", Who: router.GMs,
		Options: router.Options(ticketOption), Run: router.Writes(invite)}
	borrowMenu = &router.Command{Name: "game-borrow", Who: router.GMs,
		Options: router.Options(ticketOption, readyMadeOption.Needed()), Run: borrow}
	foeMenu = &router.Command{Name: "game-foe", Who: router.GMs,
		Options: router.Options(houseFoeOption), Run: router.Reads(askHowMany)}
	firstFightButton = &router.Command{Name: "game-fight", Who: router.GMs,
		Options: router.Options(ticketOption, foeCountOption, houseFoeOption), Run: firstFight}
)

func runAGame(s *play.Scene) reply.Message {
	m := panel("Run a game")
	m.Rows = reply.InRows(backTo(frontDoor))
	if !s.GM {
		m.Body = markup.Lines(whoIsGM(s), howToBecomeGM(s))
		m.Rows = reply.InRows(goTo(makeLabel, makeScreen), goTo(duelLabel, duelScreen), backTo(frontDoor))
		return m
	}
	m.Body = markup.F("%s That means you: you play the foes, and see every secret. %s names others.\n\n",
		whoIsGM(s), markup.Command("campaign gm"))
	inviting := reply.Press("Invite players", reply.Secondary, "game-invite", reply.Digits(ticketFor(s)))
	switch order, party := s.Game.OrderHere(), readyToFight(s); {
	case order != nil && order.Fight != nil:
		m.Body += markup.F("A fight is on here, and %s shows it. Foes that you pick now will join it.", markup.Command("status"))
		m.Menus, m.Rows = houseFoes(), reply.InRows(report.ActButton(), backTo(frontDoor))
	case party != nil:
		names := strings.Join(text.Names(party, rules.NameOf), ", ")
		m.Body += markup.F("**The party** %s\nWhom do they meet?", text.Shorten(names, 200))
		m.Menus, m.Rows = houseFoes(), reply.InRows(inviting, checkAgain(), backTo(frontDoor))
	default:
		m.Body += "No player has a character ready to fight. Invite them, or play one yourself to try it out."
		m.Menus = heroesToBorrow(s)
		m.Rows = reply.InRows(inviting, checkAgain(), goTo(makeLabel, makeScreen), backTo(frontDoor))
	}
	return m
}

func checkAgain() reply.Button { return goTo("Check again", gameScreen) }

func whoIsGM(s *play.Scene) markup.Text {
	if !s.Ledger.NamesGMs() {
		return "The GM here is anyone with Manage Server."
	}
	return markup.F("The GM here is %s.", markup.Join(" or ", mentionGMs(s.Ledger.Campaign)...))
}

func howToBecomeGM(s *play.Scene) markup.Text {
	if s.Manager {
		return markup.F("You have Manage Server, so you can add yourself with %s, or start your own game in a free channel with %s.",
			markup.Command("campaign gm"), markup.Command("campaign create"))
	}
	return markup.F("To run it yourself, ask them to name you with %s. To play, make a character.", markup.Command("campaign gm"))
}

// readyToFight returns the player characters who are on their feet, and in no other channel's order.
func readyToFight(s *play.Scene) []*rules.Sheet {
	return rules.Where(s.PartyHere(), (*rules.Sheet).Able)
}

func entryOfBlock(b statblock.Block) reply.Entry {
	return reply.Entry{Label: b.Name, Value: b.Name, About: b.About}
}

func houseFoes() []reply.Menu {
	entries := text.Map(statblock.Foes, entryOfBlock)
	return []reply.Menu{{ID: reply.ID("game-foe"), Hint: "Pick a foe, from weak to dire", Entries: entries, Most: 1}}
}

func heroesToBorrow(s *play.Scene) []reply.Menu {
	taken := func(b statblock.Block) bool { return s.Ledger.CheckFree(b.Name, 0) != nil }
	free := slices.DeleteFunc(slices.Clone(statblock.ReadyMade), taken)
	if len(free) == 0 {
		return nil
	}
	id := reply.ID("game-borrow", reply.Digits(ticketFor(s)))
	return []reply.Menu{{ID: id, Hint: "Play a ready-made", Entries: text.Map(free, entryOfBlock), Most: 1}}
}

// invite posts once, and leaves the GM a panel with no such button to tap again.
func invite(m *play.Move, in router.Args) error {
	if !m.Ledger.TakeSeat(m.User).Spend(ticketOption.In(in)) {
		return errDoneOnce
	}
	waiting := runAGame(m.Scene)
	waiting.Body = "The invitation is posted. **Check again** when they have made their characters."
	waiting.Rows = reply.InRows(checkAgain(), backTo(frontDoor))
	m.Say(waiting)
	m.Say(reply.Message{
		Title: "A game is starting", Body: markup.F("%s is running it. To join, make a character.", report.Mention(m.User)),
		Rows: reply.InRows(openAfresh(makeLabel, makeScreen), openAfresh(duelLabel, duelScreen)),
	})
	return nil
}

// borrow gives the GM a character, and goes on to the foes. The sheet is shown to the table as any new one is.
func borrow(c *router.Call) (reply.Reply, error) {
	hero := readyMadeNamed(readyMadeOption.In(c.In))
	made, err := relayOnce(c, createLine(hero.Name, hero.System, hero.Name))
	if err != nil {
		return reply.Reply{}, err
	}
	next, err := c.Look(func(s *play.Scene) (reply.Reply, error) { return reply.Say(runAGame(s)), nil })
	if err != nil {
		return reply.Reply{}, err
	}
	next.Messages[0].Placement = reply.Alone // below the sheet, where the GM is looking
	return reply.Say(append(made.Messages, next.Messages...)...), nil
}

func askHowMany(s *play.Scene, in router.Args) (reply.Reply, error) {
	foe, err := closestMonster(s, houseFoeOption.In(in)) // the campaign may have its own of that name
	if err != nil {
		return reply.Reply{}, err
	}
	m := panel(markup.Escape(foe.Name))
	m.Body = markup.Lines(markup.Escape(foe.About), markup.Escape(text.Shorten(foe.Line(), 500)),
		markup.Escape(text.Shorten(strings.Join(foe.Powers, ", "), 500))) +
		"\n\nHow many? The fight starts at once. On their turn, **Foes act** plays them for you."
	var counts []reply.Button
	for count := 1; count <= mostFirstFoes; count++ {
		counts = append(counts, reply.Press(text.Count(count, "foe"), reply.Primary,
			"game-fight", reply.Digits(ticketFor(s)), reply.Digits(count), houseFoeOption.In(in)))
	}
	m.Rows = [][]reply.Button{counts, {backTo(gameScreen)}}
	return reply.Say(m), nil
}

func firstFight(c *router.Call) (reply.Reply, error) {
	foes := fmt.Sprint(foeCountOption.In(c.In), " ", houseFoeOption.In(c.In))
	return relayOnce(c, router.Line{Command: "fight", Options: map[string]string{foesOption.Name: foes}})
}
