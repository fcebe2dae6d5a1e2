package campaign

import (
	"time"

	"psibot/internal/rules"
)

// A Builder lays out a campaign that was not played here, but converted from an older format.
type Builder struct {
	l       *Ledger
	scratch *memory
	file    *fileReader // what awaits an audit; nil if the records are trusted
	last    Number
}

// BuildArchive returns a Builder for a campaign from a file, which ends with Archive.
func BuildArchive() *Builder {
	l, scratch := newScratch()
	return &Builder{l: l, scratch: scratch, file: &fileReader{counts: map[string]int{}}}
}

// BuildStored returns a Builder for a campaign from a database, which ends with Close.
// It hands each record to put at once, and holds on to none.
func BuildStored(id ID, put func(key string, value []byte)) *Builder {
	out := &outflow{put: put}
	return &Builder{l: newLedger(Campaign{ID: id}, out, idKey(contentKeys, id), time.Time{}), scratch: &out.memory}
}

// An outflow is a memory that forgets whatever it is given.
type outflow struct {
	memory
	put func(key string, value []byte)
}

func (o *outflow) Put(key string, value []byte) { o.put(key, value) }

func kindFor[T any]() *kind[T] {
	for _, k := range kinds {
		if typed, ok := k.(*kind[T]); ok {
			return typed
		}
	}
	panic("no kind of record has this type")
}

func (k *kind[T]) keyOf(value *T) string {
	if k.key == nil {
		return ""
	}
	return k.key(value)
}

// Keep adds a record of any kind in the table.
func Keep[T any](b *Builder, value *T) error {
	k := kindFor[T]()
	if b.file != nil {
		return k.adoptValue(b.l, b.file, value)
	}
	held := slot[T]{kind: k, key: k.prefix + k.keyOf(value), value: value}
	held.flush(b.l)
	b.l.undo = undo{}
	return b.scratch.err
}

// A Key is a record's place in a campaign.
type Key string

// KeyOf returns the place of a record, of which only the id or the name need be filled in.
func KeyOf[T any](value *T) Key {
	k := kindFor[T]()
	return Key(k.prefix + k.keyOf(value))
}

// A Reversal is what it takes to undo one move.
type Reversal struct {
	undo
	b *Builder
}

// NewReversal returns an empty one.
func (b *Builder) NewReversal() *Reversal { return &Reversal{undo{read: map[string]bool{}}, b} }

// PutBack notes what a record was before the move: nil if it did not exist.
func PutBack[T any](r *Reversal, key Key, was *T) {
	replaced := image{Key: byteString(key)}
	if was != nil {
		replaced.Was = encode(r.b.l.tx, was)
	}
	r.Replaced = append(r.Replaced, replaced)
}

// RestOn notes that the move read a record.
func (r *Reversal) RestOn(key Key) { r.read[string(key)] = true }

// Log adds the next entry. One with no Reversal, or from a file, cannot be undone.
func (b *Builder) Log(e *Entry, r *Reversal) error {
	if b.file != nil {
		return b.l.appendEntry(e, &b.last)
	}
	var undo []byte
	if r != nil {
		undo = r.encode(b.l)
	}
	b.l.putEntry(e.Number, b.l.encodeEntry(e), undo)
	return b.scratch.err
}

// Stage keeps an import that awaits confirming.
func (b *Builder) Stage(a *Archive) { b.l.Stage(a) }

// Close ends a campaign from a database. No entry before undoFrom can be undone.
func (b *Builder) Close(counters Counters, undoFrom Number, lastGM rules.User) error {
	t := b.l.counts()
	t.Counters, t.Game, t.UndoFrom, t.LastGM = counters, b.l.growth, undoFrom, lastGM
	b.l.flushTally()
	return b.scratch.err
}

// Archive ends a campaign from a file, and refuses one that could not have arisen in play.
func (b *Builder) Archive(name string, counters Counters) (*Archive, error) {
	b.l.Name, b.l.counts().Counters = name, counters
	return b.l.archive(b.scratch, b.file, b.last)
}
