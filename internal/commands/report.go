package commands

import (
	"slices"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/wording"
)

// A result is a move, and what goes with its report.
type result struct {
	entry    *campaign.Entry
	actedFor rules.ID
	settles  reply.Placement
	// What to add for the table, and for the caller alone.
	public, private addition
}

type addition struct {
	instead markup.Text // a title that, with lines, takes the place of events too many to read
	lines   []markup.Text
	menus   []Menu
	rows    [][]Button
	last    []Button // a row of small things: Details, Undo
	ping    User
	waits   bool
}

func (r *result) forAudience(a rules.Audience) *addition {
	if a.Secret {
		return &r.private
	}
	return &r.public
}

// A told event is one that has been put into words for someone.
type told struct {
	rules.Event
	line markup.Text
}

func tell(e *campaign.Entry, viewer rules.Viewer, event rules.Event) told {
	seen, ok := viewer.Event(event)
	if !ok {
		return told{}
	}
	return told{seen, wording.Event(seen, func(id rules.ID) string { return e.Card(id).Name })}
}

func tellAll(e *campaign.Entry, viewer rules.Viewer) (events []told) {
	for _, event := range e.Events {
		if t := tell(e, viewer, event); t.line != "" {
			events = append(events, t)
		}
	}
	return events
}

// report words the move: for the table, and whatever more the caller may know.
func (c *call) report() {
	e := c.result.entry
	if e == nil {
		return
	}
	viewer := e.Viewer(c.User, c.gm)
	public, private := make([]told, 0, len(e.Events)), []told(nil)
	for _, event := range e.Events {
		open := tell(e, rules.Viewer{}, event)
		if open.line != "" {
			public = append(public, open)
		}
		if !event.HasSecret() {
			continue
		}
		if own := tell(e, viewer, event); own.line != open.line {
			private = append(private, own)
		}
	}
	if len(public) > 0 {
		if e.For != 0 {
			c.result.public.lines = append(c.result.public.lines, actedFor(e))
		}
		c.say(compose(public, c.result.public, Message{Placement: c.result.settles}))
	}
	if len(private)+len(c.result.private.lines) > 0 {
		c.say(compose(private, c.result.private, Message{Private: true, Placement: c.result.settles}))
	}
	if c.command.secretive {
		slices.Reverse(c.reply.Messages)
	}
}

func actedFor(e *campaign.Entry) markup.Text {
	return markup.F("The GM, %s, acted for %s.", mention(e.User), markup.Bold(e.Card(e.For).Name))
}

func mention(user User) markup.Text {
	if user == "" {
		return "someone"
	}
	return markup.Mention(string(user))
}

// longestTitle is Discord's limit.
const longestTitle = 256

// compose puts what happened first, then the numbers that changed, then what is being asked.
func compose(events []told, add addition, m Message) Message {
	if add.instead != "" {
		m.Title, events = add.instead, slices.DeleteFunc(events, func(t told) bool { return t.Kind != rules.NotLearned })
	} else if len(events) > 0 && wording.Heads(events[0].Event) {
		first, rest, _ := strings.Cut(string(events[0].line), "\n")
		if title := markup.Escape(markup.Text(first).Render(markup.Plain)); title.Length() <= longestTitle {
			m.Title, events[0].line = title, markup.Text(rest)
		}
	}
	var story, numbers, questions []markup.Text
	for _, event := range events {
		switch {
		case event.Kind == rules.Asked:
			questions = append(questions, event.line)
		case wording.Tallies(event.Event):
			numbers = append(numbers, event.line)
		default:
			story = append(story, event.line)
		}
	}
	m.Body = markup.Join("\n\n", markup.Lines(story...), markup.Lines(numbers...), markup.Lines(add.lines...), markup.Lines(questions...))
	if len(m.Body) > longestBody && m.Body.Length() > longestBody {
		m.Body = abridge(slices.Concat(questions, story, numbers, add.lines), longestBody, "Details has them")
	}
	m.Tone, m.Menus, m.Rows = reply.Psionic, add.menus, add.rows
	if add.ping != "" {
		m.Pings = []string{string(add.ping)}
	}
	if add.waits {
		m.Tone = reply.Waiting
	}
	m.Rows = m.Rows[:min(len(m.Rows), mostRows-len(m.Menus)-1)]
	if add.last != nil {
		m.Rows = append(m.Rows, add.last)
	}
	return m
}

// mostRows is Discord's limit on menus and rows of buttons together.
const mostRows = 5
