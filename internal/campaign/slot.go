package campaign

import (
	"bytes"
)

// A slot is a record that has been loaded. Its value is nil if there is none.
type slot[T any] struct {
	kind   *kind[T]
	key    string
	value  *T
	loaded []byte
	filed  filing
}

// anySlot is a slot, whatever its type.
type anySlot interface {
	flush(*Ledger)
	check(*audit) error
}

// slot loads the record whose key ends so, once.
func (k *kind[T]) slot(l *Ledger, rest string) *slot[T] {
	key := k.prefix + rest
	if held, ok := l.slots[key]; ok {
		return held.(*slot[T])
	}
	s := &slot[T]{kind: k, key: key, loaded: l.get(key)}
	switch {
	case s.loaded != nil:
		decode(l.tx, s.loaded, &s.value)
	case k.initial != nil:
		s.value = new(k.initial())
	}
	if k.filed != nil {
		s.filed = k.filed(s.value)
	}
	l.slots[key], l.held = s, append(l.held, s)
	return s
}

// get returns a record to read or to change, or nil.
func (k *kind[T]) get(l *Ledger, rest string) *T {
	s := k.slot(l, rest)
	if k.watched {
		l.depend(s.key)
	}
	return s.value
}

func (k *kind[T]) put(l *Ledger, value *T) {
	s := k.slot(l, k.key(value))
	if listed, ok := l.lists[k.prefix]; ok && s.loaded == nil && s.value == nil {
		l.lists[k.prefix] = append(listed, s)
	}
	s.value = value
}

func (k *kind[T]) remove(l *Ledger, rest string) { k.slot(l, rest).value = nil }

// all returns every record of the kind, as this move has left them.
func (k *kind[T]) all(l *Ledger) (values []*T) {
	listed, ok := l.lists[k.prefix]
	if !ok {
		for rest := range l.tx.Scan(l.prefix+k.prefix, "") {
			k.slot(l, string(rest))
		}
		for _, held := range l.held {
			if s, ours := held.(*slot[T]); ours && (s.loaded != nil || s.value != nil) {
				listed = append(listed, s)
			}
		}
		l.lists[k.prefix] = listed
	}
	for _, held := range listed {
		if value := held.(*slot[T]).value; value != nil {
			values = append(values, value)
		}
	}
	return values
}

// flush writes the record if it has changed, and keeps what it was.
func (s *slot[T]) flush(l *Ledger) {
	var data []byte
	if s.value != nil {
		data = encode(l.tx, s.value)
	}
	if bytes.Equal(data, s.loaded) ||
		s.loaded == nil && s.kind.initial != nil && bytes.Equal(data, encode(l.tx, new(s.kind.initial()))) {
		return
	}
	if !s.kind.aside {
		l.undo.Replaced = append(l.undo.Replaced, image{Key: byteString(s.key), Was: s.loaded})
		l.growth += len(data) - len(s.loaded)
	}
	l.tx.Put(l.prefix+s.key, data)
	s.loaded = data
	if s.kind.filed != nil {
		s.filed = l.refile(s.filed, s.kind.filed(s.value))
	}
}

func (s *slot[T]) check(a *audit) error {
	if s.value == nil {
		return nil
	}
	return s.kind.check(a, s.value)
}
