package report

import (
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
)

// offerReading gives a message one Read button, for the words of its entry.
func (r *report) offerReading(d *draft) {
	read := reply.Press("Read", reply.Primary, "hear", r.Entry.Number.String())
	if d == &r.public && !slices.Contains(d.Last, read) {
		d.Last = append(d.Last, read)
	}
}

// ReplyButtons answers what was spoken in an entry, which has been through the filter, to a reader's characters.
func ReplyButtons(seen *campaign.Entry, reader rules.User, gm bool) []reply.Button {
	theirs := func(id rules.ID) bool { return seen.Card(id).Owner == reader || gm && seen.Card(id).Owner == "" }
	for _, event := range seen.Events {
		if rules.Is[spirit.Bespoke](event) && theirs(event.Target) && !seen.Undone {
			return []reply.Button{reply.Press("Reply", reply.Primary, "reply", reply.Digits(event.Target), reply.Digits(event.Actor))}
		}
	}
	return nil
}
