package discord

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/goccy/go-json"
)

// ErrToken is Discord's refusal of the bot's token.
var ErrToken = errors.New("the token was refused; get a new one under Bot at https://discord.com/developers/applications, and set DISCORD_TOKEN")

const userAgent = "DiscordBot (psibot, 1)"

// api is Discord's REST API. Its errors never hold a URL, since an
// interaction's token is part of that.
type api struct {
	base      string
	token     string
	transport *http.Transport
	clock     clock
}

func newAPI(config Config) *api {
	return &api{
		base: strings.TrimSuffix(config.APIURL.String(), "/") + "/v10", token: config.Token,
		transport: &http.Transport{
			DialContext: (&net.Dialer{Timeout: 5 * time.Second}).DialContext, TLSHandshakeTimeout: 5 * time.Second,
			MaxIdleConnsPerHost: 256, IdleConnTimeout: 90 * time.Second, DisableCompression: true,
			ForceAttemptHTTP2: true, HTTP2: &http.HTTP2Config{SendPingTimeout: 20 * time.Second, PingTimeout: 5 * time.Second},
		},
	}
}

// A body is what a request carries.
type body struct {
	contentType string
	data        []byte
}

func jsonBody[T any](value T) (body, error) {
	data, err := json.Marshal(value)
	return body{"application/json", data}, err
}

// A rejection is an answer other than success.
type rejection struct {
	Status     int             `json:"-"`
	Code       int             `json:"code"`
	Message    string          `json:"message"`
	Errors     json.RawMessage `json:"errors"`
	RetryAfter float64         `json:"retry_after"`
}

func (r *rejection) Error() string {
	return fmt.Sprintf("Discord answered %d (code %d) %.200s %.500s", r.Status, r.Code, r.Message, r.Errors)
}

// send makes one request, and returns the answer. Only one that is signed carries the bot's token.
func (a *api) send(ctx context.Context, method, path string, b body, signed bool) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, a.base+path, bytes.NewReader(b.data))
	if err != nil {
		return nil, errors.New("the request's address is malformed")
	}
	request.Header["User-Agent"] = []string{userAgent}
	if b.data != nil {
		request.Header["Content-Type"] = []string{b.contentType}
	}
	if signed {
		request.Header.Set("Authorization", "Bot "+a.token)
	}
	response, err := a.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	var answer []byte
	if response.StatusCode != http.StatusNoContent {
		answer, err = io.ReadAll(io.LimitReader(response.Body, 4<<20))
	}
	err = cmp.Or(err, response.Body.Close())
	if signed {
		a.clock.set(response.Header.Get("Date"))
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return answer, err
	}
	refused := &rejection{Status: response.StatusCode}
	_ = json.Unmarshal(answer, refused) // a proxy's error page is not JSON, and its status says enough
	return nil, refused
}

// retry tries again after a network error, a fault on Discord's side or a rate
// limit, until ctx ends. Any other rejection is final.
func retry[T any](ctx context.Context, first time.Duration, try func() (T, error), notify backoff.Notify) (T, error) {
	return backoff.Retry(ctx, func() (T, error) {
		value, err := try()
		switch refused, ok := errors.AsType[*rejection](err); {
		case !ok, refused.Status >= http.StatusInternalServerError:
			return value, err
		case refused.Status == http.StatusTooManyRequests:
			return value, errors.Join(err, &backoff.RetryAfterError{Duration: time.Duration(cmp.Or(refused.RetryAfter, 1) * float64(time.Second))})
		}
		return value, backoff.Permanent(err)
	}, backoff.WithBackOff(newBackOff(first)), backoff.WithMaxElapsedTime(0), backoff.WithNotify(notify))
}

func newBackOff(first time.Duration) *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{InitialInterval: first, RandomizationFactor: 0.25, Multiplier: 2, MaxInterval: 2 * time.Minute}
}

// persist makes a signed call that the bot cannot do without, for as long as it takes.
func persist[T any](ctx context.Context, c *Client, purpose string, call func(context.Context) (T, error)) (T, error) {
	value, err := retry(ctx, c.Timing.Retry, func() (T, error) {
		ctx, cancel := context.WithTimeout(ctx, c.Timing.Connect)
		defer cancel()
		return call(ctx)
	}, func(err error, wait time.Duration) {
		c.log.Warn("cannot "+purpose, "error", err, "retry_in", wait.Round(time.Millisecond))
	})
	if refused, ok := errors.AsType[*rejection](err); ok && refused.Status == http.StatusUnauthorized {
		return value, ErrToken
	} else if err != nil {
		return value, fmt.Errorf("cannot %s: %w", purpose, err)
	}
	return value, nil
}

func get[T any](ctx context.Context, a *api, path string) (value T, err error) {
	answer, err := a.send(ctx, http.MethodGet, path, body{}, true)
	if err == nil {
		err = json.Unmarshal(answer, &value)
	}
	return value, err
}
