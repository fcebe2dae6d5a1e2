package commands

import (
	"math"

	"psibot/internal/duel"
	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
)

var (
	duelSystemOption = router.OneOf("system", "Cairn psionics or Spirit Masters", rules.Cairn, rules.Spirit)
	duelStateOption  = router.Words("state", "").Needed().UpTo(reply.LongestID)

	duelCommand = &router.Command{Name: "duel", About: "A private practice fight against the bot, with no sheet or GM",
		Options: router.Options(duelSystemOption), Anywhere: true, Run: startDuel}

	newDuelButton = &router.Command{Name: "duel-new", Options: router.Options(duelSystemOption.Needed()),
		Anywhere: true, Run: startDuel}
	duelButton = &router.Command{Name: "duel", Options: router.Options(duelStateOption), Anywhere: true, Run: continueDuel}
)

func newDuel(label string, system rules.System) reply.Button {
	return reply.Button{ID: reply.AnywhereID("duel-new", string(system)), Label: label, Style: reply.Primary}
}

func duelSystems() reply.Message {
	m := panel("Practice duel")
	m.Body = "A few rounds against me, by the real rules. Only you see it, and nothing is kept."
	m.Blocks = systemBlocks(newDuel)
	m.Rows = reply.InRows(backTo(frontDoor))
	return m
}

func startDuel(c *router.Call) (reply.Reply, error) {
	if !duelSystemOption.Given(c.In) {
		return reply.Say(duelSystems()), nil
	}
	return showDuel(c, duel.State{System: duelSystemOption.In(c.In), Seed: uint32(c.Table.Dice.Roll(math.MaxInt32))})
}

func continueDuel(c *router.Call) (reply.Reply, error) {
	state, err := duel.Parse(duelStateOption.In(c.In))
	if err != nil {
		return reply.Reply{}, err
	}
	return showDuel(c, state)
}

func showDuel(c *router.Call, state duel.State) (reply.Reply, error) {
	screen, err := duel.Play(state)
	if err != nil {
		return reply.Reply{}, err
	}
	to := func(label string, next duel.State) reply.Button {
		return reply.Button{ID: reply.AnywhereID("duel", next.String()), Label: label}
	}
	m := panel(screen.Title)
	m.Tone, m.Body = reply.Psionic, markup.Join("\n\n", append(screen.Story, screen.Board, screen.Question)...)
	for _, option := range screen.Options {
		m.Blocks = append(m.Blocks, beside(option.About, to(option.Label, option.Next)))
	}
	switch {
	case screen.Options == nil:
		m.Body += "\n\nIn a real game, the GM keeps a foe's numbers secret."
		if c.Server == 0 {
			m.Body += " To play one, use /help in a server that has added me."
		}
		m.Rows = reply.InRows(afterDuel(c, state.System)...)
	case screen.Back != nil:
		m.Rows = reply.InRows(to("Back", *screen.Back))
	default:
		m.Rows = reply.InRows(goTo("Leave", frontDoor))
	}
	return reply.Say(m), nil
}

func afterDuel(c *router.Call, system rules.System) []reply.Button {
	other := rules.Cairn
	if system == other {
		other = rules.Spirit
	}
	buttons := []reply.Button{newDuel("Rematch", system), newDuel("Try "+systemNames[other], other)}
	if c.Server != 0 {
		buttons = append(buttons, goTo(makeLabel, makeScreen))
	}
	return append(buttons, goTo("Help", frontDoor))
}
