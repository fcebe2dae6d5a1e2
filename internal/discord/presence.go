package discord

import (
	"context"
	"errors"
	"time"

	"psibot/internal/store"
)

type guild struct {
	ID          store.Server `json:"id,string"`
	Unavailable bool         `json:"unavailable"`
}

// A presence is news of which servers the bot is in.
type presence struct {
	guilds     []guild
	removed    bool
	wholeShard *int // if these are all of that shard's, so that any other removed the bot while it was away
}

func (c *Client) note(ctx context.Context, p presence) {
	select {
	case c.presences <- p:
	case <-ctx.Done():
	}
}

// keepHouse records comings and goings in order, and deletes the servers whose
// grace is over. It goes by Discord's clock, so a wrong date on the host deletes nothing.
func (c *Client) keepHouse(ctx context.Context) {
	sweeps := time.NewTicker(c.Timing.Sweep)
	defer sweeps.Stop()
	for {
		var err error
		select {
		case <-ctx.Done():
			return
		case p := <-c.presences:
			err = c.record(p)
		case <-sweeps.C:
			if c.Healthy() && len(c.presences) == 0 { // or news of a return might be on its way
				err = c.sweep()
			}
		}
		if err != nil {
			c.log.Error("cannot keep the list of servers", "error", err)
		}
	}
}

func (c *Client) record(p presence) (err error) {
	now := c.api.clock.now(time.Time{})
	present := map[store.Server]bool{}
	if p.wholeShard != nil {
		var stored []store.Server
		stored, err = c.bot.Store.Servers()
		for _, server := range stored {
			if int(uint64(server>>22)%uint64(c.ShardCount)) == *p.wholeShard {
				present[server] = false
			}
		}
	}
	for _, g := range p.guilds {
		present[g.ID] = !p.removed
	}
	for server, here := range present {
		if here || !now.IsZero() {
			err = errors.Join(err, c.bot.Presence(server, here, now))
		}
	}
	return err
}

func (c *Client) sweep() error {
	swept, err := c.bot.Sweep(c.api.clock.now(time.Time{}).Add(-c.Grace))
	if swept > 0 {
		c.log.Info("deleted the data of servers that removed the bot", "servers", swept)
	}
	return err
}
