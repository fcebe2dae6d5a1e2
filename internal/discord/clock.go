package discord

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

// A reading is Discord's time, rounded down to the second. A host's clock can be
// wrong and can run fast, so a reading is taken for each purpose and never kept.
type reading struct {
	date  time.Time
	taken time.Time // for its monotonic part
}

func (a *api) readClock(ctx context.Context) (reading, error) {
	answer, err := a.send(ctx, request{method: http.MethodGet, path: "/gateway", signed: true})
	if err != nil {
		return reading{}, err
	}
	date, err := http.ParseTime(answer.header.Get("Date"))
	if err != nil {
		return reading{}, fmt.Errorf("reading Discord's clock: %w", err)
	}
	return reading{date, time.Now()}, nil
}

// age is how long ago, at least, Discord made an id.
func (r reading) age(id snowflake) time.Duration { return r.date.Sub(id.made()) + time.Since(r.taken) }
