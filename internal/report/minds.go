package report

import (
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
)

// controlMinds gives an event that carries words between minds the buttons that read or write them.
func (r *report) controlMinds(d *draft, event rules.Event) {
	switch fact := event.Fact.(type) {
	case spirit.Bespoke:
		r.offerReading(d, event.Target)
	case spirit.Revealed:
		r.offerReading(d, event.Actor)
		if event.Target != 0 {
			r.offerReading(d, event.Target)
		}
	case spirit.Shown:
		noted := func(e rules.Event) bool { return e.Note.Text != "" }
		if fact.Mode == spirit.Glamor && event.Target != 0 && slices.ContainsFunc(r.Entry.Events, noted) {
			r.offerReading(d, event.Target)
		}
	case rules.Used:
		if fact.Power == spirit.Publish && event.Note.Text != "" && d == &r.public && r.Logged() {
			d.Last = append(d.Last, PublishedButton(event.Actor))
		}
	}
	if _, puts := spirit.QueryOf(event); puts && (d == &r.public || r.GM) {
		r.offerWriting(d)
	}
}

// offerReading gives the table's message one Read button, and pings a reader.
func (r *report) offerReading(d *draft, reader rules.ID) {
	if d != &r.public {
		return
	}
	if read := reply.Press("Read", reply.Primary, "hear", r.Entry.Number.String()); !slices.Contains(d.Last, read) {
		d.Last = append(d.Last, read)
	}
	r.pingOther(d, reader)
}

func (r *report) offerWriting(d *draft) {
	q, open := r.Entry.Query()
	if !open {
		return
	}
	d.Last = append(d.Last, WriteButton(r.Entry.Number))
	if !r.GM {
		r.pingOther(d, 0)
	}
	if r.Entry.Card(q.Searched).Owner != "" {
		r.pingOther(d, q.Searched)
	}
}

// pingOther is ping, unless that would be whoever is making the move.
func (r *report) pingOther(d *draft, character rules.ID) {
	if r.PlayerOf(character) != r.User {
		r.ping(d, character)
	}
}

// WriteButton opens the form for the answer to an entry's query.
func WriteButton(entry campaign.Number) reply.Button {
	return reply.Press("Write answer", reply.Primary, "write", entry.String())
}

// PublishedButton reads the memories that a character holds out.
func PublishedButton(character rules.ID) reply.Button {
	return reply.Press("Read", reply.Primary, "published", reply.Digits(character))
}

// ReplyButtons answers what was spoken in an entry, which has been through the filter, to a reader's characters.
func ReplyButtons(seen *campaign.Entry, reader rules.User, gm bool) []reply.Button {
	theirs := func(id rules.ID) bool { return seen.Card(id).Owner == reader || gm && seen.Card(id).Owner == "" }
	for _, event := range seen.Events {
		if rules.Is[spirit.Bespoke](event) && theirs(event.Target) && !seen.Undone {
			return []reply.Button{reply.Press("Reply", reply.Primary, "reply", reply.Digits(event.Target),
				reply.Digits(event.Actor))}
		}
	}
	return nil
}
