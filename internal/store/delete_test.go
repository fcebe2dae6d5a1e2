package store

import "testing"

// severalBatches is a number of records that cannot be deleted in one.
const severalBatches = 3 * batchWeight / keyWeight

func TestAServerIsDeletedInBatches(t *testing.T) {
	path := newPath(t)
	s, err := Open(path, Options{})
	must(t, err)
	for server := range Server(3) {
		fill(t, s, server, 2)
		do(t, s, server, func(tx *Tx) { tx.SetAlarm("a", noon) })
	}
	fill(t, s, 1, severalBatches)
	before := lastCommit(t, s)
	do(t, s, 1, (*Tx).DeleteServer)
	commits := lastCommit(t, s) - before
	must(t, s.Close())
	if got := checked(t, path); got != (Summary{Format: Format, Servers: 2, Records: 4, Alarms: 2}) || commits < 4 {
		t.Errorf("%d commits left %+v", commits, got)
	}
}

// halfDeleted returns a store as a kill or a full disk would leave it, with server 1 marked and no more.
func halfDeleted(t *testing.T, path string) *Store {
	s, err := Open(path, Options{})
	must(t, err)
	fill(t, s, 1, 10)
	do(t, s, 1, func(tx *Tx) { tx.SetAlarm("a", noon) })
	c, _, err := s.prepareChange(1, 0, func(tx *Tx) error {
		tx.DeleteServer()
		return nil
	})
	must(t, err)
	must(t, s.writer.save(c))
	return s
}

func TestAHalfDeletedServerIsWhollyGone(t *testing.T) {
	path := newPath(t)
	s := halfDeleted(t, path)
	must(t, s.View(1, func(tx *Tx) error {
		_, set := tx.Alarm("a")
		for range tx.Scan("", "") {
			set = true
		}
		for range tx.ScanBack("r", "z") {
			set = true
		}
		if set || tx.Get("r000001") != nil {
			t.Error("some of it can be read")
		}
		return nil
	}))
	if servers, err := s.Servers(); servers != nil || err != nil || due(t, s, noon, 10) != "" {
		t.Errorf("%v are listed, with %v, or its alarm is", servers, err)
	}
	must(t, s.Update(1, 0, set("k", "a fresh start")))
	must(t, s.Close())
	if got := checked(t, path); got.Records != 1 || got.Alarms != 0 {
		t.Errorf("the file holds %+v", got)
	}
}

func TestOpenFinishesADeletion(t *testing.T) {
	path := newPath(t)
	must(t, halfDeleted(t, path).Close())
	must(t, opened(t, path, Options{}).Close())
	if got := checked(t, path); got != (Summary{Format: Format}) {
		t.Errorf("the file holds %+v", got)
	}
}
