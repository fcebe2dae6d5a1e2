package discordtest

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"time"
)

// deadline is for an interaction's first response. Only User.Late and Conduct.Uplink
// count against it, and real time does not, so that a busy machine fails no test.
const deadline = 3 * time.Second

// A submission is a request that answers an interaction.
type submission struct {
	*Exchange
	json  []byte
	files map[string][]byte
}

func (s *Server) read(r *http.Request) (sent submission, ok bool) {
	s.mu.Lock()
	s.counts.Requests++
	sent.Exchange = s.exchanges[r.PathValue("token")]
	s.mu.Unlock()
	if r.Header.Get("Authorization") != "" {
		s.tb.Error("a reply carried the bot's token, which it does not need")
	}
	form, err := r.MultipartReader()
	if err != nil {
		sent.json, err = io.ReadAll(r.Body)
		return sent, err == nil && sent.Exchange != nil
	}
	sent.files = map[string][]byte{}
	for part, err := form.NextPart(); err == nil; part, err = form.NextPart() {
		if sent.files[part.FileName()], err = io.ReadAll(part); err != nil {
			return sent, false
		}
	}
	sent.json = sent.files[""]
	delete(sent.files, "")
	return sent, sent.Exchange != nil
}

func (s *Server) callback(w http.ResponseWriter, r *http.Request) {
	conduct := s.now()
	sent, ok := s.read(r)
	var sending time.Duration
	if conduct.Uplink > 0 {
		sending = time.Duration(r.ContentLength) * time.Second / time.Duration(conduct.Uplink)
	}
	if !ok || sent.user.Late+sending > deadline {
		reply(w, http.StatusNotFound, object{"code": 10062, "message": "Unknown interaction"})
		return
	}
	sent.mu.Lock()
	sent.tries++
	tries := sent.tries
	sent.mu.Unlock()
	if conduct.Callback != nil && conduct.Callback(w, tries) {
		return
	}
	m, err := s.firstResponse(sent)
	if s.accept(w, sent.Exchange, m, err) {
		w.WriteHeader(http.StatusNoContent)
	}
}

// The responses that each kind of interaction may have.
var responses = map[int][]int{
	slashCommand: {newMessage, deferral, modal},
	componentUse: {newMessage, deferral, deferredUpdate, update, modal},
	modalSubmit:  {newMessage, deferral, deferredUpdate, update},
	autocomplete: {suggestions},
}

func (s *Server) firstResponse(sent submission) (m Message, err error) {
	response := struct {
		Type int
		Data json.RawMessage
	}{Data: []byte("{}")}
	if err := json.Unmarshal(sent.json, &response); err != nil {
		return m, err
	}
	sent.json = response.Data
	edits := response.Type == update || response.Type == deferredUpdate
	switch {
	case !slices.Contains(responses[sent.kind], response.Type), edits && sent.pressed == nil:
		return m, errors.New("that type of response cannot answer this interaction")
	case response.Type == update:
		m, err = sent.edited(*sent.pressed)
	default:
		m, err = sent.posted(s.newID(0))
	}
	m.Callback = response.Type
	if m.IsForm() {
		m.Private, m.opener = true, sent.pressed
	}
	return m, err
}

func (sent submission) posted(id string) (m Message, err error) {
	err = json.Unmarshal(sent.json, &m)
	m.Files, m.Private, m.ID = sent.files, m.Flags&ephemeral != 0, id
	return m, err
}

// edited keeps the parts that an edit leaves out. An edit changes neither who sees a message, nor its being V2.
func (sent submission) edited(old Message) (Message, error) {
	m, err := sent.posted(old.ID)
	var named struct{ Content, Embeds, Components, Attachments json.RawMessage }
	err = errors.Join(err, json.Unmarshal(sent.json, &named))
	if named.Content == nil {
		m.Content = old.Content
	}
	if named.Embeds == nil {
		m.Embeds = old.Embeds
	}
	if named.Components == nil {
		m.Components = old.Components
	}
	if named.Attachments == nil {
		m.Attachments, m.Files = old.Attachments, old.Files
	}
	if m.Private && !old.Private {
		err = errors.New("a private message went into a public one")
	}
	m.Private, m.Flags = old.Private, m.Flags|old.Flags
	return m, err
}

func (s *Server) followUp(w http.ResponseWriter, r *http.Request) {
	sent, ok := s.read(r)
	if !ok || len(sent.Messages()) == 0 {
		reply(w, http.StatusNotFound, object{"code": 10015, "message": "Unknown Webhook"})
		return
	}
	m, err := sent.posted(s.newID(0))
	switch so := sent.Messages(); {
	case r.Method == http.MethodPatch && so[0].Callback == deferredUpdate:
		m, err = sent.edited(*sent.pressed)
	case r.Method == http.MethodPatch, len(so) == 1 && so[0].Callback == deferral: // a deferral's first follow-up is an edit
		m, err = sent.edited(so[0])
	}
	lost := false
	s.Set(func(c *Conduct) {
		if lost = r.Method == http.MethodPost && c.LostFollowUps > 0; lost {
			c.LostFollowUps--
		}
	})
	switch {
	case !s.accept(w, sent.Exchange, m, err):
	case lost:
		http.Error(w, "upstream timed out", http.StatusGatewayTimeout)
	default:
		reply(w, http.StatusOK, object{"id": m.ID})
	}
}

// accept adds a message to its exchange, or answers with a 400.
func (s *Server) accept(w http.ResponseWriter, x *Exchange, m Message, malformed error) bool {
	breach := errors.Join(malformed, m.Check())
	if breach != nil {
		s.tb.Errorf("Discord would refuse this: %v\n%.600s\nin answer to %.900s", breach, m.Text(), x.payload)
	}
	if refuse := s.now().Refuse; breach != nil || refuse != nil && refuse(m) {
		reply(w, http.StatusBadRequest, object{"code": 50035, "message": "Invalid Form Body"})
		return false
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if m.Callback != 0 && len(x.messages) > 0 {
		reply(w, http.StatusBadRequest, object{"code": 40060, "message": "Interaction has already been acknowledged."})
		return false
	}
	x.messages = append(x.messages, m)
	select {
	case x.arrived <- struct{}{}:
	default:
	}
	return true
}
