package campaign

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"psibot/internal/rules"
	"psibot/internal/store"
)

// A Ledger is one campaign during one command, and the rules' World. It loads
// only what is asked for and writes back only what has changed, noting what
// was read and replaced, so that no command need know about undo.
type Ledger struct {
	Campaign
	tx     *store.Tx
	prefix string

	sheets   map[rules.ID]*heldSheet
	prompts  map[rules.ID]*held[rules.Prompt] // all that are open, once any is wanted
	clock    *held[rules.Time]
	turns    *held[rules.Turns]
	settings *held[rules.Settings]
	tally    *held[tally]

	undo  undo
	final bool // this move cannot be undone
}

// Open returns a campaign's ledger.
func (s *Server) Open(c Campaign) *Ledger {
	return &Ledger{Campaign: c, tx: s.tx, prefix: idKey(contentKeys, c.ID)}
}

// A held record is one that has been loaded. Its value is nil if it is gone.
type held[T any] struct {
	key    string
	value  *T
	loaded []byte
}

// hold loads a record that always exists, being initial until it is first written.
func hold[T any](l *Ledger, slot **held[T], key string, initial T) *T {
	if *slot == nil {
		*slot = &held[T]{key: key, value: &initial, loaded: l.get(key)}
		if (*slot).loaded == nil {
			(*slot).loaded = encode(l.tx, &initial)
		} else {
			decode(l.tx, (*slot).loaded, &initial)
		}
	}
	return (*slot).value
}

// changed returns the record's new bytes, which are nil for a deletion.
func (h *held[T]) changed(tx *store.Tx) (data []byte, changed bool) {
	if h == nil {
		return nil, false
	}
	if h.value != nil {
		data = encode(tx, h.value)
	}
	return data, !bytes.Equal(data, h.loaded)
}

func (h *held[T]) flush(l *Ledger) bool {
	data, changed := h.changed(l.tx)
	if changed {
		l.replace(h.key, data)
	}
	return changed
}

func (l *Ledger) get(key string) []byte { return l.tx.Get(l.prefix + key) }

// replace writes a record, or deletes it if data is nil, and keeps what it was.
// A move replaces each record once at most.
func (l *Ledger) replace(key string, data []byte) {
	l.undo.Replaced = append(l.undo.Replaced, image{Key: cbor.ByteString(key), Was: l.get(key)})
	l.tx.Put(l.prefix+key, data)
}

// depend notes that the move rests on a record, whether or not it changes it.
func (l *Ledger) depend(key string) {
	if n := len(l.undo.Read); n == 0 || string(l.undo.Read[n-1]) != key {
		l.undo.Read = append(l.undo.Read, cbor.ByteString(key))
	}
}

func (l *Ledger) flush() {
	for _, id := range slices.Sorted(maps.Keys(l.sheets)) {
		l.sheets[id].flush(l)
	}
	for _, prompt := range l.prompts {
		prompt.flush(l)
	}
	l.clock.flush(l)
	l.turns.flush(l)
	l.settings.flush(l)
}

// Clock implements rules.World.
func (l *Ledger) Clock() *rules.Time {
	l.depend(clockKey)
	return l.now()
}

func (l *Ledger) now() *rules.Time { return hold(l, &l.clock, clockKey, rules.Start) }

// Turns implements rules.World.
func (l *Ledger) Turns() *rules.Turns { return hold(l, &l.turns, turnsKey, rules.Turns{}) }

// Settings returns the campaign's, to read or to change.
func (l *Ledger) Settings() *rules.Settings {
	return hold(l, &l.settings, settingsKey, rules.DefaultSettings())
}

func (l *Ledger) openPrompts() map[rules.ID]*held[rules.Prompt] {
	if l.prompts == nil {
		l.prompts = map[rules.ID]*held[rules.Prompt]{}
		for key := range l.tx.Scan(l.prefix+promptKeys, "") {
			l.loadPrompt(promptKeys + string(key))
		}
	}
	return l.prompts
}

func (l *Ledger) loadPrompt(key string) *rules.Prompt {
	h := &held[rules.Prompt]{key: key, loaded: l.get(key)}
	decode(l.tx, h.loaded, &h.value)
	l.prompts[idAtEnd[rules.ID]([]byte(key))] = h
	return h.value
}

// Prompts implements rules.World. The oldest public prompt comes first.
func (l *Ledger) Prompts() (prompts []*rules.Prompt) {
	for _, h := range l.openPrompts() {
		if h.value != nil {
			prompts = append(prompts, h.value)
		}
	}
	slices.SortFunc(prompts, func(a, b *rules.Prompt) int { return cmp.Or(cmp.Compare(a.ID%2, b.ID%2), cmp.Compare(a.ID, b.ID)) })
	return prompts
}

// Prompt returns an open prompt, or nil.
func (l *Ledger) Prompt(id rules.ID) *rules.Prompt {
	if h := l.openPrompts()[id]; h != nil {
		return h.value
	}
	return nil
}

// AddPrompt implements rules.World.
func (l *Ledger) AddPrompt(p *rules.Prompt) {
	l.openPrompts()[p.ID] = &held[rules.Prompt]{key: idKey(promptKeys, p.ID), value: p}
}

// RemovePrompt implements rules.World.
func (l *Ledger) RemovePrompt(id rules.ID) { l.openPrompts()[id].value = nil }
