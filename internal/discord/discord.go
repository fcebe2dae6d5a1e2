// Package discord connects the bot to Discord. discordgo holds the gateway
// connections; replies go out through a client of this package's own, because
// discordgo's keeps a rate-limit bucket for every interaction for ever.
package discord

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/url"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"psibot/internal/commands"
)

// A Config is how to connect.
type Config struct {
	Token  string
	APIURL *url.URL // without the version
	// ShardCount is Discord's recommendation if 0, and Shards is all of them if empty.
	ShardCount int
	Shards     []int
	Grace      time.Duration // how long a server's data outlives its removing the bot
	Out        io.Writer     // for the invite link
	Timing     Timing
}

// Timing is how long to wait for things.
type Timing struct {
	Connect   time.Duration // for a connection to become ready
	Heartbeat time.Duration // for a heartbeat's acknowledgement
	Retry     time.Duration // before the first new try; later ones back off
	Identify  time.Duration // between identifies that share a bucket
	Sweep     time.Duration // between looks for servers whose grace is over
}

// UsualTiming suits the real Discord.
var UsualTiming = Timing{Connect: 30 * time.Second, Heartbeat: 15 * time.Second, Retry: 250 * time.Millisecond, Identify: 5 * time.Second, Sweep: time.Hour}

// A Client is the bot's presence on Discord.
type Client struct {
	Config
	bot *commands.Bot
	log *slog.Logger

	api       *api
	door      *door
	presences chan presence
	workers   *workers
	shards    atomic.Int32 // how many there are to connect
	up        atomic.Int32
}

// New returns a client that has not yet connected.
func New(config Config, bot *commands.Bot) *Client {
	c := &Client{Config: config, bot: bot, log: bot.Log, api: newAPI(config), door: newDoor(), presences: make(chan presence, 256)}
	c.workers = newWorkers(c.answer)
	return c
}

// Healthy reports whether every shard is connected.
func (c *Client) Healthy() bool { return c.up.Load() > 0 && c.up.Load() == c.shards.Load() }

// Run serves until ctx ends or Discord refuses the bot for good. Either way it
// finishes the commands in flight before it returns.
func (c *Client) Run(ctx context.Context) error {
	defer c.api.transport.CloseIdleConnections()
	err := c.serve(ctx)
	c.workers.close()
	c.workers.all.Wait()
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (c *Client) serve(ctx context.Context) error {
	gateway, err := persist(ctx, c, "reach Discord", c.api.gateway)
	if err != nil {
		return err
	}
	app, err := persist(ctx, c, "register the commands", c.register)
	if err != nil {
		return err
	}
	// Replies need no permission; Embed Links and Attach Files are asked for in case that changes.
	if _, err := fmt.Fprintf(c.Out, "Invite psibot to a server: https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=49152\n", app); err != nil {
		return err
	}
	if c.ShardCount == 0 {
		c.ShardCount = max(gateway.Shards, 1)
	}
	if len(c.Shards) == 0 {
		for id := range c.ShardCount {
			c.Shards = append(c.Shards, id)
		}
	}
	c.shards.Store(int32(len(c.Shards)))
	group, ctx := errgroup.WithContext(ctx)
	budget, turn := newBudget(c), make(chan struct{})
	close(turn)
	for _, id := range c.Shards {
		s := &shard{client: c, id: id, budget: budget, turn: turn, started: make(chan struct{})}
		turn = s.started
		group.Go(func() error { return s.supervise(ctx) })
	}
	group.Go(func() error {
		c.keepHouse(ctx)
		return nil
	})
	return group.Wait()
}
