package commands

import (
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

var entryOption = Option{Name: "entry", Required: true}

var _ = slash(&Command{
	Name: "log", About: "What has happened, newest first, as much of it as you may know", run: reads(showLog),
	Options: []Option{
		{Name: "character", About: "Only what concerns this character", suggest: suggestCharacters},
		{Name: "entry", About: "One entry in full, by its number"},
	},
})

var _ = buttons(
	&Command{Name: "log", Options: []Option{id("character"), {Name: "before"}}, run: reads(turnLog)},
	&Command{Name: "details", Options: []Option{entryOption, pageOption}, run: reads(showEntry)},
	&Command{Name: "read", Who: GMs, Options: []Option{entryOption, pageOption}, run: reads(showEntry)},
)

func showLog(c *call) error {
	switch {
	case c.args.has("entry"):
		return showEntry(c)
	case !c.args.has("character"):
		return c.logPage(0, campaign.Number{})
	}
	s, err := c.named(c.args["character"])
	if err != nil {
		return err
	}
	return c.logPage(s.ID, campaign.Number{})
}

func turnLog(c *call) error {
	before, _ := campaign.ParseNumber(c.args["before"]) // blank for the newest
	return c.logPage(c.args.id("character"), before)
}

func (c *call) logPage(character rules.ID, before campaign.Number) error {
	const perPage, perEntry = 8, 900
	var blocks []markup.Text
	var row []Button
	length, last := 0, before
	if before != (campaign.Number{}) {
		row = append(row, c.button("Newest", Quiet, "log", digits(character), ""))
	}
	for e := range c.ledger.Log(before, character) {
		seen := e.SeenBy(e.Viewer(c.User, c.gm))
		if seen == nil || character != 0 && seen.Card(character).ID == 0 {
			continue
		}
		block := abridge(entryLines(seen), perEntry, markup.F("`/log entry:%s` has them", markup.Text(seen.Number.String())))
		length += block.Length() + 2
		if len(blocks) == perPage || len(blocks) > 0 && length > pageLength {
			row = append(row, c.button("Next page", Quiet, "log", digits(character), last.String()))
			break
		}
		blocks, last = append(blocks, block), e.Number
	}
	m := Message{Private: true, Settles: Replaces, Title: markup.F("The log of %s", c.ledger.Name), Body: markup.Join("\n\n", blocks...)}
	if blocks == nil {
		m.Body = "Nothing has happened yet."
	}
	if row != nil {
		m.Rows = [][]Button{row}
	}
	c.say(m)
	return nil
}

// everything is the viewer of an entry that has already been through the filter.
var everything = rules.Viewer{GM: true}

func entryLines(seen *campaign.Entry) []markup.Text {
	heading := markup.F("**#%s**", seen.Number.String())
	if seen.Number == (campaign.Number{}) {
		heading = "**#**"
	}
	if seen.Secret() {
		heading += " 🔒"
	}
	heading += markup.F(" · %s · %s", seen.At.String(), mention(seen.User))
	if seen.Undone {
		heading += " · **undone**"
	}
	lines := []markup.Text{heading}
	for _, event := range tellAll(seen, everything) {
		if event.Audience.Secret && !seen.Secret() {
			event.line = "🔒 " + event.line
		}
		lines = append(lines, event.line)
	}
	if seen.For != 0 {
		lines = append(lines, actedFor(seen))
	}
	return lines
}

// headline is an entry's first line, as plain text.
func headline(e *campaign.Entry, viewer rules.Viewer) string {
	for _, event := range tellAll(e, viewer) {
		first, _, _ := strings.Cut(event.line.Render(markup.Plain), "\n")
		return text.Shorten(strings.TrimSuffix(first, "."), 80)
	}
	return ""
}

func showEntry(c *call) error {
	number, err := campaign.ParseNumber(c.args["entry"])
	if err != nil {
		return err
	}
	var seen *campaign.Entry
	if e := c.ledger.Entry(number); e != nil && (c.gm || number.Aside == 0) {
		seen = e.SeenBy(e.Viewer(c.User, c.gm))
	}
	if seen == nil {
		return refuse.Because("The log has no entry %s for you to read. It keeps the last %d.", number, campaign.KeptEntries)
	}
	m := Message{Private: true}
	if c.args.number("page", 1) > 1 { // the first is opened from a result, which must stay
		m.Settles = Replaces
	}
	c.sayPage(m, entryLines(seen), c.turnTo("details", number.String()))
	return nil
}
