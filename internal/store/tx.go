package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"iter"
	"maps"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"
)

const serverLength = 8

// A Tx is one server's records during one command. It reads a snapshot, and its
// writes wait in an overlay until the command succeeds.
//
// The bytes that a Tx returns are read-only, and good only until it ends.
type Tx struct {
	snapshot *bolt.Tx
	cursor   *bolt.Cursor // of the records, for Get
	server   Server
	gone     bool              // the server is being deleted, and so holds nothing
	overlay  map[string][]byte // nil for a deletion
	alarms   map[string][]byte // likewise
	scratch  []byte
	err      error
}

func newTx(snapshot *bolt.Tx, server Server) *Tx {
	return &Tx{
		snapshot: snapshot, cursor: bucket(snapshot, recordsBucket).Cursor(),
		server: server, gone: beingDeleted(snapshot, server), scratch: make([]byte, 0, 64),
	}
}

func (s Server) key(buffer []byte, key string) []byte {
	buffer = slices.Grow(buffer[:0], serverLength+len(key))
	return append(binary.BigEndian.AppendUint64(buffer, uint64(s)), key...)
}

func serverOf(key []byte) Server { return Server(binary.BigEndian.Uint64(key)) }

// bucket returns nil if the server can have nothing there.
func (tx *Tx) bucket(name string) *bolt.Bucket {
	switch {
	case tx.gone:
		return nil
	case name == recordsBucket:
		return tx.cursor.Bucket()
	}
	return bucket(tx.snapshot, name)
}

// Fail makes the command end with err, whatever it returns, and save nothing.
func (tx *Tx) Fail(err error) { tx.err = cmp.Or(tx.err, err) }

// Get returns a record, or nil.
func (tx *Tx) Get(key string) []byte {
	if value, written := tx.overlay[key]; written || tx.gone {
		return value
	}
	tx.scratch = tx.server.key(tx.scratch, key)
	if found, sealed := tx.cursor.Seek(tx.scratch); bytes.Equal(found, tx.scratch) {
		return tx.unseal(found, sealed)
	}
	return nil
}

// Put sets a record, or deletes it if value is nil. The Tx keeps value.
func (tx *Tx) Put(key string, value []byte) {
	if tx.overlay == nil {
		tx.overlay = map[string][]byte{}
	}
	tx.overlay[key] = value
}

// Scan yields the records whose keys begin with prefix, in order, from the
// first at or after prefix+from. It gives the keys without the prefix, and
// does not see this Tx's own writes.
func (tx *Tx) Scan(prefix, from string) iter.Seq2[[]byte, []byte] {
	return func(yield func([]byte, []byte) bool) {
		start := tx.server.key(nil, prefix)
		for key, sealed := range scan(tx.bucket(recordsBucket), start, []byte(from)) {
			if !yield(key[len(start):], tx.unseal(key, sealed)) {
				return
			}
		}
	}
}

// scan yields the whole keys that begin with prefix, from prefix+from. A nil bucket is empty.
func scan(b *bolt.Bucket, prefix, from []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func([]byte, []byte) bool) {
		if b == nil {
			return
		}
		cursor := b.Cursor()
		key, value := cursor.Seek(append(slices.Clip(prefix), from...))
		for key != nil && bytes.HasPrefix(key, prefix) && yield(key, value) {
			key, value = cursor.Next()
		}
	}
}

// ScanBack is Scan in reverse, from the last record before prefix+before.
func (tx *Tx) ScanBack(prefix, before string) iter.Seq2[[]byte, []byte] {
	return func(yield func([]byte, []byte) bool) {
		if tx.gone {
			return
		}
		cursor, start := tx.cursor.Bucket().Cursor(), tx.server.key(nil, prefix)
		step := cursor.Prev
		if key, _ := cursor.Seek(append(start, before...)); key == nil {
			step = cursor.Last
		}
		for key, sealed := step(); bytes.HasPrefix(key, start); key, sealed = cursor.Prev() {
			if !yield(key[len(start):], tx.unseal(key, sealed)) {
				return
			}
		}
	}
}

// Clear deletes the records and alarms whose keys begin with prefix, including
// those that this Tx has written so far. For a whole server, use DeleteServer.
func (tx *Tx) Clear(prefix string) {
	under := func(key string, _ []byte) bool { return strings.HasPrefix(key, prefix) }
	maps.DeleteFunc(tx.overlay, under)
	maps.DeleteFunc(tx.alarms, under)
	start := tx.server.key(nil, prefix)
	for key := range scan(tx.bucket(recordsBucket), start, nil) {
		tx.Put(string(key[serverLength:]), nil)
	}
	for key := range scan(tx.bucket(alarmsBucket), start, nil) {
		tx.ClearAlarm(string(key[serverLength:]))
	}
}

func (tx *Tx) unseal(key, sealed []byte) []byte {
	value, err := unseal(key, sealed)
	tx.Fail(err)
	return value
}
