package discord

import (
	"context"
	"net/http"
	"sync"
	"time"
)

// gatewayInfo is the answer to GET /gateway/bot.
type gatewayInfo struct {
	URL    string `json:"url"`
	Shards int    `json:"shards"`
	Limit  struct {
		Total          int `json:"total"`
		Remaining      int `json:"remaining"`
		ResetAfter     int `json:"reset_after"` // in milliseconds
		MaxConcurrency int `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

func (a *api) gateway(ctx context.Context) (gatewayInfo, error) {
	return call[gatewayInfo](ctx, a, http.MethodGet, "/gateway/bot", body{})
}

// pace is how long to wait before identifying. Running out resets the bot's
// token, so once half of the day's identifies are gone the rest are spread over
// what is left of the day, and none starts on the last twentieth. It rests only
// on Discord's own count, so it holds through a crash loop too.
func (g gatewayInfo) pace() time.Duration {
	if 2*g.Limit.Remaining >= g.Limit.Total {
		return 0
	}
	return time.Duration(g.Limit.ResetAfter) * time.Millisecond / time.Duration(max(g.Limit.Remaining-g.Limit.Total/20, 1))
}

// A budget lets shards identify, one at a time.
type budget struct {
	client *Client
	mu     sync.Mutex
	last   map[int]time.Time // by bucket
}

func newBudget(c *Client) *budget { return &budget{client: c, last: map[int]time.Time{}} }

// wait returns the gateway's address once a shard may identify there.
func (b *budget) wait(ctx context.Context, shard int) (string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	c := b.client
	info, err := persist(ctx, c, "reach Discord", c.api.gateway)
	if err != nil {
		return "", err
	}
	if info.pace() > 0 {
		c.log.Warn("few logins are left today, so the next one waits", "remaining", info.Limit.Remaining, "wait", info.pace())
	}
	bucket := shard % max(info.Limit.MaxConcurrency, 1)
	err = sleep(ctx, max(info.pace(), time.Until(b.last[bucket].Add(c.Timing.Identify))))
	b.last[bucket] = time.Now()
	return info.URL, err
}
