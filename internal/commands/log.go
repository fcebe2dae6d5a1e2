package commands

import (
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/reply"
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
	&Command{Name: "log", Options: []Option{id("character"), id("before"), id("skip")}, run: reads(turnLog)},
	&Command{Name: "details", Options: []Option{entryOption, pageOption}, run: reads(showEntry)},
	&Command{Name: "read", Who: GMs, Options: []Option{entryOption, pageOption}, run: reads(showEntry)},
)

func showLog(c *call) error {
	switch {
	case c.args.has("entry"):
		return showEntry(c)
	case !c.args.has("character"):
		return c.logPage(0, bookmark{})
	}
	s, err := c.named(c.args["character"])
	if err != nil {
		return err
	}
	return c.logPage(s.ID, bookmark{})
}

// A bookmark is a place in the log as one reader sees it: so many of their
// entries before a public number. An aside's own number would count other
// people's secrets. The zero value is the newest.
type bookmark struct{ before, skip int }

// past returns the bookmark that follows an entry read at this one.
func (b bookmark) past(e *campaign.Entry) bookmark {
	if before := int(e.Number.Public) + 1; before != b.before {
		return bookmark{before, 1}
	}
	return bookmark{b.before, b.skip + 1}
}

func turnLog(c *call) error {
	return c.logPage(c.args.id("character"), bookmark{c.args.number("before", 0), c.args.number("skip", 0)})
}

func (c *call) logPage(character rules.ID, from bookmark) error {
	const perPage, perEntry = 8, 900
	var blocks []markup.Text
	var row []Button
	turn := func(label string, to bookmark) {
		row = append(row, c.button(label, reply.Secondary, "log", digits(character), digits(to.before), digits(to.skip)))
	}
	if from != (bookmark{}) {
		turn("Newest", bookmark{})
	}
	length, next := 0, from
	for e := range c.ledger.Log(campaign.Number{Public: uint32(from.before)}, character) {
		seen := e.SeenBy(e.Viewer(c.User, c.gm))
		if seen == nil || character != 0 && seen.Card(character).ID == 0 {
			continue
		}
		if from.skip > 0 {
			from.skip--
			continue
		}
		block := abridge(entryLines(seen), perEntry, markup.F("`/log entry:%s` has them", markup.Text(seen.Number.String())))
		length += block.Length() + 2
		if len(blocks) == perPage || len(blocks) > 0 && length > pageLength {
			turn("Next page", next)
			break
		}
		blocks, next = append(blocks, block), next.past(e)
	}
	m := Message{Private: true, Placement: reply.Replace, Title: markup.F("The log of %s", c.ledger.Name), Body: markup.Join("\n\n", blocks...)}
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
	for _, event := range e.Events {
		if first, _, _ := strings.Cut(tell(e, viewer, event).line.Render(markup.Plain), "\n"); first != "" {
			return text.Shorten(strings.TrimSuffix(first, "."), 80)
		}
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
		m.Placement = reply.Replace
	}
	c.sayPage(m, entryLines(seen), c.turnTo("details", number.String()))
	return nil
}
