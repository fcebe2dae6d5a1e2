// Package report composes replies from what has happened: a move's result with
// the buttons that carry the game on, the board of a fight, and entries of the log.
package report

import (
	"slices"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/text"
	"psibot/internal/wording"
)

// Everything is the viewer of an entry that has already been through the filter.
var Everything = rules.Viewer{GM: true}

// Word returns an entry's event as a viewer may know it. Its Text is empty if they may not.
func Word(e *campaign.Entry, viewer rules.Viewer, event rules.Event) wording.Line {
	seen, ok := viewer.Event(event)
	if !ok {
		return wording.Line{}
	}
	return wording.Event(seen, func(id rules.ID) string { return e.Card(id).Name })
}

// Mention shows a user, and pings nobody.
func Mention(user rules.User) markup.Text {
	if user == "" {
		return "someone"
	}
	return markup.Mention(string(user))
}

func actedFor(e *campaign.Entry) markup.Text {
	return markup.F("The GM, %s, acted for %s.", Mention(e.User), markup.Bold(e.Card(e.For).Name))
}

// Heading returns the line that opens an entry in the log.
func Heading(seen *campaign.Entry) markup.Text { return heading(seen, markup.Escape(seen.At.String())) }

func heading(seen *campaign.Entry, when markup.Text) markup.Text {
	heading := markup.F("**#%s**", markup.Text(seen.Number.String()))
	if seen.Number == (campaign.Number{}) {
		heading = "**#**"
	}
	if seen.Secret() {
		heading += " 🔒"
	}
	by := Mention(seen.User)
	if slices.ContainsFunc(seen.Events, rules.Is[rules.Defaulted]) {
		by = "the bot"
	}
	heading = markup.Join(" · ", heading, when, by)
	if seen.Undone {
		heading += " · **undone**"
	}
	return heading
}

// Lines returns the events of an entry that has been through the filter.
func Lines(seen *campaign.Entry) (lines []markup.Text) {
	secret := seen.Secret()
	for _, event := range seen.Events {
		line := Word(seen, Everything, event).Whole()
		if rules.Is[rules.Asked](event) { // advice on how to answer belongs beside the buttons
			question, _, _ := strings.Cut(string(line), "\n•")
			line = markup.Text(question)
		}
		if line != "" && event.Audience.Secret && !secret {
			line = "🔒 " + line
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	if seen.For != 0 {
		lines = append(lines, actedFor(seen))
	}
	return lines
}

// Headline is an entry's first line, as plain text.
func Headline(e *campaign.Entry, viewer rules.Viewer) string {
	for _, event := range e.Events {
		if first, _, _ := strings.Cut(Word(e, viewer, event).Whole().Render(markup.Plain), "\n"); first != "" {
			return text.Shorten(strings.TrimSuffix(first, "."), 80)
		}
	}
	return ""
}

// RoomForWords is the room that an entry's longest note takes. A list that abridges
// entries must add it, since a player cannot ask for a secret entry by its number.
func RoomForWords(seen *campaign.Entry) (room int) {
	for _, event := range seen.Events {
		room = max(room, markup.Escape(event.Note.Text).Length())
	}
	return min(room, reply.PageLength)
}
