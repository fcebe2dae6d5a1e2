package store

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

// due writes the alarms as server, key and hours after noon, and then the next one's hours.
func due(t *testing.T, s *Store, by time.Time, limit int) string {
	alarms, next, err := s.Alarms(by, limit)
	must(t, err)
	var words []string
	for _, a := range alarms {
		words = append(words, fmt.Sprintf("%d%s@%v", a.Server, a.Key, a.At.Sub(noon).Hours()))
	}
	if !next.IsZero() {
		words = append(words, fmt.Sprint("next@", next.Sub(noon).Hours()))
	}
	return strings.Join(words, " ")
}

func hour(n int) time.Time { return noon.Add(time.Duration(n) * time.Hour) }

func TestAlarmsComeDueInOrderAcrossServers(t *testing.T) {
	s := scratch(t)
	want := func(by, limit int, want string) {
		t.Helper()
		if got := due(t, s, hour(by), limit); got != want {
			t.Errorf("by hour %d: %q, not %q", by, got, want)
		}
	}
	want(9, 9, "")
	do(t, s, 1, func(tx *Tx) {
		tx.SetAlarm("a", hour(3))
		tx.SetAlarm("bx", hour(1))
	})
	do(t, s, 2, func(tx *Tx) { tx.SetAlarm("bx", hour(2)) })
	want(0, 9, "next@1")
	want(2, 9, "1bx@1 2bx@2 next@3")
	want(9, 1, "1bx@1 next@2")

	do(t, s, 1, func(tx *Tx) { tx.SetAlarm("bx", hour(4)) })
	want(9, 9, "2bx@2 1a@3 1bx@4")
	do(t, s, 1, func(tx *Tx) {
		tx.SetAlarm("by", hour(5))
		tx.Clear("b")
		tx.SetAlarm("bz", hour(-1_000_000)) // before 1970
	})
	want(9, 9, "1bz@-1e+06 2bx@2 1a@3")
	do(t, s, 1, func(tx *Tx) {
		tx.ClearAlarm("a")
		tx.ClearAlarm("bz")
	})
	want(9, 9, "2bx@2")
}

func TestAnAlarmIsPartOfItsChange(t *testing.T) {
	s, at := scratch(t), noon.Add(time.Nanosecond)
	err := s.Update(1, 0, func(tx *Tx) error {
		tx.SetAlarm("a", at)
		return errors.New("no")
	})
	if err == nil || due(t, s, at, 1) != "" || len(s.AlarmSet()) > 0 {
		t.Error("a refused change set an alarm")
	}
	do(t, s, 1, func(tx *Tx) { tx.SetAlarm("a", at) })
	<-s.AlarmSet()
	do(t, s, 1, func(tx *Tx) {
		stored, was := tx.Alarm("a")
		tx.ClearAlarm("a")
		if _, is := tx.Alarm("a"); !stored.Equal(at) || !was || is {
			t.Errorf("it was set (%v) for %v, and is set (%v) once cleared", was, stored, is)
		}
	})
	if len(s.AlarmSet()) > 0 {
		t.Error("clearing an alarm gave the signal")
	}
}

func TestAlarmsAreBackedUpRestoredAndChecked(t *testing.T) {
	s, backup, restored := scratch(t), newPath(t), newPath(t)
	do(t, s, 1, func(tx *Tx) { tx.SetAlarm("a", hour(1)) })
	must(t, s.Backup(t.Context(), backup, nil))
	must(t, Restore(backup, restored, restored+".kept", nil))
	if got := due(t, opened(t, restored, Options{}), hour(1), 9); got != "1a@1" {
		t.Errorf("restored, it has %q", got)
	}
	tamper(t, backup, func(tx *bolt.Tx) error {
		key, index := Server(1).key(nil, "a"), bucket(tx, dueBucket)
		return errors.Join(index.Delete(dueKey(encodeTime(hour(1)), key)), index.Put(dueKey(encodeTime(hour(2)), key), []byte{1}))
	})
	refusedUntouched(t, backup, ErrDamaged, "index of alarms")
}
