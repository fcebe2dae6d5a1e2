package campaign

import (
	"slices"

	"psibot/internal/rules"
)

// Counters say which ids and log numbers have been used. They are outside undo.
type Counters struct {
	Public uint32 `json:"public,omitzero"`
	Secret uint32 `json:"secret,omitzero"`
	Entry  Number `json:"entry,omitzero"`
}

// The tally also keeps the sizes of the log and of the undo history, so that
// trimming them needs no count.
type tally struct {
	Counters
	Log      size       `json:"log,omitzero"`
	Undo     size       `json:"undo,omitzero"`
	UndoFrom Number     `json:"from,omitzero"` // no earlier entry can be undone
	LastGM   rules.User `json:"gm,omitzero"`
}

type size struct {
	Count int `json:"n"`
	Bytes int `json:"b"`
}

// add counts a record in, or with sign -1 out. It ignores an empty one.
func (s *size) add(data []byte, sign int) {
	if len(data) > 0 {
		s.Count, s.Bytes = s.Count+sign, s.Bytes+sign*len(data)
	}
}

func (s size) over(limit size) bool { return s.Count > limit.Count || s.Bytes > limit.Bytes }

func (l *Ledger) counts() *tally { return hold(l, &l.tally, tallyKey, tally{}) }

// NewID implements rules.World. Public ids are even and secret ones odd.
func (l *Ledger) NewID(secret bool) rules.ID {
	t := l.counts()
	if secret {
		t.Secret++
		return rules.ID(2*t.Secret - 1)
	}
	t.Public++
	return rules.ID(2 * t.Public)
}

// issued reports whether NewID has given out the id.
func (c Counters) issued(id rules.ID) bool {
	if id%2 == 1 {
		return uint32(id/2) < c.Secret
	}
	return id != 0 && uint32(id/2) <= c.Public
}

// NoteGM remembers who last ran the game, to be pinged when it waits for the GM.
func (l *Ledger) NoteGM(user rules.User) { l.counts().LastGM = user }

// GMToPing returns the one GM to ping, or "" if none is known.
func (l *Ledger) GMToPing() rules.User {
	last := l.counts().LastGM
	if slices.Contains(l.Users, last) {
		return last
	}
	if len(l.Users) > 0 && (last == "" || len(l.Roles) == 0) {
		return l.Users[0]
	}
	return last
}

func (l *Ledger) flushTally() {
	if data, changed := l.tally.changed(l.tx); changed {
		l.tx.Put(l.prefix+tallyKey, data)
	}
}
