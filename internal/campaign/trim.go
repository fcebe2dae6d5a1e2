package campaign

import (
	"bytes"
	"maps"
	"slices"

	"psibot/internal/rules"
)

// Each user has a share of the log and of the undo history, so that no player can push out another's.
const (
	KeptEntries = 5000
	KeptUndos   = 100
)

var (
	logShare  = size{Count: KeptEntries, Bytes: 2 << 20}
	undoShare = size{Count: KeptUndos, Bytes: 4 << 20}
	// A trim reads all that is kept, so it waits until there is this much more.
	logBatch  = size{Count: 250, Bytes: 128 << 10}
	undoBatch = size{Count: 32, Bytes: 1 << 20}
)

// mostLogBytes is for all users together. Beyond it, those who have the most give way.
const mostLogBytes = 4 << 20

func (l *Ledger) trim(t *tally) {
	switch { // one at a time, since a scan does not see what this move has written
	case t.Log.over(logShare) && t.Log.over(t.LogKept.plus(logBatch)):
		l.trimLog()
		t.LogKept = t.Log
	case t.Undo.over(undoShare.plus(undoBatch)) && t.Undo.over(t.UndoKept.plus(undoBatch)):
		l.trimUndo()
		t.UndoKept = t.Undo
	}
}

func (l *Ledger) trimLog() {
	share, used := logShare, map[rules.User]size{}
	if l.counts().Log.Bytes > mostLogBytes {
		share.Bytes = min(share.Bytes, l.fairShare())
	}
	for s := range l.heads(Number{}) {
		entry, undo := l.split(s)
		theirs := used[s.User]
		theirs.add(entry, 1)
		if used[s.User] = theirs; theirs.over(share) && len(undo) == 0 {
			l.dropEntry(s)
		}
	}
}

// fairShare returns the most bytes that each user can keep with the log still within its limit.
func (l *Ledger) fairShare() int {
	used := map[rules.User]int{}
	for s := range l.heads(Number{}) {
		entry, _ := l.split(s)
		used[s.User] += len(entry)
	}
	room, users := mostLogBytes, len(used)
	for _, bytes := range slices.Sorted(maps.Values(used)) {
		if bytes > room/users {
			return room / users
		}
		room, users = room-bytes, users-1
	}
	return mostLogBytes
}

// A pool is moves that share one allowance of undo. A player's dealings with others
// are apart from their own affairs, so that they cannot bury the one under the other.
type pool struct {
	user       rules.User
	withOthers bool
}

// trimUndo lets go of the moves beyond their pool's allowance, and of all that lie
// behind so many of the GM's. What they wrote can no longer be put back by any older move.
func (l *Ledger) trimUndo() {
	t, used, gmPool := l.counts(), map[pool]size{}, pool{}
	sealed, from := map[byteString]bool{}, t.Entry
	for s, encoded := range l.reversible {
		p := gmPool
		if !s.ByGM && s.User != "" {
			p = pool{s.User, slices.ContainsFunc(s.Cast, func(c Card) bool { return c.Owner != s.User })}
		}
		spent := used[p].over(undoShare) || used[gmPool].over(undoShare)
		theirs := used[p]
		theirs.add(encoded, 1)
		used[p] = theirs
		if !spent {
			from = s.Number
		}
		if spent || len(sealed) > 0 {
			l.seal(s, sealed, spent)
		}
	}
	t.UndoFrom = from
}

// seal takes the sealed records out of an entry's undo or, if it is spent, seals those in it.
func (l *Ledger) seal(s stored, sealed map[byteString]bool, spent bool) {
	l.rewriteUndo(s, func(u *undo) bool {
		for _, image := range u.Replaced {
			sealed[image.Key] = sealed[image.Key] || spent
		}
		u.Replaced = slices.DeleteFunc(u.Replaced, func(i image) bool { return sealed[i.Key] })
		return !spent
	})
}

// rewriteUndo changes an entry's undo, or lets it go if change reports false.
func (l *Ledger) rewriteUndo(s stored, change func(*undo) bool) {
	var u undo
	entry, encoded := l.split(s)
	decode(l.tx, encoded, &u)
	var changed []byte
	if change(&u) {
		changed = encode(l.tx, &u)
	}
	if !bytes.Equal(changed, encoded) {
		l.dropEntry(s)
		l.putEntry(s.Number, entry, changed)
	}
}
