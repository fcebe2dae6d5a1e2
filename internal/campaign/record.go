// Package campaign lays a server's games out as records: campaigns and their
// channels, sheets and their indexes, the log, and what undo needs.
// docs/formats.md has the table of keys.
package campaign

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math"

	"github.com/fxamacker/cbor/v2"
)

// The keys of a server.
const (
	homeKey     = "H"
	channelKeys = "C" // + channel
	listingKeys = "L" // + campaign
	mutedKeys   = "M" // + user
	rollKeys    = "R" // + user
	contentKeys = "c" // + campaign + one of those below
)

// The keys of a campaign. Those that nearly every move writes come straight
// after the log's newest entry, so that in a small game they share its page.
const (
	logKeys     = "a" // + number
	tallyKey    = "b"
	clockKey    = "c"
	sheetKeys   = "d" // + id
	seatKeys    = "e" // + user
	orderKeys   = "f" // + id
	promptKeys  = "g" // + id
	busyKeys    = "h" // + id
	ownerKeys   = "i" // + user + 0 + id
	nameKeys    = "j" // + folded name
	hiddenKeys  = "k" // + folded name
	settingsKey = "l"
	powerKeys   = "m" // + folded name
	rowKeys     = "n" // + sum
	monsterKeys = "o" // + folded name
	scheduleKey = "p"
	outboxKey   = "q"
	stagedKey   = "z"
)

func idKey[N ~uint32](prefix string, id N) string {
	return string(binary.BigEndian.AppendUint32(append(make([]byte, 0, 32), prefix...), uint32(id)))
}

// idAtEnd undoes idKey.
func idAtEnd[N ~uint32](key []byte) N { return N(binary.BigEndian.Uint32(key[len(key)-4:])) }

// records is a server's transaction, or the memory in which a campaign from a file is put together.
type records interface {
	Get(key string) []byte
	Put(key string, value []byte)
	Scan(prefix, from string) iter.Seq2[[]byte, []byte]
	ScanBack(prefix, before string) iter.Seq2[[]byte, []byte]
	Fail(error)
}

// Records are CBOR. Those that every move writes have numbers for field names.
func encode[T any](tx records, value *T) []byte {
	data, err := cbor.Marshal(value)
	tx.Fail(err)
	return data
}

// Whatever was stored must be readable, however long the move.
var decoder, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32}.DecMode() // these options are valid

// decode fills into from the first item in data, and returns what follows it.
// With no data it leaves into as it is.
func decode[T any](tx records, data []byte, into *T) (rest []byte) {
	if data == nil {
		return nil
	}
	rest, err := decoder.UnmarshalFirst(data, into)
	if err != nil {
		tx.Fail(fmt.Errorf("reading a %T: %w", into, err))
	}
	return rest
}

func get[T any](tx records, key string) (value T, found bool) {
	data := tx.Get(key)
	decode(tx, data, &value)
	return value, data != nil
}

func put[T any](tx records, key string, value T) { tx.Put(key, encode(tx, &value)) }

func all[T any](tx records, prefix string) (values []T) {
	for _, data := range tx.Scan(prefix, "") {
		var value T
		decode(tx, data, &value)
		values = append(values, value)
	}
	return values
}

func count(tx records, prefix string) (n int) {
	for range tx.Scan(prefix, "") {
		n++
	}
	return n
}
