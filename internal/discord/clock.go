package discord

import (
	"net/http"
	"sync"
	"time"
)

// A snowflake is an id, whose top bits are when Discord made it.
type snowflake uint64

func (s snowflake) made() time.Time {
	const epoch = 1420070400000
	return time.UnixMilli(int64(s>>22) + epoch)
}

// A clock is a lower bound on Discord's time. It is carried forward by the
// monotonic clock from what Discord last said, so the host's idea of the date
// plays no part, and erring low never makes an interaction seem late.
type clock struct {
	mu    sync.Mutex
	known time.Time // what Discord said
	at    time.Time // and when, for its monotonic reading
}

// set takes the time from a Date header, which is rounded down to the second.
func (c *clock) set(date string) {
	if t, err := http.ParseTime(date); err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.known, c.at = t, time.Now()
	}
}

// now returns the time, having learnt that it is at least atLeast.
func (c *clock) now(atLeast time.Time) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.at.IsZero() {
		passed := time.Since(c.at)
		// A thousandth is left off, since no host's crystal runs that fast.
		if now := c.known.Add(passed - passed/1000); now.After(atLeast) {
			return now
		}
	}
	c.known, c.at = atLeast, time.Now()
	return atLeast
}

// age is how long ago, at least, Discord made an id.
func (c *clock) age(id snowflake) time.Duration { return c.now(id.made()).Sub(id.made()) }
