package campaign

import (
	"slices"

	"psibot/internal/rules"
)

// The limits on an outbox. Past them the oldest gives way.
const (
	mostPosts   = 100
	mostDropped = 5
)

// A PostID names a post within its campaign.
type PostID uint32

// An Outbox is what the bot has yet to send by itself, in order. A post is
// committed with the move that caused it, and removed once it has been sent.
type Outbox struct {
	Last    PostID    `cbor:"1,keyasint,omitzero"`
	Posts   []*Post   `cbor:"2,keyasint,omitempty"`
	Resume  Moment    `cbor:"3,keyasint,omitzero"` // nothing is sent before it
	Dropped []Dropped `cbor:"4,keyasint,omitempty"`
}

// A Post is a message for a place, or a direct message that says only that something waits there.
type Post struct {
	ID      PostID     `cbor:"1,keyasint"`
	Made    Moment     `cbor:"2,keyasint"`
	Place   Channel    `cbor:"3,keyasint"`
	To      rules.User `cbor:"4,keyasint,omitzero"`
	Message []byte     `cbor:"5,keyasint,omitempty"` // in its sender's encoding
	// Concerns is whose ids, characters or words the message may hold.
	Concerns []rules.User `cbor:"6,keyasint,omitempty"`
	Reminder bool         `cbor:"7,keyasint,omitzero"`
	Failures int          `cbor:"8,keyasint,omitzero"`
}

// Dropped is a post that was given up, for the GM to learn of.
type Dropped struct {
	When  Moment     `cbor:"1,keyasint"`
	Place Channel    `cbor:"2,keyasint"`
	To    rules.User `cbor:"3,keyasint,omitzero"`
	Why   string     `cbor:"4,keyasint"`
}

// Outbox returns the campaign's, to read or to change.
func (l *Ledger) Outbox() *Outbox { return outbox.get(l, "") }

// Post adds one to the outbox.
func (l *Ledger) Post(p Post) PostID {
	o := l.Outbox()
	if len(o.Posts) == mostPosts {
		o.Drop(o.Posts[0], At(l.now), "too many were waiting")
	}
	o.Last++
	p.ID, p.Made = o.Last, At(l.now)
	o.Posts = append(o.Posts, &p)
	l.SaveOutbox()
	return p.ID
}

// Find returns a post that is still waiting, or nil.
func (o *Outbox) Find(id PostID) *Post {
	if i := slices.IndexFunc(o.Posts, func(p *Post) bool { return p.ID == id }); i >= 0 {
		return o.Posts[i]
	}
	return nil
}

// Remove takes a post out.
func (o *Outbox) Remove(p *Post) {
	o.Posts = slices.DeleteFunc(o.Posts, func(other *Post) bool { return other == p })
}

// Drop gives a post up.
func (o *Outbox) Drop(p *Post, now Moment, why string) {
	o.Remove(p)
	o.Dropped = append(o.Dropped[max(len(o.Dropped)+1-mostDropped, 0):], Dropped{now, p.Place, p.To, why})
}

// SaveOutbox writes it, and sets the campaign's alarm for its first post.
func (l *Ledger) SaveOutbox() {
	var next Moment
	if o := l.Outbox(); len(o.Posts) > 0 {
		next = max(o.Posts[0].Made, o.Resume)
	}
	outbox.slot(l, "").flush(l)
	l.setAlarm(outboxKey, next)
}

// erasePosts removes whatever is waiting to be sent that concerns a user.
func (l *Ledger) erasePosts(user rules.User) {
	o := l.Outbox()
	o.Posts = slices.DeleteFunc(o.Posts, func(p *Post) bool { return p.To == user || slices.Contains(p.Concerns, user) })
	o.Dropped = slices.DeleteFunc(o.Dropped, func(d Dropped) bool { return d.To == user })
	l.SaveOutbox()
	if l.Settings().Pace != 0 { // what the game waits for may change with their going
		l.setAlarm(scheduleKey, At(l.now))
	}
}

// Muted reports whether a user wants no direct messages about this server.
func (s *Server) Muted(user rules.User) bool { return s.tx.Get(mutedKeys+string(user)) != nil }

// Mute sets that.
func (s *Server) Mute(user rules.User, muted bool) {
	if muted {
		put(s.tx, mutedKeys+string(user), true)
	} else {
		s.tx.Put(mutedKeys+string(user), nil)
	}
}
