package discordtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// A link is one connection.
type link struct {
	mu      sync.Mutex
	conn    *websocket.Conn
	dropped atomic.Bool // by the fake, so that the bot's answering close frame ends no session
}

// send ignores failure, as Discord would.
func (l *link) send(frame []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.conn.WriteMessage(websocket.TextMessage, frame)
}

func (l *link) close(code int) {
	l.dropped.Store(true)
	if code != 0 {
		frame := websocket.FormatCloseMessage(code, "as the test asked")
		_ = l.conn.WriteControl(websocket.CloseMessage, frame, time.Now().Add(time.Second))
	}
	_ = l.conn.Close()
}

// A session outlives its links, and replays to a new one what was missed.
type session struct {
	id string

	mu     sync.Mutex
	link   *link
	sent   int
	recent [][]byte
}

func (n *session) dispatch(event string, data []byte) {
	const kept = 64
	n.mu.Lock()
	defer n.mu.Unlock()
	n.sent++
	frame := fmt.Appendf(nil, `{"op":0,"t":%q,"s":%d,"d":%s}`, event, n.sent, data)
	n.recent = append(n.recent[max(len(n.recent)-kept, 0):], frame)
	if n.link != nil {
		n.link.send(frame)
	}
}

func encode(body object) []byte {
	data, _ := json.Marshal(body) // it holds only strings, numbers and the like
	return data
}

const invalidSession = `{"op":9,"d":false}`

type login struct {
	Token   string
	Intents int
	Shard   [2]int
	Session string `json:"session_id"`
	Seq     int
}

func (s *Server) gateway(w http.ResponseWriter, r *http.Request, forResumes bool) {
	conn, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	l := &link{conn: conn}
	defer l.close(0)
	s.greet(l)
	for {
		var frame struct {
			Op int
			D  json.RawMessage
		}
		if err := conn.ReadJSON(&frame); err != nil {
			if websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway) && !l.dropped.Load() {
				s.endSession(l)
			}
			return
		}
		var d login
		_ = json.Unmarshal(frame.D, &d) // a heartbeat's is a number
		switch {
		case frame.Op == 1 && !s.now().Deaf:
			l.send([]byte(`{"op":11}`))
		case frame.Op == 2:
			s.identify(l, d)
		case frame.Op == 6 && forResumes:
			s.resume(l, d)
		case frame.Op == 6:
			s.tb.Error("a resume did not go to resume_gateway_url")
		}
	}
}

func (s *Server) greet(l *link) {
	s.mu.Lock()
	conduct := s.conduct
	s.conduct.InPlaceOfHello = ""
	s.mu.Unlock()
	hello := encode(object{"op": 10, "d": object{"heartbeat_interval": conduct.Heartbeat.Milliseconds()}})
	l.send([]byte(cmp.Or(conduct.InPlaceOfHello, string(hello))))
}

// endSession forgets the session of a link that the bot has closed for good.
func (s *Server) endSession(l *link) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.sessions, func(_ int, n *session) bool {
		n.mu.Lock()
		defer n.mu.Unlock()
		return n.link == l
	})
}

func (s *Server) identify(l *link, d login) {
	s.mu.Lock()
	conduct := s.conduct
	s.counts.Identifies, s.counts.Intents = s.counts.Identifies+1, d.Intents
	s.conduct.Remaining, s.conduct.InPlaceOfOK = conduct.Remaining-1, ""
	s.mu.Unlock()
	switch {
	case d.Token != "Bot "+Token || conduct.RefuseLogin != 0:
		l.close(cmp.Or(conduct.RefuseLogin, 4004))
	case conduct.DisownLogins:
		l.send([]byte(invalidSession))
	case conduct.InPlaceOfOK == "silence":
	case conduct.InPlaceOfOK != "":
		l.send([]byte(conduct.InPlaceOfOK))
	default:
		n, guilds := &session{id: s.newID(0), link: l}, []object{}
		for _, name := range conduct.Guilds {
			guilds = append(guilds, object{"id": ID(name), "unavailable": true})
		}
		ready := object{"session_id": n.id, "resume_gateway_url": socketURL(s.resumes), "guilds": guilds}
		ready["user"] = object{"id": AppID}
		s.mu.Lock() // held across both, so that whoever has seen the bot connect finds its session
		defer s.mu.Unlock()
		n.dispatch("READY", encode(ready))
		s.sessions[d.Shard[0]] = n
	}
}

func (s *Server) resume(l *link, d login) {
	if code := s.now().RefuseLogin; code != 0 {
		l.close(code)
		return
	}
	sessions := s.allSessions()
	i := slices.IndexFunc(sessions, func(n *session) bool { return n.id == d.Session })
	if i < 0 {
		l.send([]byte(invalidSession))
		return
	}
	n := sessions[i]
	n.mu.Lock()
	n.link = l
	for _, frame := range n.recent[max(len(n.recent)-(n.sent-d.Seq), 0):] {
		l.send(frame)
	}
	n.mu.Unlock()
	s.count(func(c *Counts) { c.Resumes++ })
	n.dispatch("RESUMED", []byte("{}"))
}

func (s *Server) allSessions() []*session {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Values(s.sessions))
}

// Shards returns those that have a session.
func (s *Server) Shards() []int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(maps.Keys(s.sessions))
}

// AwaitShards waits until so many have one.
func (s *Server) AwaitShards(count int) {
	s.tb.Helper()
	Await(s.tb, "the bot to identify", func() bool { return len(s.Shards()) == count })
}

func (s *Server) eachLink(do func(*link)) {
	for _, n := range s.allSessions() {
		n.mu.Lock()
		if n.link != nil {
			do(n.link)
		}
		n.mu.Unlock()
	}
}

// Drop ends every connection, with a close code or, for 0, with none.
// The sessions can be resumed, unless the code says that they have timed out.
func (s *Server) Drop(code int) {
	s.eachLink(func(l *link) { l.close(code) })
	if code == 4009 {
		s.Disown("")
	}
}

// Broadcast sends a frame on every connection.
func (s *Server) Broadcast(frame string) { s.eachLink(func(l *link) { l.send([]byte(frame)) }) }

// Disown forgets the sessions, and ends their connections with a frame or, if that is empty, a cut.
func (s *Server) Disown(frame string) {
	sessions := s.allSessions()
	s.mu.Lock()
	clear(s.sessions)
	s.mu.Unlock()
	for _, n := range sessions {
		n.mu.Lock()
		if frame == "" {
			n.link.close(0)
		} else {
			n.link.send([]byte(frame))
		}
		n.mu.Unlock()
	}
}

// Dispatch sends an event to a server's shard, if that has a session.
func (s *Server) Dispatch(guild, event string, data []byte) {
	id, _ := strconv.ParseUint(guild, 10, 64) // a direct message has none, and goes to shard 0
	s.mu.Lock()
	n := s.sessions[int(id>>22)%s.conduct.Shards]
	s.mu.Unlock()
	if n != nil {
		n.dispatch(event, data)
	}
}
