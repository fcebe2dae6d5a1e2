package format1

import (
	"cmp"
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/rules"
)

func (c *converter) entry(old *entry) *campaign.Entry {
	e := &campaign.Entry{Head: campaign.Head{
		Number: old.Number.today(), User: old.User, For: old.For, At: old.At, Undone: old.Undone,
		Cast: each(old.Cast, card.today),
		ByGM: old.For != 0 || old.User != "" && slices.Contains(c.gms, old.User),
	}}
	e.Events = each(old.Events, func(old event) rules.Event { return c.event(&e.Head, old) })
	return e
}

func (c card) today() campaign.Card { return campaign.Card{ID: c.ID, Name: c.Name, Owner: c.Owner} }

// A told event has its figures to hand, all zero if it had none.
type told struct {
	event
	numbers figures
}

func (t told) value(i int) int { return nth(t.numbers.Values, i) }

func (t told) face() int { return nth(t.numbers.Dice, 0) }

// Any field may be missing from an event that came in a file.
func nth(numbers []int, i int) int {
	if i < len(numbers) {
		return numbers[i]
	}
	return 0
}

func (c *converter) event(head *campaign.Head, old event) rules.Event {
	t := told{event: old}
	if old.Figures != nil {
		t.numbers = *old.Figures
	}
	e := rules.Event{
		Fact: t.fact(), Actor: t.Actor, Target: t.Target, At: t.At,
		Audience: t.Audience.today(), Figures: t.numbers.Audience.today(), Note: t.Note.by(c.writer(head, old)),
	}
	switch e.Fact.(type) {
	case nil: // format 1 took any kind from a file, and said nothing of it
		e.Fact, e.Audience = rules.Amended{}, rules.Only()
	case rules.Undone: // a secret entry's number was kept as a note
		e.Figures, e.Note = t.Note.Audience.today(), rules.Note{}
	}
	switch {
	case t.Kind == "triggered" && t.Figures != nil: // a blaze is now its bearer's own deed
		e.Actor, e.Target = t.Target, 0
	case t.Kind == "renamed", t.Kind == "asked" && t.Manner == "pay": // their notes were kept, but shown to nobody
		e.Note = e.Note.For(rules.Only(t.Actor))
	}
	return e
}

// writer works out whose words an event's note is, so that they can still be erased.
func (c *converter) writer(head *campaign.Head, e event) rules.User {
	if e.Note.Text == "" {
		return ""
	}
	switch e.Kind {
	case "compelled", "triggered", "effectended": // it comes from an effect
		return c.writers[e.Note.Text]
	case "used", "committed", "asked", "answered": // it may have waited in a prompt, which someone else has now answered
		writer := head.Card(e.Actor).Owner
		if writer == "" && (head.ByGM || e.Actor == 0) {
			writer = head.User
		}
		c.writers[e.Note.Text] = cmp.Or(writer, c.writers[e.Note.Text])
		return c.writers[e.Note.Text]
	}
	return head.User
}

var readers = []func(told) rules.Fact{
	sheetFact, playFact, clockFact, campaignFact, cairnFact, spiritFact, contactFact, concertFact,
}

// fact returns nil for a kind that format 1 never wrote.
func (t told) fact() rules.Fact {
	for _, read := range readers {
		if fact := read(t); fact != nil {
			return fact
		}
	}
	return nil
}
