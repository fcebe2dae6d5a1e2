package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

// An Alarm is a time at which a server wants attention. Its key is the caller's
// to choose, and need not name a record. It stays due until it is cleared or set
// again, so a kill before it is dealt with loses nothing.
type Alarm struct {
	Server Server
	Key    string
	At     time.Time
}

// SetAlarm sets or moves the server's alarm of that key.
func (tx *Tx) SetAlarm(key string, at time.Time) { tx.putAlarm(key, encodeTime(at)) }

// ClearAlarm removes an alarm, if it is set.
func (tx *Tx) ClearAlarm(key string) { tx.putAlarm(key, nil) }

func (tx *Tx) putAlarm(key string, at []byte) {
	if tx.alarms == nil {
		tx.alarms = map[string][]byte{}
	}
	tx.alarms[key] = at
}

// Alarm returns the time for which an alarm is set. Ask it before acting on one
// that Alarms returned, which another change may have cleared or moved since.
func (tx *Tx) Alarm(key string) (at time.Time, set bool) {
	encoded, written := tx.alarms[key]
	if !written {
		encoded = tx.storedAlarm(tx.server.key(nil, key))
	}
	if encoded == nil {
		return time.Time{}, false
	}
	return decodeTime(encoded), true
}

func (tx *Tx) storedAlarm(key []byte) []byte {
	if alarms := tx.bucket(alarmsBucket); alarms != nil {
		if sealed := alarms.Get(key); sealed != nil {
			return tx.unseal(key, sealed)
		}
	}
	return nil
}

// writeAlarms adds the alarms that have changed to c, with their places in the index.
func (tx *Tx) writeAlarms(c *change) {
	for name, at := range tx.alarms {
		key := tx.server.key(nil, name)
		was := tx.storedAlarm(key)
		if bytes.Equal(was, at) {
			continue
		}
		c.put(alarmsBucket, key, seal(key, at))
		if was != nil {
			c.put(dueBucket, dueKey(was, key), nil)
		}
		if at != nil {
			c.put(dueBucket, dueKey(at, key), []byte{1})
			c.setsAlarm = true
		}
	}
}

// Alarms returns up to limit of the alarms that are due by a time, earliest first
// and from all servers, and the time of the one after them, which is zero if
// there is none. It reads no others.
func (s *Store) Alarms(by time.Time, limit int) (due []Alarm, next time.Time, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		for entry := range scan(bucket(tx, dueBucket), nil, nil) {
			at, key := decodeTime(entry), entry[timeLength:]
			if beingDeleted(tx, serverOf(key)) {
				continue
			}
			if at.After(by) || len(due) >= limit {
				next = at
				break
			}
			due = append(due, Alarm{serverOf(key), string(key[serverLength:]), at})
		}
		return nil
	})
	return due, next, err
}

// AlarmSet signals, to one listener, that an alarm has been committed since it last received.
func (s *Store) AlarmSet() <-chan struct{} { return s.writer.alarmSet }

// A time is its Unix seconds and then its nanoseconds. With the sign bit flipped, the bytes sort as the times do.
const (
	timeLength = 12
	signBit    = 1 << 63
)

func encodeTime(t time.Time) []byte {
	seconds := binary.BigEndian.AppendUint64(make([]byte, 0, timeLength), uint64(t.Unix())^signBit)
	return binary.BigEndian.AppendUint32(seconds, uint32(t.Nanosecond()))
}

func decodeTime(data []byte) time.Time {
	return time.Unix(int64(binary.BigEndian.Uint64(data)^signBit), int64(binary.BigEndian.Uint32(data[8:]))).UTC()
}

func dueKey(at, key []byte) []byte { return slices.Concat(at[:timeLength], key) }

// verifyAlarms counts the alarms, and checks that the index holds just those.
func verifyAlarms(tx *bolt.Tx) (count int, err error) {
	errIndex := errors.New("the index of alarms is wrong")
	index, indexed := bucket(tx, dueBucket), 0
	for key, sealed := range scan(bucket(tx, alarmsBucket), nil, nil) {
		at, err := unseal(key, sealed)
		if err != nil {
			return 0, err
		}
		if index == nil || index.Get(dueKey(at, key)) == nil {
			return 0, errIndex
		}
		count++
	}
	for range scan(index, nil, nil) {
		indexed++
	}
	if indexed != count {
		return 0, errIndex
	}
	return count, nil
}
