package campaign

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
)

// A Number is an entry's place in the log. Entries that the table can see count
// 1, 2, 3; secret ones are asides, 2.1 and 2.2, so that they leave no gap.
type Number struct {
	_      struct{} `cbor:",toarray"`
	Public uint32   `json:"n,omitzero"`
	Aside  uint32   `json:"aside,omitzero"`
}

func (n Number) String() string {
	s := strconv.FormatUint(uint64(n.Public), 10)
	if n.Aside > 0 {
		s += "." + strconv.FormatUint(uint64(n.Aside), 10)
	}
	return s
}

// ParseNumber reads "12", "#12" or "12.1".
func ParseNumber(typed string) (Number, error) {
	public, aside, _ := strings.Cut(strings.TrimPrefix(typed, "#"), ".")
	p, err1 := strconv.ParseUint(public, 10, 32)
	a, err2 := strconv.ParseUint(cmp.Or(aside, "0"), 10, 32)
	if err1 != nil || err2 != nil || p+a == 0 {
		return Number{}, refuse.Because("“%s” is not an entry's number, such as 12 or 12.1. /log shows them.", typed)
	}
	return Number{Public: uint32(p), Aside: uint32(a)}, nil
}

// key sorts as the numbers do.
func (n Number) key() string { return idKey(idKey("", n.Public), n.Aside) }

func numberAt(key []byte) Number {
	return Number{Public: idAtEnd[uint32](key[:4]), Aside: idAtEnd[uint32](key)}
}

// An Entry is one move in the log.
type Entry struct {
	Head
	Events []rules.Event
}

// A Head is all of an entry that a search of the log needs.
type Head struct {
	Number Number     `json:"number" cbor:"-"`
	User   rules.User `json:"user,omitzero" cbor:"1,keyasint,omitzero"` // empty for the bot, or one since erased
	ByGM   bool       `json:"by_gm,omitzero" cbor:"2,keyasint,omitzero"`
	For    rules.ID   `json:"for,omitzero" cbor:"3,keyasint,omitzero"` // the player's character for whom a GM acted
	At     rules.Time `json:"at" cbor:"4,keyasint"`
	When   int64      `json:"when,omitzero" cbor:"5,keyasint,omitzero"` // real time, in Unix milliseconds; 0 if not known
	Undone bool       `json:"undone,omitzero" cbor:"6,keyasint,omitzero"`
	Cast   []Card     `json:"cast,omitempty" cbor:"7,keyasint,omitempty"` // as they then were
}

// Secret reports whether the table can see nothing of it.
func (e *Entry) Secret() bool {
	return !slices.ContainsFunc(e.Events, func(event rules.Event) bool { return !event.Audience.Secret })
}

// Card returns one of the cast, or the zero Card.
func (e *Head) Card(id rules.ID) Card {
	if i := slices.IndexFunc(e.Cast, func(c Card) bool { return c.ID == id }); i >= 0 {
		return e.Cast[i]
	}
	return Card{}
}

// Viewer returns a user as they stood toward this entry.
func (e *Head) Viewer(user rules.User, gm bool) rules.Viewer {
	viewer := rules.Viewer{GM: gm}
	for _, card := range e.Cast {
		if card.Owner == user {
			viewer.Plays = append(viewer.Plays, card.ID)
		}
	}
	return viewer
}

// SeenBy returns the entry as a viewer may know it, or nil if they may know nothing.
func (e *Entry) SeenBy(viewer rules.Viewer) *Entry {
	seen := *e
	seen.Events, seen.Cast = make([]rules.Event, 0, len(e.Events)), nil
	for _, event := range e.Events {
		if event, ok := viewer.Event(event); ok {
			seen.Events = append(seen.Events, event)
		}
	}
	if len(seen.Events) == 0 {
		return nil
	}
	if !viewer.GM && slices.ContainsFunc(seen.Events, rules.Is[spirit.Haunted]) {
		seen.User, seen.ByGM, seen.For = "", false, 0 // the voice's player would give its owner away
	}
	named := map[rules.ID]bool{seen.For: true}
	for _, event := range seen.Events {
		named[event.Actor], named[event.Target] = true, true
	}
	for _, card := range e.Cast {
		if named[card.ID] {
			seen.Cast = append(seen.Cast, card)
		}
	}
	if !viewer.GM && seen.Number.Aside > 0 {
		seen.Number = Number{} // it would count other people's secrets
	}
	return &seen
}

// MostEvents is how many one entry keeps.
const MostEvents = 3000

// abridge keeps the first events, and any later ones that the game goes on from.
func abridge(events []rules.Event) []rules.Event {
	if len(events) <= MostEvents {
		return events
	}
	kept, dropped := slices.Clone(events[:MostEvents]), 0
	for _, e := range events[MostEvents:] {
		if rules.Is[rules.Asked](e) || rules.Is[rules.SideBegan](e) {
			kept = append(kept, e)
		} else if !e.Audience.Secret {
			dropped++
		}
	}
	return append(kept, rules.Event{Audience: rules.Audience{Secret: dropped == 0}, Fact: rules.Abridged{Events: dropped}})
}

// NewEntry returns an unnumbered entry of events, with their cast.
func (l *Ledger) NewEntry(by Head, events []rules.Event) *Entry {
	e := &Entry{Head: by, Events: abridge(events)}
	e.At, e.When = *clock.slot(l, "").value, l.now.UnixMilli()
	named := map[rules.ID]bool{0: true}
	name := func(ids ...rules.ID) {
		for _, id := range ids {
			if !named[id] {
				named[id] = true
				if card := l.card(id); card.ID != 0 {
					e.Cast = append(e.Cast, card)
				}
			}
		}
	}
	name(e.For)
	for _, event := range e.Events {
		name(event.Actor, event.Target)
		name(event.Figures.To...)
		name(event.Audience.To...)
		name(event.Note.Audience.To...)
	}
	// The order in which they were named could tell of a secret event.
	slices.SortFunc(e.Cast, func(a, b Card) int { return cmp.Compare(a.ID, b.ID) })
	return e
}
