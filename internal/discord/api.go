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
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/segmentio/encoding/json"
)

const userAgent = "DiscordBot (psibot, 1)"

// api is Discord's REST API. Its errors never hold a URL, since an
// interaction's token is part of that.
type api struct {
	base  string
	token string
	// Large files go by connections of their own, so that no reply queues behind one.
	quick, bulk *http.Transport
	banEnds     atomic.Pointer[time.Time]
}

func newAPI(config Config) *api {
	return &api{
		base:  strings.TrimSuffix(config.APIURL.String(), "/") + "/v10",
		token: config.Token,
		quick: newTransport(),
		bulk:  newTransport(),
	}
}

func newTransport() *http.Transport {
	return &http.Transport{
		DialContext:         (&net.Dialer{Timeout: 5 * time.Second}).DialContext,
		TLSHandshakeTimeout: 5 * time.Second,
		MaxIdleConnsPerHost: 256,
		IdleConnTimeout:     90 * time.Second,
		DisableCompression:  true,
		ForceAttemptHTTP2:   true,
		HTTP2:               &http.HTTP2Config{SendPingTimeout: 20 * time.Second, PingTimeout: 15 * time.Second},
	}
}

func (a *api) close() {
	a.quick.CloseIdleConnections()
	a.bulk.CloseIdleConnections()
}

type request struct {
	method, path string
	body         body
	signed       bool // carries the bot's token
}

type response struct {
	header http.Header
	data   []byte
}

// A rejection is an answer other than success.
type rejection struct {
	Status     int             `json:"-"`
	Code       int             `json:"code"`
	Message    string          `json:"message"`
	Errors     json.RawMessage `json:"errors"`
	RetryAfter float64         `json:"retry_after"` // in seconds
	Global     bool            `json:"global"`      // the limit is on the whole bot
}

func (r *rejection) Error() string {
	return fmt.Sprintf("Discord answered %d (code %d) %.200s %.500s", r.Status, r.Code, r.Message, r.Errors)
}

func (r *rejection) wait() time.Duration { return time.Duration(r.RetryAfter * float64(time.Second)) }

// rejected returns the rejection in err, or one with no status.
func rejected(err error) rejection {
	if r, ok := errors.AsType[*rejection](err); ok {
		return *r
	}
	return rejection{}
}

// banLeft is how much longer Discord refuses everything from this host.
func (a *api) banLeft() time.Duration {
	if ends := a.banEnds.Load(); ends != nil {
		return time.Until(*ends)
	}
	return 0
}

// send makes one request.
func (a *api) send(ctx context.Context, r request) (response, error) {
	if left := a.banLeft(); left > 0 {
		return response{}, &rejection{Status: http.StatusTooManyRequests, Message: "banned", RetryAfter: left.Seconds()}
	}
	out, err := http.NewRequestWithContext(ctx, r.method, a.base+r.path, bytes.NewReader(r.body.data))
	if err != nil {
		return response{}, errors.New("the request's address is malformed")
	}
	out.Header = a.header(r)
	transport := a.quick
	if len(r.body.data) > largeUpload {
		transport = a.bulk
	}
	in, err := transport.RoundTrip(out)
	if err != nil {
		return response{}, err
	}
	answer := response{header: in.Header}
	if in.StatusCode != http.StatusNoContent {
		answer.data, err = io.ReadAll(io.LimitReader(in.Body, 4<<20))
	}
	err = cmp.Or(err, in.Body.Close())
	if in.StatusCode >= http.StatusMultipleChoices {
		return response{}, a.reject(in.StatusCode, answer)
	}
	return answer, err
}

// replyHeader is shared by nearly all requests, which a transport never changes.
var replyHeader = http.Header{"User-Agent": {userAgent}, "Content-Type": {jsonType}}

func (a *api) header(r request) http.Header {
	if !r.signed && r.body.contentType == jsonType {
		return replyHeader
	}
	header := http.Header{"User-Agent": {userAgent}}
	if r.body.data != nil {
		header.Set("Content-Type", r.body.contentType)
	}
	if r.signed {
		header.Set("Authorization", "Bot "+a.token)
	}
	return header
}

func (a *api) reject(status int, answer response) error {
	r := &rejection{Status: status}
	_ = json.Unmarshal(answer.data, r) // a proxy's error page is not JSON, and its status says enough
	seconds, err := strconv.ParseUint(answer.header.Get("Retry-After"), 10, 32)
	if r.RetryAfter > 0 || err != nil {
		return r
	}
	r.RetryAfter = float64(seconds)
	// Discord's own limits give their wait in the body. One with only the header is Cloudflare's, on the whole host.
	if status == http.StatusTooManyRequests {
		a.banEnds.Store(new(time.Now().Add(r.wait())))
	}
	return r
}

// call makes a signed request, and decodes its answer.
func call[T any](ctx context.Context, a *api, method, path string, b body) (value T, err error) {
	answer, err := a.send(ctx, request{method, path, b, true})
	if err == nil {
		err = json.Unmarshal(answer.data, &value)
	}
	return value, err
}
