package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// ErrToken is Discord's refusal of the bot's token.
var ErrToken = errors.New("the token was refused; get a new one under Bot at " + portal + ", and set DISCORD_TOKEN")

const portal = "https://discord.com/developers/applications"

// inDoubt reports whether a failed request may have taken effect all the same:
// the network failed, or something on Discord's side did.
func inDoubt(err error) bool {
	status := rejected(err).Status
	return err != nil && (status == 0 || status >= http.StatusInternalServerError)
}

func transient(err error) bool {
	return inDoubt(err) || rejected(err).Status == http.StatusTooManyRequests
}

// retry tries for as long as the error is transient, again agrees, and ctx leaves
// time. It waits as long as Discord asks, and otherwise backs off.
func retry(ctx context.Context, first time.Duration, try func() error, again func(err error, wait time.Duration) bool) error {
	backOff := newBackOff(first)
	for {
		err := try()
		if err == nil || !transient(err) {
			return err
		}
		refusal := rejected(err)
		wait := max(backOff.NextBackOff(), refusal.wait())
		if end, limited := ctx.Deadline(); limited && time.Until(end) < wait {
			return err
		}
		if ctx.Err() != nil || !again(err, wait) || sleep(ctx, wait) != nil {
			return err
		}
	}
}

func newBackOff(first time.Duration) backoff.ExponentialBackOff {
	return backoff.ExponentialBackOff{
		InitialInterval:     first,
		RandomizationFactor: 0.25,
		Multiplier:          2,
		MaxInterval:         2 * time.Minute,
	}
}

// persist makes a signed call that the bot cannot do without, for as long as it takes.
func persist[T any](ctx context.Context, c *Client, purpose string, call func(context.Context) (T, error)) (value T, err error) {
	try := func() (err error) {
		ctx, cancel := context.WithTimeout(ctx, c.Timing.Connect)
		defer cancel()
		value, err = call(ctx)
		return err
	}
	err = retry(ctx, c.Timing.Retry, try, func(err error, wait time.Duration) bool {
		c.log.Warn("cannot "+purpose, "error", err, "retry_in", wait.Round(time.Millisecond))
		return true
	})
	switch {
	case err == nil:
		return value, nil
	case rejected(err).Status == http.StatusUnauthorized:
		return value, ErrToken
	}
	return value, fmt.Errorf("cannot %s: %w", purpose, err)
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err()
}
