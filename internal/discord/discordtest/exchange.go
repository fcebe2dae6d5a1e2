package discordtest

import (
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// Discord's numbers for kinds of interaction, component and callback.
const (
	slashCommand, componentUse, autocomplete = 2, 3, 4
	button                                   = 2
	deferral, update, suggestions            = 5, 7, 8
	ephemeral                                = 64
)

// An Exchange is one interaction, and what the bot has sent in answer.
type Exchange struct {
	Token string

	user    User
	payload []byte
	pressed *Message
	arrived chan struct{} // holds a signal once there is a new message

	mu       sync.Mutex
	tries    int
	messages []Message
}

// Messages returns what has arrived so far.
func (x *Exchange) Messages() []Message {
	x.mu.Lock()
	defer x.mu.Unlock()
	return slices.Clone(x.messages)
}

// Within waits for so many messages, and reports whether they came.
func (x *Exchange) Within(limit time.Duration, count int) bool {
	for timeout := time.After(limit); len(x.Messages()) < count; {
		select {
		case <-x.arrived:
		case <-timeout:
			return false
		}
	}
	return true
}

// Message waits for the ith message, counting from 0.
func (x *Exchange) Message(i int) Message {
	x.user.Server.tb.Helper()
	if !x.Within(patience, i+1) {
		x.user.Server.tb.Fatalf("message %d never came in answer to %s; there were %+v", i, x.payload, x.Messages())
	}
	return x.Messages()[i]
}

// Deliver sends the interaction to the bot, once more if it has been sent before.
func (x *Exchange) Deliver() *Exchange {
	guild := ""
	if x.user.Guild != "" {
		guild = ID(x.user.Guild)
	}
	x.user.Server.Dispatch(guild, "INTERACTION_CREATE", x.payload)
	return x
}

// Forget lets go of an exchange, so that a long run does not pile them up.
func (x *Exchange) Forget() {
	s := x.user.Server
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.exchanges, x.Token)
}

// read returns the exchange that a request is about, its JSON and its files.
func (s *Server) read(r *http.Request) (x *Exchange, payload []byte, files map[string][]byte, err error) {
	s.mu.Lock()
	s.counts.Requests++
	x = s.exchanges[r.PathValue("token")]
	s.mu.Unlock()
	if r.Header.Get("Authorization") != "" {
		s.tb.Error("a reply carried the bot's token, which it does not need")
	}
	form, err := r.MultipartReader()
	if err != nil {
		payload, err = io.ReadAll(r.Body)
		return x, payload, nil, err
	}
	files = map[string][]byte{}
	for part, err := form.NextPart(); err == nil; part, err = form.NextPart() {
		if files[part.FileName()], err = io.ReadAll(part); err != nil {
			return nil, nil, nil, err
		}
	}
	return x, files[""], files, nil
}

func (s *Server) callback(w http.ResponseWriter, r *http.Request) {
	x, payload, files, err := s.read(r)
	if x == nil || err != nil {
		reply(w, http.StatusNotFound, object{"code": 10062, "message": "Unknown interaction"})
		return
	}
	x.mu.Lock()
	x.tries++
	tries := x.tries
	x.mu.Unlock()
	if hook := s.now().Callback; hook != nil && hook(w, tries) {
		return
	}
	var response struct {
		Type int
		Data Message
	}
	err = json.Unmarshal(payload, &response)
	m := response.Data
	m.Callback, m.Files, m.Private, m.id = response.Type, files, m.Flags&ephemeral != 0, s.newID(0)
	if m.Callback == update {
		m.Private, m.id = x.pressed.Private, x.pressed.id
	}
	if !s.add(x, m, err) {
		reply(w, http.StatusBadRequest, object{"code": 40060, "message": "Interaction has already been acknowledged."})
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func (s *Server) followUp(w http.ResponseWriter, r *http.Request) {
	x, payload, files, err := s.read(r)
	if x == nil || err != nil || len(x.Messages()) == 0 {
		reply(w, http.StatusNotFound, object{"code": 10015, "message": "Unknown Webhook"})
		return
	}
	var m Message
	err = json.Unmarshal(payload, &m)
	m.Files, m.Private, m.id = files, m.Flags&ephemeral != 0, s.newID(0)
	// An edit cannot change who sees a message, and the first follow-up to a deferral is one.
	if so := x.Messages(); r.Method == http.MethodPatch || len(so) == 1 && so[0].Callback == deferral {
		m.Private, m.id = so[0].Private, so[0].id
	}
	s.add(x, m, err)
	reply(w, http.StatusOK, object{"id": m.id})
}

// add reports false for a second first response.
func (s *Server) add(x *Exchange, m Message, malformed error) bool {
	if breach := m.check(); malformed != nil || breach != nil {
		s.tb.Errorf("Discord would refuse this: %v %v\n%.600s\nin answer to %.900s", malformed, breach, strings.TrimSpace(m.Text()), x.payload)
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if m.Callback != 0 && len(x.messages) > 0 {
		return false
	}
	x.messages = append(x.messages, m)
	select {
	case x.arrived <- struct{}{}:
	default:
	}
	return true
}
