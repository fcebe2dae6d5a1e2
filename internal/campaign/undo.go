package campaign

import (
	"fmt"
	"maps"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// A key need not be text.
type byteString = cbor.ByteString

// An undo is what a move replaced, and what else it rested on.
type undo struct {
	_        struct{} `cbor:",toarray"`
	Replaced []image
	Read     []byteString

	read map[string]bool // while the move is being made
}

// An image is a record as it was; Was is nil if it did not exist.
type image struct {
	_   struct{} `cbor:",toarray"`
	Key byteString
	Was []byte
}

func (u undo) written() map[byteString]bool {
	keys := make(map[byteString]bool, len(u.Replaced))
	for _, image := range u.Replaced {
		keys[image.Key] = true
	}
	return keys
}

func (u undo) encode(l *Ledger) []byte {
	for _, image := range u.Replaced {
		delete(u.read, string(image.Key))
	}
	for _, key := range slices.Sorted(maps.Keys(u.read)) {
		u.Read = append(u.Read, byteString(key))
	}
	return encode(l.tx, &u)
}

// crosses reports whether either move wrote what the other read or wrote.
func (u undo) crosses(other undo) bool {
	mine, theirs := u.written(), other.written()
	return slices.ContainsFunc(u.Replaced, func(i image) bool { return theirs[i.Key] }) ||
		slices.ContainsFunc(u.Read, func(key byteString) bool { return theirs[key] }) ||
		slices.ContainsFunc(other.Read, func(key byteString) bool { return mine[key] })
}

// A Conflict is the later moves that keep one from being undone alone, newest first.
type Conflict struct{ Later []*Entry }

func (Conflict) Error() string { return "later moves touched the same things" }

// reversible yields the moves that can be undone, newest first, each with its encoded undo.
func (l *Ledger) reversible(yield func(stored, []byte) bool) {
	from := l.counts().UndoFrom.key()
	for s := range l.heads(Number{}) {
		if s.Number.key() < from {
			return
		}
		if _, undo := l.split(s); len(undo) > 0 && !yield(s, undo) {
			return
		}
	}
}

// Reversible yields the entries that can still be undone, newest first.
func (l *Ledger) Reversible(yield func(*Entry) bool) {
	l.reversible(func(s stored, _ []byte) bool { return yield(l.readEntry(s)) })
}

// Undo reverses one move, or with the zero Number the last, and returns its
// entry. It must be the command's only change. The dice are not put back.
func (l *Ledger) Undo(g *rules.Game, n Number) (*Entry, error) {
	var later []stored
	for s, encoded := range l.reversible {
		if n != (Number{}) && s.Number != n {
			later = append(later, s)
			continue
		}
		var u undo
		decode(l.tx, encoded, &u)
		if conflict := l.crossing(u, later); conflict.Later != nil {
			return nil, conflict
		}
		const misfit = "Entry %s cannot be undone alone, as what it would bring back no longer fits. Undo the later moves first"
		e := l.readEntry(s)
		return e, refuse.At(fmt.Sprintf(misfit, s.Number), l.reverse(g, s, e, u))
	}
	switch e := l.Entry(n); {
	case n == Number{}:
		return nil, refuse.Because("There is nothing to undo. Undo reaches back %d moves, and not past an import.", KeptUndos)
	case e == nil:
		return nil, refuse.Because("The log has no entry %s. /log shows the numbers.", n)
	case e.Undone:
		return nil, refuse.Because("Entry %s has already been undone.", n)
	}
	return nil, refuse.Because("Entry %s cannot be undone. It is an undo or an erasure, is over %d moves old, or came before an import.",
		n, KeptUndos)
}

func (l *Ledger) crossing(u undo, later []stored) (conflict Conflict) {
	for _, s := range later {
		var theirs undo
		_, encoded := l.split(s)
		if decode(l.tx, encoded, &theirs); u.crosses(theirs) {
			conflict.Later = append(conflict.Later, l.readEntry(s))
		}
	}
	return conflict
}

func (l *Ledger) reverse(g *rules.Game, s stored, e *Entry, u undo) error {
	l.final, g.Replaying = true, true
	for _, image := range u.Replaced { // so that the game tells what changes on them
		if s := g.Sheet(image.sheet()); s != nil {
			g.MeetTies(s)
		}
	}
	var after []rules.Event
	for _, image := range u.Replaced {
		after = append(after, kindOf(string(image.Key)).restore(l, g, image)...)
	}
	g.Tell(rules.Event{Figures: rules.Audience{Secret: e.Secret()}, Fact: rules.Undone{Entry: e.Number.String()}})
	g.Hush(rules.Audience{Secret: e.Secret()})
	for _, event := range after {
		g.Tell(event)
	}
	l.dropEntry(s)
	e.Undone = true
	l.putEntry(e.Number, l.encodeEntry(e), nil)
	return l.auditRestored(g, u)
}

// restore puts a record back, where whoever holds it will see it.
func (k *kind[T]) restore(l *Ledger, g *rules.Game, was image) []rules.Event {
	held := k.slot(l, string(was.Key[1:]))
	var undone, back *T
	if decode(l.tx, was.Was, &back); back == nil && k.initial != nil {
		back = new(k.initial())
	}
	switch undone = held.value; {
	case back == nil:
		held.value = nil
	case undone == nil:
		k.put(l, back)
	default:
		undone, *held.value = new(*undone), *back
	}
	if k.restored == nil {
		return nil
	}
	return k.restored(g, undone, held.value)
}

// auditRestored catches what crosses cannot see: a record that comes back naming
// something that has since gone, or into a place that has since been filled.
func (l *Ledger) auditRestored(g *rules.Game, u undo) error {
	npcs := 0
	for _, image := range u.Replaced {
		if s := g.Sheet(image.sheet()); s != nil && s.NPC() && l.get(string(image.Key)) == nil {
			npcs++
		}
	}
	g.Mend()
	a := l.audit()
	for _, image := range u.Replaced {
		if err := l.slots[string(image.Key)].check(a); err != nil {
			return err
		}
	}
	if npcs > 0 {
		return l.HasRoom("", npcs)
	}
	return nil
}
