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
	Shards     int
	Remaining  int           // identifies left today, of 1,000
	ResetAfter time.Duration // until that is refilled
	Heartbeat  time.Duration
	Skew       time.Duration // how far Discord's clock is from the host's; change it to make the host's run fast or slow
	Guilds     []string      // the servers that READY lists, by name; any other has the commands but not the bot's user

	// The portal's settings.
	NoUserApps, NoServerApps bool
	EndpointURL              string

	// The gateway's faults.
	RefuseLogin    int    // the close code that answers an identify or a resume
	DisownLogins   bool   // every identify is answered with "invalid session"
	Deaf           bool   // heartbeats go unanswered
	InPlaceOfHello string // a frame that opens the next connection
	InPlaceOfOK    string // a frame, or "silence", that answers the next identify

	// The faults of REST.
	Down          bool               // signed calls get 503
	Ban           time.Duration      // every call gets 429, with this in Retry-After and no JSON
	Uplink        int                // the host's, in bytes a second; it counts against a response's deadline
	LostFollowUps int                // so many follow-ups are posted, and answered with 504
	StallUploads  bool               // downloads never finish
	Refuse        func(Message) bool // which sound messages get a 400 all the same
	// Callback may answer an interaction's nth callback itself, and reports whether it has.
	Callback func(w http.ResponseWriter, n int) bool
	// Post may answer the bot's nth try at posting by itself, and reports whether it has.
	Post      func(w http.ResponseWriter, n int) bool
	LostPosts int // so many are posted, and answered with 504
}

// Counts is what the bot has done.
type Counts struct {
	Identifies, Resumes, Requests int
	Intents                       int
	Banned                        int // calls made during a ban
	Downloads                     int
	Posts                         int // tries, whatever came of them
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
	posts     []Post
}

// New starts a fake, which stops with the test.
func New(tb testing.TB) *Server {
	s := &Server{
		tb: tb, closing: make(chan struct{}),
		conduct:  Conduct{Shards: 1, Remaining: 1000, ResetAfter: 24 * time.Hour, Heartbeat: 40 * time.Second},
		sessions: map[int]*session{}, exchanges: map[string]*Exchange{}, uploads: map[string][]byte{},
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/gateway/", func(w http.ResponseWriter, r *http.Request) { s.gateway(w, r, false) })
	mux.HandleFunc("GET /files/{name}", s.serveUpload)
	mux.HandleFunc("GET /api/v10/gateway", s.signed(s.gatewayInfo))
	mux.HandleFunc("GET /api/v10/gateway/bot", s.signed(s.gatewayInfo))
	mux.HandleFunc("GET /api/v10/applications/@me", s.signed(s.application))
	mux.HandleFunc("PUT /api/v10/applications/"+AppID+"/commands", s.signed(s.register))
	mux.HandleFunc("POST /api/v10/interactions/{id}/{token}/callback", s.callback)
	mux.HandleFunc("POST /api/v10/webhooks/"+AppID+"/{token}", s.followUp)
	mux.HandleFunc("PATCH /api/v10/webhooks/"+AppID+"/{token}/messages/@original", s.followUp)
	mux.HandleFunc("POST /api/v10/users/@me/channels", s.signed(s.openDirect))
	mux.HandleFunc("POST /api/v10/channels/{channel}/messages", s.post)
	mux.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		tb.Errorf("Discord has no route %s %s", r.Method, r.URL.Path)
	})
	s.http = httptest.NewServer(s.unlessBanned(mux))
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

func reply(w http.ResponseWriter, status int, body any) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the bot may have been killed
}

func (s *Server) unlessBanned(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ban := s.now().Ban
		if ban == 0 {
			next.ServeHTTP(w, r)
			return
		}
		s.count(func(c *Counts) { c.Banned++ })
		w.Header().Set("Retry-After", strconv.Itoa(int(ban.Seconds())))
		http.Error(w, "error code: 1015", http.StatusTooManyRequests)
	}
}

func (s *Server) count(add func(*Counts)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	add(&s.counts)
}

func (s *Server) signed(answer func(*http.Request) any) http.HandlerFunc {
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

func (s *Server) gatewayInfo(*http.Request) any {
	c := s.now()
	return object{"url": socketURL(s.http) + "/gateway", "shards": c.Shards, "session_start_limit": object{
		"total": 1000, "remaining": c.Remaining, "reset_after": c.ResetAfter.Milliseconds(), "max_concurrency": 1}}
}

func (s *Server) application(*http.Request) any {
	installs := object{"0": object{}, "1": object{}}
	conduct := s.now()
	if conduct.NoServerApps {
		delete(installs, "0")
	}
	if conduct.NoUserApps {
		delete(installs, "1")
	}
	return object{"id": AppID, "integration_types_config": installs, "interactions_endpoint_url": conduct.EndpointURL}
}

func (s *Server) register(r *http.Request) any {
	var commands []Command
	if json.NewDecoder(r.Body).Decode(&commands) != nil {
		return nil // the bot was killed
	}
	var registered []object
	for _, command := range commands {
		registered = append(registered, object{"id": ID(command.Name), "name": command.Name})
		if size, err := command.check(); err != nil || size > 8000 {
			s.tb.Errorf("/%s, of %d characters, cannot be registered: %v", command.Name, size, err)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.commands = commands
	return registered
}

func (s *Server) serveUpload(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Authorization") != "" {
		s.tb.Error("a download carried the bot's token")
	}
	s.count(func(c *Counts) { c.Downloads++ })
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
