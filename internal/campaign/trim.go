package campaign

import (
	"cmp"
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
	gm         bool
	user       rules.User
	withOthers bool
}

func poolOf(h Head) pool {
	if h.ByGM {
		return pool{gm: true}
	}
	return pool{user: h.User, withOthers: slices.ContainsFunc(h.Cast, func(c Card) bool { return c.Owner != h.User })}
}

// A step is a move in the undo history.
type step struct {
	stored
	undo    undo
	surplus bool // it is beyond its pool's allowance
}

// trimUndo lets go of all that lies behind the GM's allowance, and folds together the moves beyond a player's.
func (l *Ledger) trimUndo() {
	var steps []step
	used := map[pool]size{}
	for s, encoded := range l.reversible {
		if used[pool{gm: true}].over(undoShare) {
			l.setUndo(s, nil)
			continue
		}
		p := poolOf(s.Head)
		theirs := used[p]
		next := step{stored: s, surplus: theirs.over(undoShare)}
		decode(l.tx, encoded, &next.undo)
		theirs.add(encoded, 1)
		steps, used[p] = append(steps, next), theirs
	}
	slices.Reverse(steps)
	l.fold(steps)
}

// fold leaves a record's image only in the first of each run of surplus steps that wrote it. Undoing
// that one reverses the whole run, so no number of moves puts an earlier state out of the GM's reach.
func (l *Ledger) fold(oldestFirst []step) {
	wanted := map[byteString]bool{} // by a step that is kept whole
	for _, s := range oldestFirst {
		if !s.surplus {
			maps.Copy(wanted, s.undo.written())
		}
	}
	from, inRun := Number{}, map[byteString]bool{}
	for _, s := range oldestFirst {
		kept := undo{Read: s.undo.Read}
		for _, was := range s.undo.Replaced {
			cameAndWent := was.Was == nil && !wanted[was.Key] && l.get(string(was.Key)) == nil
			if inRun[was.Key] || cameAndWent {
				kept.Read = append(kept.Read, was.Key)
			} else {
				kept.Replaced = append(kept.Replaced, was)
			}
			inRun[was.Key] = s.surplus
		}
		switch {
		case s.surplus && kept.Replaced == nil:
			l.setUndo(s.stored, nil)
			continue
		case s.surplus && len(kept.Replaced) < len(s.undo.Replaced):
			l.setUndo(s.stored, encode(l.tx, &kept))
		}
		from = cmp.Or(from, s.Number)
	}
	l.counts().UndoFrom = from
}

// setUndo gives an entry another undo, or with nil none.
func (l *Ledger) setUndo(s stored, undo []byte) {
	entry, _ := l.dropEntry(s)
	l.putEntry(s.Number, entry, undo)
}
