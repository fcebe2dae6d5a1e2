package store

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// holdWriter keeps the writer from committing until release is called.
func holdWriter(t *testing.T, s *Store) (release func()) {
	tx, err := s.db.Begin(true)
	must(t, err)
	return func() { must(t, tx.Rollback()) }
}

func TestAFailureSpoilsOnlyItself(t *testing.T) {
	s, refusal := scratch(t), errors.New("no")
	must(t, s.Update(1, 0, set("a", "1")))
	for name, apply := range map[string]func(*Tx) error{
		"a refusal": func(tx *Tx) error { return errors.Join(set("a", "refused")(tx), refusal) },
		"a panic":   func(tx *Tx) error { panic(set("a", "panicked")(tx)) },
		"an outsized key": func(tx *Tx) error {
			return errors.Join(set("a", "2")(tx), set(strings.Repeat("k", 40_000), "v")(tx))
		},
	} {
		if err := s.Update(1, 0, apply); err == nil || errors.Is(err, ErrNotSaved) || get(t, s, 1, "a") != "1" {
			t.Errorf("%s ended with %v", name, err)
		}
	}
}

func TestWaitingChangesShareACommit(t *testing.T) {
	s := scratch(t)
	before, release := lastCommit(t, s), holdWriter(t, s)
	changes := make([]*change, 20)
	for i := range changes {
		key := Server(i).key(nil, "k")
		changes[i] = &change{done: make(chan error, 1)}
		changes[i].put(recordsBucket, key, seal(key, []byte("v")))
		s.writer.queue.add(changes[i])
	}
	release()
	for i, c := range changes {
		if must(t, <-c.done); get(t, s, Server(i), "k") != "v" {
			t.Errorf("change %d is missing", i)
		}
	}
	if commits := lastCommit(t, s) - before; commits > 2 { // the writer may have taken a group before the last arrived
		t.Errorf("they took %d commits", commits)
	}
}

func TestGroupsAreBoundedAndHeavyChangesTakeTurns(t *testing.T) {
	const heavy, half = 2 * batchWeight, batchWeight / 2
	q := newQueue()
	for _, weight := range slices.Concat([]int{heavy, heavy, heavy, half, half}, slices.Repeat([]int{1}, mostInGroup+1)) {
		q.add(&change{weight: weight})
	}
	q.close()
	var got [][2]int
	for group := q.next(); group != nil; group = q.next() {
		got = append(got, [2]int{len(group), group[0].weight})
	}
	if want := [][2]int{{1, heavy}, {2, half}, {1, heavy}, {mostInGroup, 1}, {1, heavy}, {1, 1}}; !slices.Equal(got, want) {
		t.Errorf("the groups' sizes and first weights were %v", got)
	}
}

func TestServersTakeTurnsHoweverLongOneTakes(t *testing.T) {
	s := scratch(t)
	var flood sync.WaitGroup
	running, finish := make(chan struct{}, 200), make(chan struct{})
	for range cap(running) {
		flood.Go(func() {
			do(t, s, 1, func(tx *Tx) {
				running <- struct{}{}
				<-finish
				tx.Put("count", append(bytes.Clone(tx.Get("count")), 'x'))
			})
		})
	}
	<-running
	must(t, s.Update(2, 0, set("k", "not held up")))
	close(finish)
	flood.Wait()
	if counted := len(get(t, s, 1, "count")); counted != cap(running) || len(s.locks.held) > 0 {
		t.Errorf("%d changes were counted, and %d locks are left", counted, len(s.locks.held))
	}
}

func TestWhatWritesNothingDoesNotWaitForTheDisk(t *testing.T) {
	s, refusal := scratch(t), errors.New("no")
	must(t, s.Update(1, 7, set("k", "v")))
	defer holdWriter(t, s)()
	do(t, s, 1, func(tx *Tx) { tx.ClearAlarm(string(tx.Get("k"))) })
	if err := s.Update(1, 8, func(tx *Tx) error { return errors.Join(set("k", "w")(tx), refusal) }); !errors.Is(err, refusal) {
		t.Errorf("a refusal ended with %v", err)
	}
	if err := s.Update(1, 7, set("k", "w")); !errors.Is(err, ErrDuplicate) {
		t.Errorf("a repeat ended with %v", err)
	}
}

