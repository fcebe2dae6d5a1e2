package campaign

import (
	"bytes"
	"slices"
	"time"

	"psibot/internal/rules"
)

// Counters say which ids and log numbers have been used. They are outside undo.
type Counters struct {
	Public rules.ID `json:"public,omitzero" cbor:"1,keyasint,omitzero"`
	Secret rules.ID `json:"secret,omitzero" cbor:"2,keyasint,omitzero"`
	Entry  Number   `json:"entry,omitzero" cbor:"3,keyasint,omitzero"`
}

// The tally also keeps sizes, so that the limits need no count.
type tally struct {
	Counters
	Game     int        `cbor:"4,keyasint,omitzero"` // the bytes of the records that undo covers
	Log      size       `cbor:"5,keyasint,omitzero"`
	Undo     size       `cbor:"6,keyasint,omitzero"`
	LogKept  size       `cbor:"7,keyasint,omitzero"` // as they were after their last trim
	UndoKept size       `cbor:"8,keyasint,omitzero"`
	UndoFrom Number     `cbor:"9,keyasint,omitzero"` // no earlier entry can be undone
	LastGM   rules.User `cbor:"10,keyasint,omitzero"`
}

type size struct {
	_     struct{} `cbor:",toarray"`
	Count int
	Bytes int
}

// add counts a record in, or with sign -1 out. It ignores an empty one.
func (s *size) add(data []byte, sign int) {
	if len(data) > 0 {
		s.Count, s.Bytes = s.Count+sign, s.Bytes+sign*len(data)
	}
}

func (s size) over(limit size) bool { return s.Count > limit.Count || s.Bytes > limit.Bytes }

func (s size) plus(more size) size {
	return size{Count: s.Count + more.Count, Bytes: s.Bytes + more.Bytes}
}

func (l *Ledger) counts() *tally {
	if l.tally == nil {
		l.tally = new(tally)
		decode(l.tx, l.get(tallyKey), l.tally)
	}
	return l.tally
}

// Secret ids count seconds from here.
var secretEpoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// highestID leaves room above whatever a wrong clock or a file could bring.
const highestID = 1<<32 - 1<<28

// NewID implements rules.World. Public ids are even, and count up. Secret ones
// are odd and follow the real clock, so that one does not tell how many came before.
func (l *Ledger) NewID(secret bool) rules.ID {
	t := l.counts()
	if !secret {
		t.Public += 2
		return t.Public
	}
	seconds := min(max(int64(l.now.Sub(secretEpoch)/time.Second), 0), highestID/2-1)
	t.Secret = max((t.Secret+1)|1, rules.ID(2*seconds+1))
	return t.Secret
}

// issued reports whether NewID could have given out the id.
func (c Counters) issued(id rules.ID) bool {
	return id != 0 && (id%2 == 1 && id <= c.Secret || id%2 == 0 && id <= c.Public)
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
	if l.tally == nil {
		return
	}
	if data := encode(l.tx, l.tally); !bytes.Equal(data, l.get(tallyKey)) {
		l.tx.Put(l.prefix+tallyKey, data)
	}
}
