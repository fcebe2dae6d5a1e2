package campaign

import (
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/statblock"
	"psibot/internal/text"
)

// A kind is one row of the table of records. The row is all that a new kind
// needs in order to be stored, undone, exported, imported and erased.
type kind[T any] struct {
	prefix string
	field  string          // its name in an exported file
	key    func(*T) string // what follows the prefix; nil if a campaign has just one
	// initial is that one, until it is first written.
	initial func() T
	// watched marks records on which a move rests by merely reading them, so that undo keeps their order.
	watched bool
	// aside marks records that are no part of the game, and so outside undo.
	aside bool

	// filed gives the record's place in the indexes.
	filed func(*T) filing
	// check refuses a record that could not have arisen in play, and may tidy it.
	check func(*audit, *T) error
	// erase takes a user's id and words out of a record, and reports whether the rest may stay.
	erase func(*erasure, *T) bool
	// restored returns what the table must be told when an undo puts a record back. Either state may be nil.
	restored func(g *rules.Game, undone, back *T) []rules.Event
}

var (
	settings = &kind[rules.Settings]{prefix: settingsKey, field: "settings", initial: rules.DefaultSettings,
		check: func(_ *audit, s *rules.Settings) error { return s.Validate() }}
	clock = &kind[rules.Time]{prefix: clockKey, field: "clock", initial: func() rules.Time { return rules.Start }, watched: true,
		check: (*audit).clock, restored: rewound}
	powers = &kind[cairn.Power]{prefix: powerKeys, field: "powers", watched: true,
		key:   func(p *cairn.Power) string { return text.Fold(p.Name) },
		check: func(_ *audit, p *cairn.Power) error { return tidyPower(p) }}
	rows = &kind[cairn.Backlash]{prefix: rowKeys, field: "backlash",
		key:   func(b *cairn.Backlash) string { return idKey("", uint32(b.Sum)) },
		check: func(_ *audit, b *cairn.Backlash) error { return b.Tidy() }}
	monsters = &kind[statblock.Block]{prefix: monsterKeys, field: "monsters",
		key:   func(b *statblock.Block) string { return text.Fold(b.Name) },
		check: func(_ *audit, b *statblock.Block) error { return b.Tidy() }}
	sheets = &kind[rules.Sheet]{prefix: sheetKeys, field: "characters", watched: true,
		key:   func(s *rules.Sheet) string { return idKey("", s.ID) },
		filed: filingOf, check: (*audit).sheet, erase: (*erasure).sheet}
	orders = &kind[rules.Order]{prefix: orderKeys, field: "turns",
		key: func(o *rules.Order) string { return idKey("", o.ID) }, check: (*audit).order, restored: turnRestored}
	prompts = &kind[rules.Prompt]{prefix: promptKeys, field: "prompts",
		key:   func(p *rules.Prompt) string { return idKey("", p.ID) },
		check: (*audit).prompt, erase: (*erasure).prompt, restored: reopened}
	seats = &kind[Seat]{prefix: seatKeys, field: "seats", aside: true,
		key: func(s *Seat) string { return string(s.User) }, check: (*audit).seat, erase: (*erasure).seat}
)

// These belong to a server's channels, and so are in no file.
var (
	schedule = &kind[Schedule]{prefix: scheduleKey, aside: true, initial: func() Schedule { return Schedule{} }}
	outbox   = &kind[Outbox]{prefix: outboxKey, aside: true, initial: func() Outbox { return Outbox{} }}
)

// kinds is the table, in the order of an exported file.
var kinds = []anyKind{settings, clock, powers, rows, monsters, sheets, orders, prompts, seats}

// anyKind is a kind, whatever its type.
type anyKind interface {
	names() (prefix, field string)
	restore(l *Ledger, g *rules.Game, was image) []rules.Event
	eraseLive(l *Ledger, e *erasure)
	eraseImage(l *Ledger, e *erasure, was *image) (keep bool)
	export(l *Ledger, file *fileWriter)
	adopt(l *Ledger, file *fileReader) error
}

func (k *kind[T]) names() (prefix, field string) { return k.prefix, k.field }

// kindOf returns the kind of the record under a key.
func kindOf(key string) anyKind {
	for _, k := range kinds {
		if prefix, _ := k.names(); prefix == key[:1] {
			return k
		}
	}
	panic("no kind of record has the key " + key)
}

func rewound(_ *rules.Game, _, back *rules.Time) []rules.Event {
	return []rules.Event{{Fact: rules.Rewound{To: *back}}}
}

// A turn or a prompt that comes back gets a new serial, so that its old buttons stay spent.
func turnRestored(g *rules.Game, undone, back *rules.Order) []rules.Event {
	switch {
	case back == nil && undone == nil:
		return nil
	case back == nil:
		return []rules.Event{{Fact: rules.TurnsEnded{}}}
	case undone != nil && back.SameTurn(undone):
		back.Serial = undone.Serial
		return nil
	}
	back.Serial = g.NewID(false)
	return []rules.Event{back.Opening()}
}

func reopened(g *rules.Game, _, back *rules.Prompt) []rules.Event {
	if back == nil {
		return nil
	}
	back.Revision = g.NewID(back.Audience.Secret)
	return []rules.Event{back.Asking()}
}
