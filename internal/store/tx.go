package store

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"iter"

	bolt "go.etcd.io/bbolt"
)

const (
	serverLength = 8
	lastByte     = 0xff // no key begins with it, so it sorts after a server's records
)

// A Tx is one server's records during one command. Writes wait in an overlay
// until the command succeeds, because bbolt has no savepoints.
//
// The bytes that a Tx returns are read-only, and good only until it ends.
type Tx struct {
	cursor  *bolt.Cursor // for Get
	server  Server
	overlay map[string][]byte // nil for a deletion
	scratch []byte
	err     error
}

func newTx(records *bolt.Bucket, server Server) *Tx {
	return &Tx{cursor: records.Cursor(), server: server, scratch: make([]byte, 0, 64)}
}

func (s Server) key(buffer []byte, key string) []byte {
	return append(binary.BigEndian.AppendUint64(buffer[:0], uint64(s)), key...)
}

func serverOf(key []byte) Server { return Server(binary.BigEndian.Uint64(key)) }

// Fail makes the command end with err, whatever it returns, and save nothing.
func (tx *Tx) Fail(err error) { tx.err = cmp.Or(tx.err, err) }

// Get returns a record, or nil.
func (tx *Tx) Get(key string) []byte {
	if value, written := tx.overlay[key]; written {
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
		cursor, start := tx.cursor.Bucket().Cursor(), tx.server.key(nil, prefix)
		for key, sealed := cursor.Seek(append(start, from...)); bytes.HasPrefix(key, start); key, sealed = cursor.Next() {
			if !yield(key[len(start):], tx.unseal(key, sealed)) {
				return
			}
		}
	}
}

// ScanBack is Scan in reverse, from the last record before prefix+before.
func (tx *Tx) ScanBack(prefix, before string) iter.Seq2[[]byte, []byte] {
	return func(yield func([]byte, []byte) bool) {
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

// Clear deletes the records whose keys begin with prefix.
func (tx *Tx) Clear(prefix string) {
	for key := range tx.Scan(prefix, "") {
		tx.Put(prefix+string(key), nil)
	}
}

// bbolt checks its pages' structure but not their contents, so each record
// ends with a checksum of its key and value.
var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(key, value []byte) uint32 {
	return crc32.Update(crc32.Checksum(key, castagnoli), castagnoli, value)
}

func seal(key, value []byte) []byte {
	sealed := append(make([]byte, 0, len(value)+crc32.Size), value...)
	return binary.BigEndian.AppendUint32(sealed, checksum(key, value))
}

func unseal(key, sealed []byte) ([]byte, error) {
	end := len(sealed) - crc32.Size
	if end < 0 || len(key) < serverLength || binary.BigEndian.Uint32(sealed[end:]) != checksum(key, sealed[:end]) {
		return nil, fmt.Errorf("record %.40x fails its checksum", key)
	}
	return sealed[:end:end], nil
}

func (tx *Tx) unseal(key, sealed []byte) []byte {
	value, err := unseal(key, sealed)
	tx.Fail(err)
	return value
}