func TestRepeatsThatRaceAreRunOnce(t *testing.T) {
	s := scratch(t)
	var repeats sync.WaitGroup
	var runs, refused atomic.Int32
	for range 20 {
		repeats.Go(func() {
			err := s.Update(1, 7, func(tx *Tx) error { return set("k", fmt.Sprint(runs.Add(1)))(tx) })
			if errors.Is(err, ErrDuplicate) {
				refused.Add(1)
			}
		})
	}
	repeats.Wait()
	if runs.Load() != 1 || refused.Load() != 19 {
		t.Errorf("%d were run, and %d refused", runs.Load(), refused.Load())
	}
}

// Undo puts back the very bytes that it has read, which lie in the file's map.
func TestAChangeOutlivesItsSnapshot(t *testing.T) {
	s, value := scratch(t), strings.Repeat("precious", 1000)
	must(t, s.Update(1, 0, set("old", value)))
	c, _, err := s.prepareChange(1, 0, func(tx *Tx) error {
		tx.Put("new", tx.Get("old"))
		return nil
	})
	must(t, err)
	for range 10 { // so that its pages are used again
		must(t, s.Update(1, 0, set("old", strings.Repeat("spoiled!", 1000))))
	}
	if must(t, s.writer.save(c)); get(t, s, 1, "new") != value {
		t.Error("the change was spoiled")
	}
}

func TestAClosedStoreSavesNothing(t *testing.T) {
	s, err := OpenScratch()
	must(t, errors.Join(err, s.Close()))
	if err := s.Update(1, 0, set("k", "v")); !errors.Is(err, ErrNotSaved) {
		t.Errorf("the change ended with %v", err)
	}
}

func TestServersAreApart(t *testing.T) {
	s := opened(t, newPath(t), Options{})
	for server := range Server(3) {
		must(t, s.Update(server+1, 0, set("k", fmt.Sprint(server+1))))
	}
	must(t, s.Update(2, 0, func(tx *Tx) error {
		tx.Clear("")
		return nil
	}))
	servers, err := s.Servers()
	must(t, err)
	if got := get(t, s, 1, "k") + get(t, s, 2, "k") + get(t, s, 3, "k"); got != "13" || !slices.Equal(servers, []Server{1, 3}) {
		t.Errorf("%q in %v", got, servers)
	}
}

func TestAReceiptCountsOnceUntilItIsOld(t *testing.T) {
	s, first := opened(t, newPath(t), Options{}), Receipt(1<<40)
	must(t, s.Update(1, first, set("k", "once")))
	if err := s.Update(1, first, set("k", "twice")); !errors.Is(err, ErrDuplicate) || get(t, s, 1, "k") != "once" {
		t.Errorf("the repeat ended with %v", err)
	}
	must(t, s.Update(1, first+2*receiptLife, set("k", "later")))
	must(t, s.db.View(func(tx *bolt.Tx) error {
		if kept := bucket(tx, receiptsBucket).Stats().KeyN; kept != 1 {
			t.Errorf("%d receipts are kept", kept)
		}
		return nil
	}))
}

func TestAFullDiskIsAnErrorAndLosesNothing(t *testing.T) {
	s, value, saved := opened(t, newPath(t), Options{MaxSize: 1 << 20}), strings.Repeat("x", 10_000), 0
	var err error
	for ; err == nil && saved < 200; saved++ {
		err = s.Update(1, 0, set(fmt.Sprint(saved), value))
	}
	if saved--; !errors.Is(err, ErrNotSaved) || saved < 50 || get(t, s, 1, fmt.Sprint(saved)) != "" {
		t.Fatalf("after %d changes: %v", saved, err)
	}
	for i := range saved {
		if get(t, s, 1, fmt.Sprint(i)) != value {
			t.Fatalf("change %d is lost", i)
		}
	}
	must(t, s.Update(1, 0, func(tx *Tx) error { // making room works without a restart
		tx.Clear("")
		return nil
	}))
	must(t, s.Update(1, 0, set("k", value)))
}

// A backup is a long read. If growth waited for it, this would never return.
func TestTheFileGrowsDuringABackup(t *testing.T) {
	for _, options := range []Options{{}, {MaxSize: 64 << 20}} {
		s := opened(t, newPath(t), options)
		must(t, s.View(1, func(*Tx) error { return s.Update(1, 0, set("k", strings.Repeat("x", 4<<20))) }))
		if len(get(t, s, 1, "k")) != 4<<20 {
			t.Error("the change is missing")
		}
	}
}
