package commands

import (
	"strings"

	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/text"
)

const (
	longestBody = 4000 // Discord takes 4,096
	pageLength  = 2000 // about two screens of a phone
)

// abridge joins as many lines as fit, and says where the rest are.
func abridge(lines []markup.Text, room int, where markup.Text) markup.Text {
	pages := paginate(lines, room-60)
	if len(pages) == 1 {
		return markup.Lines(pages[0]...)
	}
	rest := 0
	for _, page := range pages[1:] {
		rest += len(page)
	}
	return markup.Lines(append(pages[0], markup.F("… and %s. %s.", text.Count(rest, "more line"), where))...)
}

// paginate breaks lines into pages of about room characters. There is always one.
func paginate(lines []markup.Text, room int) [][]markup.Text {
	pages, used := [][]markup.Text{nil}, 0
	for _, block := range lines {
		for line := range strings.SplitSeq(string(block), "\n") {
			if line == "" {
				continue
			}
			if text.Length(line) > longestBody-100 { // cut in its plain form, so as not to break its markup
				line = string(markup.Escape(text.Shorten(markup.Text(line).Render(markup.Plain), longestBody/2-100)))
			}
			used += text.Length(line) + 1
			if used > room && pages[len(pages)-1] != nil {
				pages, used = append(pages, nil), text.Length(line)+1
			}
			pages[len(pages)-1] = append(pages[len(pages)-1], markup.Text(line))
		}
	}
	return pages
}

var pageOption = required(number("page", "", 1, 1<<20))

// page returns which page was asked for, from 1, of so many.
func (c *call) page(pages int) int { return min(c.args.number("page", 1), max(pages, 1)) }

// sayPage sends one page of lines. turn returns the button that leads to another.
func (c *call) sayPage(m Message, lines []markup.Text, turn func(label, page string) Button) {
	pages := paginate(lines, pageLength)
	page := c.page(len(pages))
	m.Body = markup.Lines(pages[page-1]...)
	c.say(paged(m, page, len(pages), turn))
}

// paged adds the page number, and the buttons to those on either side.
func paged(m Message, page, pages int, turn func(label, page string) Button) Message {
	var row []Button
	if page > 1 {
		row = append(row, turn("Previous page", digits(page-1)))
	}
	if page < pages {
		row = append(row, turn("Next page", digits(page+1)))
	}
	if row != nil {
		m.Body, m.Rows = markup.F("%s\n\nPage %d of %d", m.Body, page, pages), append(m.Rows, row)
	}
	return m
}

// turnTo is the usual turn for sayPage: a button whose last option is the page.
func (c *call) turnTo(command string, options ...string) func(label, page string) Button {
	return func(label, page string) Button {
		return c.button(label, reply.Secondary, command, append(options, page)...)
	}
}
