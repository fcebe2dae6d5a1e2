package reply

import (
	"slices"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/text"
)

// The room in a message. Discord allows 4,000 characters and 40 components in all.
const (
	LongestTitle = 256
	LongestBody  = 3000
	LongestLabel = 80
	PageLength   = 2000 // about two screens of a phone
	PerRow       = 5
	MostEntries  = 25 // in a menu
	mostParts    = 40
)

// Abridge joins as many lines as fit, and says where the rest are.
func Abridge(lines []markup.Text, room int, where markup.Text) markup.Text {
	pages := Paginate(lines, room-60)
	rest := 0
	for _, page := range pages[1:] {
		rest += len(page)
	}
	if rest == 0 {
		return markup.Lines(pages[0]...)
	}
	return markup.Lines(append(pages[0], markup.F("… and %s. %s.", text.Count(rest, "more line"), where))...)
}

// Paginate breaks lines into pages of about room characters. There is always one.
func Paginate(lines []markup.Text, room int) [][]markup.Text {
	pages, used := [][]markup.Text{nil}, 0
	for _, block := range lines {
		for line := range strings.SplitSeq(string(block), "\n") {
			if line == "" {
				continue
			}
			// Cut in its plain form, so as not to break its markup.
			if longest := max(room, PageLength); text.Length(line) > longest {
				line = string(markup.Escape(text.Shorten(markup.Text(line).Render(markup.Plain), longest/2)))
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

// A Pager is a request for one page, from 1, and the ID that leads to any other.
type Pager struct {
	Page int
	ID   func(page string) string
}

// Turning returns the usual Pager, for a control whose last option is the page.
func Turning(page int, command string, options ...string) Pager {
	return Pager{page, func(page string) string { return ID(command, append(options, page)...) }}
}

// Of returns the page that was asked for, or the last if there are fewer.
func (p Pager) Of(pages int) int { return max(min(p.Page, pages), 1) }

// Fill gives a message one page of lines.
func (p Pager) Fill(m Message, lines []markup.Text) Message {
	pages := Paginate(lines, PageLength)
	m.Body = markup.Lines(pages[p.Of(len(pages))-1]...)
	return p.Number(m, len(pages))
}

// Number adds the page number, and the buttons to those on either side.
func (p Pager) Number(m Message, pages int) Message {
	var row []Button
	page := p.Of(pages)
	if page > 1 {
		row = append(row, Button{ID: p.ID(Digits(page - 1)), Label: "Previous page"})
	}
	if page < pages {
		row = append(row, Button{ID: p.ID(Digits(page + 1)), Label: "Next page"})
	}
	if row != nil {
		m.Body, m.Rows = markup.F("%s\n\nPage %d of %d", m.Body, page, pages), append(m.Rows, row)
	}
	return m
}

// InRows lays buttons out.
func InRows(buttons ...Button) [][]Button { return slices.Collect(slices.Chunk(buttons, PerRow)) }

// Fit folds the last blocks into plain text, without their buttons, until the
// message is within Discord's limits. Whatever they were for is in /status too.
func (m *Message) Fit() {
	for m.Blocks != nil && (m.parts() > mostParts || m.length() > LongestBody) {
		last := m.Blocks[len(m.Blocks)-1]
		m.Body = markup.Lines(m.Body, last.Text)
		if m.Blocks = m.Blocks[:len(m.Blocks)-1]; len(m.Blocks) == 0 {
			m.Blocks = nil
		}
	}
	if m.length() > LongestBody {
		m.Body = Abridge([]markup.Text{m.Body}, LongestBody, "/status and /log have them")
	}
}

func (m *Message) parts() int {
	parts := 2 + 2*len(m.Menus) + len(m.Blocks)
	for row := range m.buttonRows {
		parts += 1 + len(row)
	}
	return parts
}

func (m *Message) length() int {
	length := m.Body.Length()
	for _, block := range m.Blocks {
		length += block.Text.Length()
	}
	return length
}
