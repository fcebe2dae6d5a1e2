package campaign

import (
	"iter"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// newest sorts after every entry's key.
const newest = "\xff"

// The limits on the bytes of a campaign's sheets, prompts and homebrew. They see
// to it that any campaign fits in an export, and that no one player can fill it.
const (
	mostGameBytes   = 5 << 20
	mostPlayerBytes = 512 << 10 // once it is half full
)

// Commit writes back what has changed. A move that told or changed anything is logged, and its entry returned.
func (l *Ledger) Commit(by Head, events []rules.Event) (*Entry, error) {
	l.flush()
	if len(events) == 0 && len(l.undo.Replaced) > 0 {
		events = []rules.Event{{Audience: rules.Only(), Fact: rules.Amended{}}}
	}
	err := l.grow(by)
	var e *Entry
	if len(events) > 0 {
		e = l.NewEntry(by, events)
		l.log(e)
	}
	l.flushTally()
	return e, err
}

func (l *Ledger) grow(by Head) error {
	if l.growth == 0 {
		return nil
	}
	t := l.counts()
	t.Game += l.growth
	full := t.Game > mostGameBytes
	if by.User != "" && !by.ByGM && !l.final && t.Game > mostPlayerBytes {
		seat := l.TakeSeat(by.User)
		seat.Grown = max(seat.Grown+l.growth, 0)
		full = full || t.Game > mostGameBytes/2 && seat.Grown > mostPlayerBytes
		l.SaveSeat(by.User)
	}
	if full && l.growth > 0 && !l.final {
		return refuse.Because("This campaign has no room for more: it holds %d MiB of sheets and homebrew, and a player may add %d KiB. "+
			"End some effects, or delete some characters.", mostGameBytes>>20, mostPlayerBytes>>10)
	}
	return nil
}

func (l *Ledger) log(e *Entry) {
	t := l.counts()
	if !l.final { // an undo or an erasure has rewritten entries, which a trim's scan would not see
		l.trim(t)
	}
	t.Entry.Aside++
	if !e.Secret() {
		t.Entry = Number{Public: t.Entry.Public + 1}
	}
	e.Number, l.logged = t.Entry, e
	var undo []byte
	if l.Undoable() {
		undo = l.undo.encode(l)
	}
	l.putEntry(e.Number, l.encodeEntry(e), undo)
}

// Undoable reports whether this move can be undone, as any can but an undo or an erasure.
func (l *Ledger) Undoable() bool { return !l.final }

// putEntry writes a record that is not there, or that has been dropped.
func (l *Ledger) putEntry(n Number, entry, undo []byte) {
	t := l.counts()
	t.Log.add(entry, 1)
	t.Undo.add(undo, 1)
	l.tx.Put(l.prefix+logKeys+n.key(), slices.Concat(entry, undo))
}

// dropEntry deletes a record, and returns its parts.
func (l *Ledger) dropEntry(s stored) (entry, undo []byte) {
	entry, undo = l.split(s)
	l.counts().Log.add(entry, -1)
	l.counts().Undo.add(undo, -1)
	l.tx.Put(l.prefix+logKeys+s.Number.key(), nil)
	return entry, undo
}

// Entry returns one entry, or nil if the log no longer has it.
func (l *Ledger) Entry(n Number) *Entry {
	record := l.get(logKeys + n.key())
	if record == nil {
		return nil
	}
	return l.readEntry(l.readHead([]byte(n.key()), record))
}

// heads yields the log from the newest back, starting after before unless that is zero.
func (l *Ledger) heads(before Number) iter.Seq[stored] {
	from := newest
	if before != (Number{}) {
		from = before.key()
	}
	return func(yield func(stored) bool) {
		for key, record := range l.tx.ScanBack(l.prefix+logKeys, from) {
			if !yield(l.readHead(key, record)) {
				return
			}
		}
	}
}

// headsForward yields the log from the oldest on.
func (l *Ledger) headsForward(yield func(stored) bool) {
	for key, record := range l.tx.Scan(l.prefix+logKeys, "") {
		if !yield(l.readHead(key, record)) {
			return
		}
	}
}

// Log yields the entries from the newest back, starting after before unless that is zero.
// It reads in full only those whose heads are wanted; with nil, all are.
func (l *Ledger) Log(before Number, wanted func(*Head) bool) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for s := range l.heads(before) {
			if (wanted == nil || wanted(&s.Head)) && !yield(l.readEntry(s)) {
				return
			}
		}
	}
}

// Recent is Log for no more than the last few entries.
func (l *Ledger) Recent(few int, wanted func(*Head) bool) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for s := range l.heads(Number{}) {
			if few--; few < 0 || (wanted == nil || wanted(&s.Head)) && !yield(l.readEntry(s)) {
				return
			}
		}
	}
}
