package discord

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"
	"github.com/gorilla/websocket"
)

// A session is one identify's event stream, over as many connections as it takes.
type session struct {
	*discordgo.Session
	client   *Client
	shard    int
	ready    chan struct{}
	failures int

	socket    atomic.Pointer[socket]
	resumeURL atomic.Pointer[url.URL] // nil until READY
}

func newSession(ctx context.Context, c *Client, shard int, address string) *session {
	s := &session{client: c, shard: shard, ready: make(chan struct{}, 1)}
	s.Session, _ = discordgo.New("Bot " + c.Token) // it never fails
	s.ShardID, s.ShardCount = shard, c.ShardCount
	s.Identify.Intents = discordgo.IntentGuilds // only to learn of being removed
	s.ShouldReconnectOnError, s.StateEnabled, s.Compress, s.SyncEvents = false, false, false, true
	s.LogLevel = -1 // its log can hold tokens
	s.Client = &http.Client{Transport: knownGateway(address)}
	s.Dialer = &websocket.Dialer{
		NetDialContext:    s.dialer(ctx, new(net.Dialer).DialContext),
		NetDialTLSContext: s.dialer(ctx, new(tls.Dialer).DialContext),
		Proxy:             s.steer,
		ReadBufferSize:    32 << 10,
		HandshakeTimeout:  c.Timing.Connect,
	}
	s.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) { s.receive(ctx, e) })
	return s
}

// knownGateway answers discordgo's one REST request, for the address that the bot already has.
type knownGateway string

func (address knownGateway) RoundTrip(*http.Request) (*http.Response, error) {
	answer := `{"url":` + strconv.Quote(string(address)) + `}`
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(answer))}, nil
}

// steer sends a resume to READY's address, which discordgo ignores. The
// dialer's Proxy is the one hook that sees the request; it names no proxy.
func (s *session) steer(request *http.Request) (proxy *url.URL, err error) {
	if resume := s.resumeURL.Load(); resume != nil && resume.Host != "" {
		request.URL.Host, request.Host = resume.Host, resume.Host
	}
	return proxy, nil
}

type dial = func(ctx context.Context, network, address string) (net.Conn, error)

func (s *session) dialer(life context.Context, dial dial) dial {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		socket := &socket{Conn: conn, patience: s.client.Timing.Heartbeat, released: make(chan struct{})}
		s.socket.Store(socket)
		if life.Err() != nil {
			socket.cut()
		}
		return socket, nil
	}
}

var errHung = errors.New("it did not become ready in time")

// open connects, and waits for READY or RESUMED. discordgo's Open can hang or
// deadlock, so after errHung the session must not be used again.
func (s *session) open(ctx context.Context) error {
	s.socket.Store(nil)
	select {
	case <-s.ready: // left over from a connection that failed
	default:
	}
	opened, timeout := make(chan error, 1), time.After(s.client.Timing.Connect)
	go func() { opened <- s.Open() }()
	var ready, released <-chan struct{}
	for {
		select {
		case err := <-opened:
			if err != nil || s.socket.Load() == nil {
				return cmp.Or(err, errHung)
			}
			ready, released = s.ready, s.socket.Load().released
			continue
		case <-ready:
			return nil
		case <-released:
			return errors.New("it was closed before it was ready")
		case <-timeout:
		case <-ctx.Done():
		}
		if socket := s.socket.Load(); socket != nil {
			socket.cut()
		}
		return errHung
	}
}

// receive runs on the connection's reader, so it hands all work on.
func (s *session) receive(ctx context.Context, e *discordgo.Event) {
	var event struct {
		guild
		Guilds    []guild `json:"guilds"`
		ResumeURL string  `json:"resume_gateway_url"`
	}
	switch e.Type {
	case interactionEvent, renamedEvent:
		s.client.accept(e.RawData)
		return
	case "READY", "GUILD_CREATE", "GUILD_DELETE":
		if err := json.Unmarshal(e.RawData, &event); err != nil {
			s.client.log.Error("an event is malformed", "type", e.Type, "error", err)
			return
		}
	}
	switch e.Type {
	case "GUILD_CREATE", "GUILD_DELETE":
		if !event.Unavailable { // which is an outage, not a removal
			s.client.note(ctx, presence{guilds: []guild{event.guild}, removed: e.Type == "GUILD_DELETE"})
		}
	case "READY":
		resume, _ := url.Parse(event.ResumeURL)
		s.resumeURL.Store(cmp.Or(resume, new(url.URL)))
		s.client.note(ctx, presence{guilds: event.Guilds, wholeShard: &s.shard})
		fallthrough
	case "RESUMED":
		select {
		case s.ready <- struct{}{}:
		default:
		}
	}
}
