package campaign

import (
	"cmp"
	"slices"
	"time"

	"psibot/internal/rules"
)

// A Ledger is one campaign during one command, and the rules' World. It loads
// only what is asked for and writes back only what has changed, noting what
// was read and replaced, so that no command need know about undo.
type Ledger struct {
	Campaign
	tx     records
	alarms alarms
	prefix string
	now    time.Time // in the real world

	slots   map[string]anySlot
	held    []anySlot            // the same, in the order of loading
	lists   map[string][]anySlot // by prefix, once all of a kind have been wanted
	deleted map[rules.ID]Card
	added   map[string]bool // the folded names of new sheets, which no index has yet
	tally   *tally

	logged *Entry // this move's, once it is committed
	undo   undo
	growth int  // in bytes, of the game's records
	final  bool // this move cannot be undone
}

// Open returns a campaign's ledger.
func (s *Server) Open(c Campaign) *Ledger {
	l := newLedger(c, s.tx, idKey(contentKeys, c.ID), s.now)
	l.alarms = s.tx
	return l
}

func newLedger(c Campaign, tx records, prefix string, now time.Time) *Ledger {
	return &Ledger{Campaign: c, tx: tx, prefix: prefix, now: now, slots: map[string]anySlot{}, lists: map[string][]anySlot{}}
}

func (l *Ledger) get(key string) []byte { return l.tx.Get(l.prefix + key) }

// depend notes that the move rests on a record, whether or not it changes it.
func (l *Ledger) depend(key string) {
	if l.undo.read == nil {
		l.undo.read = map[string]bool{}
	}
	l.undo.read[key] = true
}

func (l *Ledger) flush() {
	for _, s := range l.held {
		s.flush(l)
	}
}

// Clock implements rules.World.
func (l *Ledger) Clock() *rules.Time { return clock.get(l, "") }

// Settings returns the campaign's, to read or to change.
func (l *Ledger) Settings() *rules.Settings { return settings.get(l, "") }

// Orders implements rules.World.
func (l *Ledger) Orders() []*rules.Order { return orders.all(l) }

// AddOrder implements rules.World.
func (l *Ledger) AddOrder(o *rules.Order) { orders.put(l, o) }

// RemoveOrder implements rules.World.
func (l *Ledger) RemoveOrder(id rules.ID) { orders.remove(l, idKey("", id)) }

// Prompts implements rules.World. The oldest public prompt comes first.
func (l *Ledger) Prompts() []*rules.Prompt {
	open := prompts.all(l)
	slices.SortFunc(open, func(a, b *rules.Prompt) int { return cmp.Or(cmp.Compare(a.ID%2, b.ID%2), cmp.Compare(a.ID, b.ID)) })
	return open
}

// Prompt returns an open prompt, or nil.
func (l *Ledger) Prompt(id rules.ID) *rules.Prompt { return prompts.get(l, idKey("", id)) }

// AddPrompt implements rules.World.
func (l *Ledger) AddPrompt(p *rules.Prompt) { prompts.put(l, p) }

// RemovePrompt implements rules.World.
func (l *Ledger) RemovePrompt(id rules.ID) { prompts.remove(l, idKey("", id)) }
