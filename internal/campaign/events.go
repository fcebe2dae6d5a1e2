package campaign

import (
	"reflect"

	"github.com/fxamacker/cbor/v2"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/referee"
)

// A filedEvent is an event with its kind: by name in a file, and by code in a record.
type filedEvent[Kind, Fact any] struct {
	Kind Kind `json:"kind" cbor:"0,keyasint"`
	rules.Event
	Fact Fact `json:"fact" cbor:"1,keyasint"`
}

// A code is a kind's place in its rule set's list, after so many for each set before it.
type code uint16

const codesPerSet = 100

type catalogue struct {
	codes  map[reflect.Type]code
	byCode map[code]reflect.Type
	byName map[string]reflect.Type
}

var facts = func() catalogue {
	c := catalogue{map[reflect.Type]code{}, map[code]reflect.Type{}, map[string]reflect.Type{}}
	for set, list := range referee.Facts {
		for i, fact := range list {
			t, code := reflect.TypeOf(fact), code(set*codesPerSet+i)
			if c.byName[t.Name()] != nil || i >= codesPerSet {
				panic("the kind of event " + t.Name() + " has no name or code of its own")
			}
			c.codes[t], c.byCode[code], c.byName[t.Name()] = code, t, t
		}
	}
	return c
}()

func kindCode(fact rules.Fact) code {
	code, listed := facts.codes[reflect.TypeOf(fact)]
	if !listed {
		panic("the kind of event " + kindName(fact) + " is in no list")
	}
	return code
}

func kindName(fact rules.Fact) string { return reflect.TypeOf(fact).Name() }

func fileEvents[Kind any](events []rules.Event, kind func(rules.Fact) Kind) []filedEvent[Kind, rules.Fact] {
	filed := make([]filedEvent[Kind, rules.Fact], len(events))
	for i, e := range events {
		filed[i] = filedEvent[Kind, rules.Fact]{kind(e.Fact), e, e.Fact}
	}
	return filed
}

// readEvents undoes fileEvents, for facts that are still in their encoding.
func readEvents[Kind comparable, Raw ~[]byte](filed []filedEvent[Kind, Raw], types map[Kind]reflect.Type,
	unmarshal func([]byte, any) error) ([]rules.Event, error) {
	events := make([]rules.Event, len(filed))
	for i, f := range filed {
		if types[f.Kind] == nil {
			return nil, refuse.Because("there is no kind of event called “%v”.", f.Kind)
		}
		fact := reflect.New(types[f.Kind])
		if err := unmarshal(f.Fact, fact.Interface()); err != nil {
			return nil, err
		}
		events[i] = f.Event
		events[i].Fact = fact.Elem().Interface().(rules.Fact)
	}
	return events, nil
}

// An entry's record is its head, its events and, while it can be undone, its undo.
func (l *Ledger) encodeEntry(e *Entry) []byte {
	return append(encode(l.tx, &e.Head), encode(l.tx, new(fileEvents(e.Events, kindCode)))...)
}

// A stored entry is one whose head alone has been read.
type stored struct {
	Head
	record, rest []byte
}

func (l *Ledger) readHead(key, record []byte) stored {
	s := stored{record: record}
	s.rest, s.Number = decode(l.tx, record, &s.Head), numberAt(key)
	return s
}

func (l *Ledger) readEntry(s stored) *Entry {
	var filed []filedEvent[code, cbor.RawMessage]
	decode(l.tx, s.rest, &filed)
	events, err := readEvents(filed, facts.byCode, decoder.Unmarshal)
	l.tx.Fail(err)
	return &Entry{s.Head, events}
}

// split parts a record into its entry and its undo, which is empty if it has none.
func (l *Ledger) split(s stored) (entry, undo []byte) {
	undo = decode(l.tx, s.rest, new(skipped))
	return s.record[:len(s.record)-len(undo)], undo
}

type skipped struct{}

func (*skipped) UnmarshalCBOR([]byte) error { return nil }
