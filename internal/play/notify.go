package play

import (
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/rules"
	"psibot/internal/rules/referee"
	"psibot/internal/rules/spirit"
)

// Nudge tells a user, by direct message, that a secret waits for them in a
// place. They get no other until they have looked. It returns the post, or 0.
func (m *Move) Nudge(user rules.User, place campaign.Channel) campaign.PostID {
	if user == "" || user == m.User || m.Ledger.Seat(user).Unread != 0 {
		return 0
	}
	m.Ledger.TakeSeat(user).Unread = campaign.At(m.Now)
	m.Ledger.SaveSeat(user)
	if m.Campaigns.Muted(user) {
		return 0
	}
	return m.Ledger.Post(campaign.Post{Place: place, To: user})
}

// nudgeForSecrets nudges whoever the move has left something for that no ping may point to.
func (m *Move) nudgeForSecrets() {
	for _, event := range m.Entry.Events {
		if !event.Audience.Secret {
			continue
		}
		character, ok := addressee(event)
		if ok && (!m.GM || m.PlayerOf(character) != m.Ledger.GMToPing()) { // a GM has just been shown it
			m.Nudge(m.PlayerOf(character), m.Place)
		}
	}
}

// addressee returns the character whose player should hear of a secret event, or 0 for the GM.
func addressee(event rules.Event) (character rules.ID, ok bool) {
	switch fact := event.Fact.(type) {
	case rules.Used:
		return 0, slices.Contains(fact.With, rules.Subtlety)
	case rules.Asked:
		return 0, fact.Question == rules.DefiniteOrNot
	case rules.Defaulted:
		return event.Actor, true
	case spirit.Bespoke, spirit.Haunted:
		return event.Target, event.Audience.Includes(event.Target)
	case spirit.Revealed:
		return event.Actor, !fact.Waived
	}
	return 0, false
}

// Whoever asked is taken to be watching for so long.
const attention rules.Seconds = 120

// Answer resolves a prompt, and pings whoever asked if they may have looked away.
func (m *Move) Answer(p *rules.Prompt, choice rules.Choice) error {
	if asker := m.PlayerOf(p.Actor); asker != m.User && !p.Audience.Secret && !m.justAsked(p) {
		m.Public.Pings = append(m.Public.Pings, asker)
	}
	return referee.Answer(m.Game, p, choice)
}

func (m *Move) justAsked(p *rules.Prompt) bool {
	asks := func(event rules.Event) bool { return event.Opens(p.ID) }
	for e := range m.Ledger.Log(campaign.Number{}, nil) {
		if campaign.Moment(e.When).Add(attention) < campaign.At(m.Now) {
			break
		}
		if slices.ContainsFunc(e.Events, asks) {
			return true
		}
	}
	return false
}
