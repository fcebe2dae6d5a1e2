package commands

import (
	"slices"

	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/wording"
)

var _ = slash(
	&Command{Name: "turn start", About: "GM: start tracking turns", Who: GMs, run: writes(startTurns),
		Options: []Option{{Name: "order", About: "Names parted by commas; the party, then the NPCs that they have met, if left out", Max: listLength, suggest: suggestCharacterList}}},
	&Command{Name: "turn add", About: "GM: bring newcomers into the order, at the end of the round", Who: GMs, run: writes(addToTurns),
		Options: []Option{{Name: "names", About: "Names parted by commas", Required: true, Max: listLength, suggest: suggestCharacterList}}},
	&Command{Name: "turn next", About: "End your turn; the GM can end anyone's", run: writes(nextTurn)},
	&Command{Name: "turn end", About: "GM: stop tracking turns", Who: GMs, run: writes(func(c *call) error { return c.game.EndTurns() })},
)

var _ = buttons(&Command{Name: "next", Options: []Option{id("turn")}, run: writes(pressNext)})

func (c *call) nextButton() Button {
	return c.button("Next turn", reply.Primary, "next", digits(c.ledger.Turns().Serial))
}

func startTurns(c *call) error {
	order, err := c.namedAll(c.args["order"])
	if err != nil {
		return err
	}
	if order == nil {
		var npcs []*rules.Sheet
		for card := range c.ledger.Roster(false, 0) {
			switch s := c.game.Sheet(card.ID); {
			case s.Condition() == rules.Dead:
			case s.NPC():
				npcs = append(npcs, s)
			default:
				order = append(order, s)
			}
		}
		order = append(order, npcs...)
	}
	if err := c.game.StartTurns(order); err != nil {
		return err
	}
	c.result.public.lines = c.turnLines(wording.Reader{Game: c.game})
	return nil
}

func addToTurns(c *call) error {
	newcomers, err := c.namedAll(c.args["names"])
	if err != nil {
		return err
	}
	if err := c.game.JoinTurns(newcomers); err != nil {
		return err
	}
	c.result.public.lines = c.turnLines(wording.Reader{Game: c.game})
	return nil
}

// turnLines gives the order, with a mark at whose turn it is.
func (c *call) turnLines(reader wording.Reader) (lines []markup.Text) {
	turns := c.ledger.Turns()
	var names []markup.Text
	for _, s := range c.game.Sheets(turns.Order) {
		name := markup.Escape(s.Name)
		if s.ID == turns.Whose() {
			name = "▶ " + reader.Name(s.ID)
		}
		if s.Condition() != rules.Able {
			name += " 💀"
		}
		if reader.Viewer.Knows(s) {
			names = append(names, name)
		}
	}
	for some := range slices.Chunk(names, 20) {
		lines = append(lines, markup.Join(" → ", some...))
	}
	return lines
}

func nextTurn(c *call) error {
	if c.ledger.Turns().Whose() != 0 {
		if err := c.mayEndTurn(); err != nil {
			return err
		}
	}
	return c.game.NextTurn()
}

func pressNext(c *call) error {
	if c.ledger.Turns().Serial != c.args.id("turn") {
		return refuse.Because("That turn is over, or was undone. /status shows whose turn it is.")
	}
	return nextTurn(c)
}
