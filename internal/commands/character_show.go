package commands

import (
	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/wording"
)

var _ = slash(
	&Command{
		Name: "character show", About: "See a sheet, as much of it as you may know",
		run: reads(with(func(c *call) (*rules.Sheet, error) { return c.chosen("name", c.usual) }, show)),
		Options: []Option{
			{Name: "name", About: "The character, if not your active one", suggest: suggestCharacters},
			flag("share", "Show the channel, without its secrets"),
		},
	},
	&Command{Name: "character list", About: "List the characters that you know of", run: reads(list)},
	&Command{
		Name: "character use", About: "Choose whom you play in this campaign; the GM may choose an NPC",
		Options: []Option{{Name: "name", About: "The character", Required: true, suggest: suggestControlled}},
		run:     writes(with((*call).subject, use)),
	},
)

var _ = buttons(
	&Command{Name: "sheet", Options: []Option{id("character"), pageOption}, run: reads(showPage)},
	&Command{Name: "list", Options: []Option{pageOption}, run: reads(list)},
)

func showPage(c *call) error {
	s := c.game.Sheet(c.args.id("character"))
	if !c.viewer().Knows(s) {
		return refuse.Because("That character has been deleted.")
	}
	return show(c, s)
}

func show(c *call, s *rules.Sheet) error {
	reader, share := c.reader(), c.args.flag("share")
	if share {
		if s.NPC() {
			return refuse.Because("An NPC's sheet is the GM's secret, so it cannot be shared.")
		}
		reader = wording.Reader{Game: c.game}
	}
	c.sayPage(Message{Private: !share, Placement: reply.Replace, Title: markup.Escape(s.Name)}, reader.Sheet(s), c.turnTo("sheet", digits(s.ID)))
	return nil
}

func list(c *call) error {
	const perPage = 20
	size := c.ledger.Size(c.gm)
	if size == 0 {
		c.say(Message{Private: true, Body: "Nobody is here yet. Make a character with `/character create`."})
		return nil
	}
	pages := (size + perPage - 1) / perPage
	page, active := c.page(pages), rules.IDOf(c.active())
	var lines []markup.Text
	for card := range c.ledger.Roster(c.gm, (page-1)*perPage) {
		line := markup.Bold(card.Name) + " · NPC"
		if card.Owner != "" {
			line = markup.Bold(card.Name) + " · " + mention(card.Owner)
		} else if c.gm && c.ledger.Sheet(card.ID).Hidden {
			line += ", not yet met"
		}
		if card.ID == active {
			line += " · active"
		}
		lines = append(lines, line)
		if len(lines) == perPage {
			break
		}
	}
	c.say(paged(Message{Private: true, Placement: reply.Replace, Title: markup.F("Characters in %s", c.ledger.Name), Body: markup.Lines(lines...)}, page, pages, c.turnTo("list")))
	return nil
}

func use(c *call, s *rules.Sheet) error {
	c.ledger.Use(c.User, s.ID)
	c.say(Message{Private: true, Body: markup.F("You now play %s.", markup.Bold(s.Name))})
	return nil
}
