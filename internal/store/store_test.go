package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// opened returns a store, whose file must be sound when the test ends.
func opened(t *testing.T, path string, options Options) *Store {
	s, err := Open(path, options)
	must(t, err)
	t.Cleanup(func() {
		must(t, s.Close())
		_, err := Check(path, nil)
		must(t, err)
	})
	return s
}

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "psibot.db") }

func set(key, value string) func(*Tx) error {
	return func(tx *Tx) error {
		tx.Put(key, []byte(value))
		return nil
	}
}

func get(t *testing.T, s *Store, server Server, key string) (value string) {
	must(t, s.View(server, func(tx *Tx) error {
		value = string(tx.Get(key))
		return nil
	}))
	return value
}

// closedFile returns a file in which server 1 has "k" set to value, among enough else to fill some pages.
func closedFile(t *testing.T, value string) string {
	path := newPath(t)
	s, err := Open(path, Options{})
	must(t, err)
	must(t, s.Update(1, 0, func(tx *Tx) error {
		for i := range 500 {
			tx.Put(fmt.Sprint("filler", i), bytes.Repeat([]byte("x"), 100))
		}
		return set("k", value)(tx)
	}))
	must(t, s.Close())
	return path
}

func contents(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// queueUp holds the writer until all the changes are waiting, in order, and returns how each ended.
func queueUp(s *Store, changes ...*change) []error {
	var held sync.WaitGroup
	reached, gate := make(chan struct{}), make(chan struct{})
	held.Go(func() {
		_ = s.Update(99, 0, func(*Tx) error {
			close(reached)
			<-gate
			return nil
		})
	})
	<-reached
	for _, c := range changes {
		c.done = make(chan struct{})
		s.queue.add(c)
	}
	close(gate)
	held.Wait()
	errs := make([]error, len(changes))
	for i, c := range changes {
		<-c.done
		errs[i] = c.err
	}
	return errs
}

func lastCommit(t *testing.T, s *Store) (id int) {
	must(t, s.db.View(func(tx *bolt.Tx) error {
		id = tx.ID()
		return nil
	}))
	return id
}

func TestAGroupIsOneCommitAndAFailureSpoilsOnlyItself(t *testing.T) {
	s, refusal := opened(t, newPath(t), Options{}), errors.New("no")
	before := lastCommit(t, s)
	errs := queueUp(s,
		&change{server: 1, apply: set("a", "1")},
		&change{server: 1, apply: func(tx *Tx) error { return errors.Join(set("a", "refused")(tx), refusal) }},
		&change{server: 1, apply: func(tx *Tx) error { panic(set("a", "panicked")(tx)) }},
		&change{server: 1, apply: func(tx *Tx) error { return set("b", string(tx.Get("a"))+"2")(tx) }})
	if errs[0] != nil || !errors.Is(errs[1], refusal) || errs[2] == nil || errs[3] != nil {
		t.Errorf("%v", errs)
	}
	if a, b, commits := get(t, s, 1, "a"), get(t, s, 1, "b"), lastCommit(t, s)-before; a != "1" || b != "12" || commits != 1 {
		t.Errorf("a=%s and b=%s, in %d commits", a, b, commits)
	}
}

func TestServersTakeTurns(t *testing.T) {
	var order []Server
	var changes []*change
	for _, server := range append(slices.Repeat([]Server{1}, 200), 2, 3) {
		changes = append(changes, &change{server: server, apply: func(*Tx) error {
			order = append(order, server)
			return nil
		}})
	}
	queueUp(opened(t, newPath(t), Options{}), changes...)
	if !slices.Equal(order[:4], []Server{1, 2, 3, 1}) {
		t.Errorf("the order began %v", order[:4])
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
		if kept := tx.Bucket(receiptsBucket).Stats().KeyN; kept != 1 {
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

func refusedUntouched(t *testing.T, path string, want error, advice string) {
	t.Helper()
	before := contents(t, path)
	if _, err := Open(path, Options{}); !errors.Is(err, want) || !strings.Contains(err.Error(), advice) {
		t.Errorf("opening it gave: %v", err)
	}
	if !bytes.Equal(before, contents(t, path)) {
		t.Error("the file was changed")
	}
}

func TestADamagedFileIsRefusedAndLeftAlone(t *testing.T) {
	page := os.Getpagesize()
	for name, damage := range map[string]func([]byte) []byte{
		"one altered byte": func(data []byte) []byte { return bytes.ReplaceAll(data, []byte("precious"), []byte("precarious")[:8]) },
		"cut short":        func(data []byte) []byte { return data[:5*page] },
		"zeroed pages":     func(data []byte) []byte { return slices.Concat(data[:2*page], make([]byte, len(data)-2*page)) },
		"scrambled pages": func(data []byte) []byte {
			return slices.Concat(data[:2*page], bytes.Repeat([]byte{0xa5}, len(data)-2*page))
		},
		"not a database": func([]byte) []byte { return []byte("token = 'x'\n") },
	} {
		t.Run(name, func(t *testing.T) {
			path := closedFile(t, "precious")
			must(t, os.WriteFile(path, damage(contents(t, path)), 0o600))
			refusedUntouched(t, path, ErrDamaged, "bot restore")
		})
	}
}

func TestANewerFileIsRefusedAndLeftAlone(t *testing.T) {
	path := closedFile(t, "v")
	db, err := open(path, bolt.Options{})
	must(t, err)
	must(t, db.Update(func(tx *bolt.Tx) error { return tx.Bucket(metaBucket).Put(formatKey, fmt.Append(nil, Format+1)) }))
	must(t, db.Close())
	refusedUntouched(t, path, ErrTooNew, "upgrade")
}

func TestAFileServesOnlyItsOwnShards(t *testing.T) {
	s := opened(t, newPath(t), Options{})
	must(t, s.ClaimShards("0 of 2", false))
	if err := s.ClaimShards("1 of 2", false); err == nil || !strings.Contains(err.Error(), "--adopt-shards") {
		t.Errorf("other shards: %v", err)
	}
	must(t, s.ClaimShards("1 of 2", true))
	must(t, s.ClaimShards("1 of 2", false))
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

func TestBackupsAreTakenWhenDueAndRotated(t *testing.T) {
	s, start := opened(t, newPath(t), Options{}), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	rotation := Rotation{Folder: filepath.Join(t.TempDir(), "backups"), Every: 24 * time.Hour, Keep: 3}
	for hour := 0; hour <= 4*24; hour += 12 {
		must(t, s.Update(1, 0, set("k", fmt.Sprint("hour ", hour))))
		path, err := s.BackUpIfDue(t.Context(), rotation, start.Add(time.Duration(hour)*time.Hour))
		if must(t, err); (path != "") != (hour%24 == 0) {
			t.Errorf("at hour %d it wrote %q", hour, path)
		}
	}
	files, _ := filepath.Glob(rotation.Folder + "/*")
	if len(files) != 3 {
		t.Fatalf("it kept %v", files)
	}
	if got := get(t, opened(t, files[0], Options{}), 1, "k"); got != "hour 48" {
		t.Errorf("the oldest is of %s", got)
	}
	for _, path := range append(files, rotation.Folder, s.db.Path()) {
		if info, _ := os.Stat(path); info.Mode().Perm()&0o077 != 0 && filepath.Separator == '/' {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
}

func TestRestoreKeepsWhatItReplacesAndRefusesABadBackup(t *testing.T) {
	path, backup := closedFile(t, "current"), closedFile(t, "backed up")
	current := contents(t, path)
	bad := filepath.Join(t.TempDir(), "bad.db")
	must(t, os.WriteFile(bad, current[:9000], 0o600))
	if err := Restore(bad, path, path+".kept", nil); !errors.Is(err, ErrDamaged) || !bytes.Equal(contents(t, path), current) {
		t.Errorf("restoring a bad backup: %v", err)
	}
	must(t, Restore(backup, path, path+".kept", nil))
	if got := get(t, opened(t, path, Options{}), 1, "k"); got != "backed up" || !bytes.Equal(contents(t, path+".kept"), current) {
		t.Errorf("it holds %q, or the old file is not as it was", got)
	}
	if err := Restore(backup, path, path+".again", nil); !errors.Is(err, ErrLocked) {
		t.Errorf("restoring under a running bot: %v", err)
	}
}

func TestCompactDropsWhatWasDeletedAndShowsProgress(t *testing.T) {
	path := closedFile(t, "erased words")
	s, err := Open(path, Options{})
	must(t, err)
	must(t, s.Update(1, 0, func(tx *Tx) error {
		for i := range progressEvery {
			tx.Put(fmt.Sprint("more", i), []byte{1})
		}
		return set("k", "kept")(tx)
	}))
	must(t, s.Close())
	var steps []string
	must(t, Compact(path, func(doing string, _ int) { steps = append(steps, doing) }))
	if bytes.Contains(contents(t, path), []byte("erased words")) || get(t, opened(t, path, Options{}), 1, "k") != "kept" || !slices.Contains(steps, "copying") {
		t.Errorf("it holds the wrong things, or reported only %v", steps)
	}
}
