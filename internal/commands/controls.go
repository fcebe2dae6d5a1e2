package commands

import (
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/reply"
	"psibot/internal/rules"
)

// addControls gives a committed move the buttons that carry the game on, and says whom to ping.
func (c *call) addControls() {
	e, r := c.result.entry, &c.result
	if e == nil {
		return
	}
	for _, event := range e.Events {
		add := r.forAudience(event.Audience)
		switch event.Kind {
		case rules.Asked:
			if p := c.ledger.Prompt(event.Prompt); p != nil {
				add.rows, add.waits = append(add.rows, c.promptButtons(p, "answer", "")), true
				r.public.pingFor(c, p.Awaited(), event.Audience)
			}
		case rules.TurnBegan:
			add.rows = append(add.rows, []Button{c.nextButton()})
			r.public.pingFor(c, event.Actor, event.Audience)
		case rules.Offered:
			if concert := c.game.ConcertOf(c.game.Sheet(event.Actor)); !event.Passed && concert != nil {
				add.rows, add.waits = append(add.rows, c.concertButtons(concert)), true
			}
		}
	}
	add := r.forAudience(rules.Audience{Secret: e.Secret()})
	if e.Secret() && !c.gm {
		return // its number would count other people's secrets, and only the GM could use it
	}
	if e.Events[0].Kind == rules.RolledForGM {
		add.last = append(add.last, c.button("Read it (GM)", reply.Primary, "read", e.Number.String(), "1"))
	} else if c.mayHoldMore(e) {
		add.last = append(add.last, c.button("Details", reply.Secondary, "details", e.Number.String(), "1"))
	}
	if c.ledger.Undoable() {
		add.last = append(add.last, c.button("Undo", reply.Secondary, "undo", e.Number.String()))
	}
}

// pingFor pings a character's player, or for an NPC or none the GM, if all may see why.
func (add *addition) pingFor(c *call, character rules.ID, audience rules.Audience) {
	if add.ping != "" || audience.Secret {
		return
	}
	add.ping = c.ledger.GMToPing()
	if character != 0 {
		if s := c.ledger.Sheet(character); s != nil && !s.NPC() {
			add.ping = s.Owner
		}
	}
}

// A report of more events than this may not fit in a message.
const surelyFits = 12

// mayHoldMore reports whether someone could learn more of an entry than its
// report shows. It asks only what is public, so the button betrays no secret.
func (c *call) mayHoldMore(e *campaign.Entry) bool {
	public := slices.DeleteFunc(slices.Clone(e.Events), func(event rules.Event) bool { return event.Audience.Secret && !e.Secret() })
	guarded := func(id rules.ID) bool {
		s := c.game.Sheet(id)
		return s != nil && s.AudienceOf(rules.HP).Secret
	}
	return len(public) > surelyFits || !e.Secret() && slices.ContainsFunc(public, func(event rules.Event) bool {
		return guarded(event.Actor) || guarded(event.Target)
	})
}
