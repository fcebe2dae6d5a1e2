package discordtest

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
)

// A Post is a message that the bot sent by itself.
type Post struct {
	Message
	Channel      string `json:"-"` // for a direct message, its recipient's id
	Nonce        string
	EnforceNonce bool `json:"enforce_nonce"`
}

// Posts returns those so far.
func (s *Server) Posts() []Post {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.posts)
}

func (s *Server) openDirect(r *http.Request) any {
	var asked struct {
		Recipient string `json:"recipient_id"`
	}
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		s.tb.Errorf("opening a direct message: %v", err)
	}
	return object{"id": asked.Recipient, "type": 1}
}

func (s *Server) post(w http.ResponseWriter, r *http.Request) {
	var n int
	s.count(func(c *Counts) { c.Posts++; n = c.Posts })
	if answer := s.now().Post; answer != nil && answer(w, n) {
		return
	}
	p := Post{Channel: r.PathValue("channel")}
	err := json.NewDecoder(r.Body).Decode(&p)
	p.ID = s.newID(0)
	if err = errors.Join(err, p.Check()); err != nil || len(p.Nonce) > 25 || p.Flags&ephemeral != 0 {
		s.tb.Errorf("Discord would refuse this post: %v\n%+v", err, p)
	}
	if s.keep(p) {
		http.Error(w, "upstream timed out", http.StatusGatewayTimeout)
		return
	}
	s.signed(func(*http.Request) any { return object{"id": p.ID} })(w, r)
}

// keep adds a post unless its nonce makes it a repeat, and reports whether the answer to it is to be lost.
func (s *Server) keep(p Post) (lost bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !p.EnforceNonce || !slices.ContainsFunc(s.posts, func(old Post) bool { return old.Nonce == p.Nonce }) {
		s.posts = append(s.posts, p)
	}
	if lost = s.conduct.LostPosts > 0; lost {
		s.conduct.LostPosts--
	}
	return lost
}
