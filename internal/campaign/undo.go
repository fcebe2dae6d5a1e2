package campaign

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fxamacker/cbor/v2"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
)

// An undo is what a move replaced, and what else it rested on.
type undo struct {
	_        struct{} `cbor:",toarray"`
	Replaced []image
	Read     []cbor.ByteString
}

// An image is a record as it was; Was is nil if it did not exist.
type image struct {
	_   struct{} `cbor:",toarray"`
	Key cbor.ByteString
	Was []byte
}

func (u undo) written() map[cbor.ByteString]bool {
	keys := make(map[cbor.ByteString]bool, len(u.Replaced))
	for _, image := range u.Replaced {
		keys[image.Key] = true
	}
	return keys
}

func (u undo) encode(l *Ledger) []byte {
	written := u.written()
	slices.Sort(u.Read)
	u.Read = slices.DeleteFunc(slices.Compact(u.Read), func(key cbor.ByteString) bool { return written[key] })
	return encode(l.tx, &u)
}

// crosses reports whether either move wrote what the other read or wrote.
func (u undo) crosses(other undo) bool {
	mine, theirs := u.written(), other.written()
	return slices.ContainsFunc(u.Replaced, func(i image) bool { return theirs[i.Key] }) ||
		slices.ContainsFunc(u.Read, func(key cbor.ByteString) bool { return theirs[key] }) ||
		slices.ContainsFunc(other.Read, func(key cbor.ByteString) bool { return mine[key] })
}

// A Conflict is the later moves that keep one from being undone alone, newest first.
type Conflict struct{ Later []*Entry }

func (Conflict) Error() string { return "later moves touched the same things" }

// reversible yields the moves that can be undone, newest first, each with its encoded undo.
func (l *Ledger) reversible(yield func(*Entry, []byte) bool) {
	from := l.counts().UndoFrom.key()
	for key, record := range l.tx.ScanBack(l.prefix+logKeys, newest) {
		if string(key) < from {
			return
		}
		if entry, undo := l.split(record); len(undo) > 0 {
			e := new(Entry)
			decode(l.tx, entry, e)
			if !yield(e, undo) {
				return
			}
		}
	}
}

// Reversible yields the entries that can still be undone, newest first.
func (l *Ledger) Reversible(yield func(*Entry) bool) {
	l.reversible(func(e *Entry, _ []byte) bool { return yield(e) })
}

// Undo reverses one move, or with the zero Number the last, and returns its
// entry. It must be the command's only change. The dice are not put back.
func (l *Ledger) Undo(g *rules.Game, n Number) (*Entry, error) {
	var later []*Entry
	var theirs []undo
	for e, encoded := range l.reversible {
		var u undo
		decode(l.tx, encoded, &u)
		if n != (Number{}) && e.Number != n {
			later, theirs = append(later, e), append(theirs, u)
			continue
		}
		var conflict Conflict
		for i := range later {
			if u.crosses(theirs[i]) {
				conflict.Later = append(conflict.Later, later[i])
			}
		}
		if conflict.Later != nil {
			return nil, conflict
		}
		l.reverse(g, e, u)
		if later == nil {
			return e, nil
		}
		return e, refuse.At(fmt.Sprintf("Entry %s cannot be undone alone, as what it would bring back no longer fits. Undo the later moves first", n), l.auditRestored(u))
	}
	switch e := l.Entry(n); {
	case n == Number{}:
		return nil, refuse.Because("There is nothing to undo. Undo reaches back %d moves, and not past an import or an erasure.", KeptUndos)
	case e == nil:
		return nil, refuse.Because("The log has no entry %s. /log shows the numbers.", n)
	case e.Undone:
		return nil, refuse.Because("Entry %s has already been undone.", n)
	}
	return nil, refuse.Because("Entry %s cannot be undone. It changed nothing, is itself an undo, is over %d moves old, or came before an import or an erasure.", n, KeptUndos)
}

// auditRestored catches what crosses cannot see: a record that comes back naming
// something that has since gone, or into a place that has since been filled.
func (l *Ledger) auditRestored(u undo) (err error) {
	powers := l.PowerNames()
	check := audit{find: l.Sheet, powers: append(character.Powers(), powers...), prompts: l.Prompts()}
	// Scans do not see what has just been restored, so those records are counted here.
	stored, characters := l.Everyone(), 0
	for _, image := range u.Replaced {
		if key := string(image.Key); image.Was != nil && strings.HasPrefix(key, powerKeys) {
			power, _ := get[cairn.Power](l.tx, l.prefix+key)
			check.powers = append(check.powers, power.Name)
			if len(powers) == MostPowers && !slices.Contains(powers, power.Name) {
				return errTooManyPowers
			}
		}
	}
	for _, image := range u.Replaced {
		switch key := []byte(image.Key); {
		case image.Was == nil:
		case key[0] == promptKeys[0]:
			err = cmp.Or(err, refuse.At("A prompt", check.prompt(l.Prompt(idAtEnd[rules.ID](key)))))
		case key[0] == sheetKeys[0]:
			s := l.Sheet(idAtEnd[rules.ID](key))
			err = cmp.Or(err, refuse.At(s.Name, check.sheet(s)))
			if !slices.Contains(stored, s.ID) {
				characters++
			}
		}
	}
	return cmp.Or(err, l.HasRoom(characters))
}

func (l *Ledger) reverse(g *rules.Game, e *Entry, u undo) {
	l.final = true
	told := rules.Event{Kind: rules.Undone, Text: e.Number.String()}
	if e.Secret() {
		told.Text, told.Note = "", rules.Note{Text: e.Number.String(), Audience: rules.Only()}
	}
	var after []rules.Event
	for _, image := range u.Replaced {
		after = append(after, l.restore(g, string(image.Key), image.Was)...)
	}
	g.Tell(told)
	if e.Secret() {
		g.Hush(rules.Only())
	}
	for _, event := range after {
		g.Tell(event)
	}
	l.dropEntry(l.entryKey(e.Number))
	e.Undone = true
	l.putEntry(e, nil)
}

// restore puts one record back, and returns what the table must be told of it.
func (l *Ledger) restore(g *rules.Game, key string, was []byte) []rules.Event {
	var sheet *rules.Sheet
	if strings.HasPrefix(key, sheetKeys) {
		sheet = g.Sheet(idAtEnd[rules.ID]([]byte(key))) // so that its changes are told
	}
	l.tx.Put(l.prefix+key, was)
	switch key[:1] {
	case sheetKeys:
		l.loadSheet(idAtEnd[rules.ID]([]byte(key)), sheet)
	case promptKeys:
		l.openPrompts()
		if p := l.loadPrompt(key); p != nil {
			p.Revision = l.NewID(p.Audience.Secret)
			return []rules.Event{p.Asking()}
		}
	case clockKey:
		l.clock = nil
		return []rules.Event{{Kind: rules.Rewound, Amount: int(*l.now())}}
	case turnsKey:
		l.turns = nil
		if l.Turns().Whose() == 0 {
			return []rules.Event{{Kind: rules.TurnsEnded}}
		}
		l.Turns().Serial = l.NewID(false)
		return []rules.Event{{Kind: rules.TurnBegan, Actor: l.Turns().Whose(), Amount: l.Turns().Round}}
	case settingsKey:
		l.settings = nil
	}
	return nil
}
