package commands

import (
	"time"

	"psibot/internal/campaign"
	"psibot/internal/store"
)

// Presence records whether the bot is in a server. The data of one that has
// removed it is kept for a grace period, in case that was a mistake.
func (b *Bot) Presence(server store.Server, present bool, now time.Time) error {
	return b.ifDeparted(server, func(_ time.Time, departed bool) bool { return departed == present }, func(s *campaign.Server) {
		if present {
			s.Return()
		} else {
			s.Depart(now)
		}
	})
}

// Sweep deletes the servers that removed the bot before a time, and returns how many.
func (b *Bot) Sweep(before time.Time) (swept int, err error) {
	servers, err := b.Store.Servers()
	for i := 0; err == nil && i < len(servers); i++ {
		err = b.ifDeparted(servers[i], func(when time.Time, departed bool) bool { return departed && when.Before(before) }, func(s *campaign.Server) {
			s.Forget()
			swept++
		})
	}
	return swept, err
}

// ifDeparted troubles the writer only if due is true, and there asks it again.
func (b *Bot) ifDeparted(server store.Server, due func(when time.Time, departed bool) bool, change func(*campaign.Server)) error {
	wanted := false
	err := b.Store.View(server, func(tx *store.Tx) error {
		wanted = due(campaign.OpenServer(tx).Departed())
		return nil
	})
	if err != nil || !wanted {
		return err
	}
	return b.Store.Update(server, 0, func(tx *store.Tx) error {
		if s := campaign.OpenServer(tx); due(s.Departed()) {
			change(s)
		}
		return nil
	})
}
