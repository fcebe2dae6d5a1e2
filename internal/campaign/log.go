package campaign

import (
	"bytes"
	"iter"
	"math"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"psibot/internal/rules"
)

// How much of the log, and of its undo history, is kept.
const (
	KeptEntries   = 5000
	KeptLogBytes  = 5 << 20
	KeptUndos     = 100
	KeptUndoBytes = 8 << 20
	// Old entries go this many at a time, so that their pages are rewritten once.
	trimBatch = 32
)

// newest sorts after every entry's key.
const newest = "\xff"

// Commit writes back what has changed and, if there is an entry, logs it.
func (l *Ledger) Commit(e *Entry) {
	l.flush()
	if e != nil {
		t := l.counts()
		l.trim(t)
		t.Entry.Aside++
		if !e.Secret() {
			t.Entry = Number{Public: t.Entry.Public + 1}
		}
		e.Number = t.Entry
		var undo []byte
		if l.Undoable() {
			undo = l.undo.encode(l)
		}
		l.putEntry(e, undo)
	}
	l.flushTally()
}

// Undoable reports, once the move is committed, whether it can be undone.
func (l *Ledger) Undoable() bool { return !l.final && len(l.undo.Replaced) > 0 }

func (l *Ledger) entryKey(n Number) string { return l.prefix + logKeys + n.key() }

// An entry's record is the entry followed, while it can be undone, by its undo.
func (l *Ledger) putEntry(e *Entry, undo []byte) {
	data, t := encode(l.tx, e), l.counts()
	t.Log.add(data, 1)
	t.Undo.add(undo, 1)
	l.tx.Put(l.entryKey(e.Number), append(data, undo...))
}

func (l *Ledger) split(record []byte) (entry, undo []byte) {
	undo = decode(l.tx, record, new(skipped))
	return record[:len(record)-len(undo)], undo
}

type skipped struct{}

func (*skipped) UnmarshalCBOR([]byte) error { return nil }

// dropEntry deletes the record under a whole key.
func (l *Ledger) dropEntry(key string) {
	entry, undo := l.split(l.tx.Get(key))
	l.counts().Log.add(entry, -1)
	l.counts().Undo.add(undo, -1)
	l.tx.Put(key, nil)
}

func (l *Ledger) trim(t *tally) {
	log := l.prefix + logKeys
	if t.Log.over(size{KeptEntries + trimBatch, KeptLogBytes}) {
		for key := range l.tx.Scan(log, "") {
			l.dropEntry(log + string(key))
			if !t.Log.over(size{KeptEntries, KeptLogBytes}) {
				break
			}
		}
	}
	if t.Undo.over(size{KeptUndos + trimBatch, KeptUndoBytes}) {
		l.trimUndo(size{KeptUndos, KeptUndoBytes})
	}
}

func (l *Ledger) trimUndo(limit size) {
	log, t := l.prefix+logKeys, l.counts()
	for key := range l.tx.Scan(log, t.UndoFrom.key()) {
		t.UndoFrom = Number{idAtEnd[uint32](key[:4]), idAtEnd[uint32](key)}
		if !t.Undo.over(limit) {
			return
		}
		if entry, undo := l.split(l.tx.Get(log + string(key))); len(undo) > 0 {
			t.Undo.add(undo, -1)
			l.tx.Put(log+string(key), entry)
		}
	}
}

// Entry returns one entry, or nil if the log no longer has it.
func (l *Ledger) Entry(n Number) (e *Entry) {
	decode(l.tx, l.tx.Get(l.entryKey(n)), &e)
	return e
}

// Log yields the entries from the newest back, starting after before unless that
// is zero. With a character, it yields only those whose cast has them.
func (l *Ledger) Log(before Number, character rules.ID) iter.Seq[*Entry] {
	from := newest
	if before != (Number{}) {
		from = before.key()
	}
	var mark []byte
	if character != 0 {
		mark = fieldBytes("id", character)
	}
	return func(yield func(*Entry) bool) {
		for e := range l.entries(from, wholeLog, mark) {
			if (character == 0 || e.Card(character).ID != 0) && !yield(e) {
				return
			}
		}
	}
}

// wholeLog is a reach that no log can outrun.
const wholeLog = math.MaxInt

// entries looks at up to reach records, back from a key, and yields those that hold mark. No other is decoded.
func (l *Ledger) entries(before string, reach int, mark []byte) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		passed := 0
		for _, record := range l.tx.ScanBack(l.prefix+logKeys, before) {
			if passed == reach {
				return
			}
			passed++
			if !bytes.Contains(record, mark) {
				continue
			}
			e := new(Entry)
			decode(l.tx, record, e)
			if !yield(e) {
				return
			}
		}
	}
}

// Unnoticed yields, newest first, those of the last few entries in which Subtlety worked.
func (l *Ledger) Unnoticed(yield func(*Entry) bool) {
	const lastFew = 20
	subtle := func(event rules.Event) bool { return event.Kind == rules.Worked && event.Power == rules.Subtlety }
	for e := range l.entries(newest, lastFew, fieldBytes("power", rules.Subtlety)) {
		if !e.Undone && slices.ContainsFunc(e.Events, subtle) && !yield(e) {
			return
		}
	}
}

// fieldBytes is how a field appears within a record.
func fieldBytes[T ~string | ~uint32](name string, value T) []byte {
	data, _ := cbor.Marshal(map[string]T{name: value}) // these types always encode
	return data[1:]
}

// logWith returns, oldest first, the entries whose records hold the text anywhere.
func (l *Ledger) logWith(text string) []*Entry {
	entries := slices.Collect(l.entries(newest, wholeLog, []byte(text)))
	slices.Reverse(entries)
	return entries
}
