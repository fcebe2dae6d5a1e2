// Package discordtest is a fake Discord on loopback, gateway and REST, for
// tests. It holds every payload to Discord's documented limits, and can be told
// to misbehave.
package discordtest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// The bot's identity.
const (
	Token = "fake.bot-token.for-tests"
	AppID = "424242"
)

// Conduct is how the fake behaves. Change it with Server.Set.
type Conduct struct {
	Shards       int
	Remaining    int           // identifies left today, of 1,000
	ResetAfter   time.Duration // until that is refilled
	Heartbeat    time.Duration
	Skew         time.Duration // how far Discord's clock is from the host's
	Guilds       []string      // the servers that READY lists, by name
	Down         bool          // REST answers 503
	NoUserApps   bool          // user installs are off in the portal
	RefuseLogin  int           // the close code that answers an identify
	Deaf         bool          // heartbeats go unanswered
	InPlaceOfOK  string        // a frame, or "silence", that answers the next identify
	StallUploads bool          // downloads never finish
	// Callback may answer an interaction's nth callback itself, and reports whether it has.
	Callback func(w http.ResponseWriter, n int) bool
}

// Counts is what the bot has done.
type Counts struct {
	Identifies, Resumes, Requests int
	Intents                       int
}

// A Server is the fake. A breach of Discord's contract fails the test.
type Server struct {
	tb      testing.TB
	http    *httptest.Server
	resumes *httptest.Server // READY sends resumes elsewhere, as Discord does
	closing chan struct{}

	mu        sync.Mutex
	conduct   Conduct
	counts    Counts
	serial    uint64
	commands  []Command
	sessions  map[int]*session
	exchanges map[string]*Exchange // by token
	uploads   map[string][]byte
}

// New starts a fake, which stops with the test.
func New(tb testing.TB) *Server {
	s := &Server{
		tb: tb, closing: make(chan struct{}), conduct: Conduct{Shards: 1, Remaining: 1000, ResetAfter: 24 * time.Hour, Heartbeat: 40 * time.Second},
		sessions: map[int]*session{}, exchanges: map[string]*Exchange{}, uploads: map[string][]byte{},
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/gateway/", func(w http.ResponseWriter, r *http.Request) { s.gateway(w, r, false) })
	mux.HandleFunc("GET /files/{name}", s.serveUpload)
	mux.HandleFunc("GET /api/v10/gateway/bot", s.signed(s.gatewayInfo))
	mux.HandleFunc("GET /api/v10/applications/@me", s.signed(s.application))
	mux.HandleFunc("PUT /api/v10/applications/"+AppID+"/commands", s.signed(s.register))
	mux.HandleFunc("POST /api/v10/interactions/{id}/{token}/callback", s.callback)
	mux.HandleFunc("POST /api/v10/webhooks/"+AppID+"/{token}", s.followUp)
	mux.HandleFunc("PATCH /api/v10/webhooks/"+AppID+"/{token}/messages/@original", s.followUp)
	mux.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		tb.Errorf("Discord has no route %s %s", r.Method, r.URL.Path)
	})
	s.http = httptest.NewServer(mux)
	s.resumes = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.gateway(w, r, true) }))
	tb.Cleanup(func() {
		close(s.closing)
		s.Drop(0)
		s.http.Close()
		s.resumes.Close()
	})
	return s
}

// APIURL is the address to give the bot.
func (s *Server) APIURL() string { return s.http.URL + "/api" }

// Set changes how the fake behaves.
func (s *Server) Set(change func(*Conduct)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.conduct)
}

func (s *Server) now() Conduct {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.conduct
}

// Counts returns what the bot has done so far.
func (s *Server) Counts() Counts {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.counts
}

// Commands returns what the bot has registered.
func (s *Server) Commands() []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.commands
}

// patience is far beyond any wait that a working bot causes; no test measures time by it.
const patience = 60 * time.Second

// Await fails the test if something does not come true.
func Await(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for end := time.Now().Add(patience); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(end) {
			tb.Fatalf("gave up waiting for %s", what)
		}
	}
}

// newID returns an id made so long ago by Discord's clock.
func (s *Server) newID(age time.Duration) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.serial++
	made := time.Now().Add(s.conduct.Skew - age)
	return strconv.FormatUint(uint64(made.UnixMilli()-1420070400000)<<22|s.serial%(1<<22), 10)
}

type object = map[string]any

func reply(w http.ResponseWriter, status int, body object) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the bot may have been killed
}

func (s *Server) signed(answer func(*http.Request) object) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		conduct := s.now()
		w.Header().Set("Date", time.Now().Add(conduct.Skew).UTC().Format(http.TimeFormat))
		switch {
		case conduct.Down:
			http.Error(w, "upstream error", http.StatusServiceUnavailable)
		case r.Header.Get("Authorization") != "Bot "+Token:
			reply(w, http.StatusUnauthorized, object{"code": 0, "message": "401: Unauthorized"})
		default:
			reply(w, http.StatusOK, answer(r))
		}
	}
}

func socketURL(server *httptest.Server) string { return "ws" + strings.TrimPrefix(server.URL, "http") }

func (s *Server) gatewayInfo(*http.Request) object {
	c := s.now()
	return object{"url": socketURL(s.http) + "/gateway", "shards": c.Shards, "session_start_limit": object{
		"total": 1000, "remaining": c.Remaining, "reset_after": c.ResetAfter.Milliseconds(), "max_concurrency": 1}}
}

func (s *Server) application(*http.Request) object {
	installs := object{"0": object{}, "1": object{}}
	if s.now().NoUserApps {
		delete(installs, "1")
	}
	return object{"id": AppID, "integration_types_config": installs}
}

func (s *Server) register(r *http.Request) object {
	var commands []Command
	if json.NewDecoder(r.Body).Decode(&commands) != nil {
		return nil // the bot was killed
	}
	for _, command := range commands {
		if size, err := command.check(); err != nil || size > 8000 {
			s.tb.Errorf("/%s, of %d characters, cannot be registered: %v", command.Name, size, err)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.commands = commands
	return nil
}

func (s *Server) serveUpload(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Authorization") != "" {
		s.tb.Error("a download carried the bot's token")
	}
	if s.now().StallUploads {
		select {
		case <-r.Context().Done():
		case <-s.closing:
		}
		return
	}
	s.mu.Lock()
	data := s.uploads[r.PathValue("name")]
	s.mu.Unlock()
	_, _ = w.Write(data) // the bot stops reading a file that is too large
}
