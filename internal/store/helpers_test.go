package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) {
	if path := os.Getenv(migrateAndWait); path != "" {
		migrateUntilKilled(path)
	}
	goleak.VerifyTestMain(m)
}

func must(t testing.TB, err error) {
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

func lastCommit(t *testing.T, s *Store) (id int) {
	must(t, s.db.View(func(tx *bolt.Tx) error {
		id = tx.ID()
		return nil
	}))
	return id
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

// tamper changes a closed file behind the store's back.
func tamper(t testing.TB, path string, change func(*bolt.Tx) error) {
	db, err := open(path, bolt.Options{})
	must(t, err)
	must(t, errors.Join(db.Update(change), db.Close()))
}

func stampFormat(t testing.TB, path string, format int) {
	tamper(t, path, func(tx *bolt.Tx) error { return bucket(tx, metaBucket).Put([]byte(formatKey), fmt.Append(nil, format)) })
}

func scratch(t testing.TB) *Store {
	s, err := OpenScratch()
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// do makes a change that cannot be refused.
func do(t testing.TB, s *Store, server Server, change func(*Tx)) {
	t.Helper()
	must(t, s.Update(server, 0, func(tx *Tx) error {
		change(tx)
		return nil
	}))
}

// fill gives a server so many small records.
func fill(t testing.TB, s *Store, server Server, records int) {
	do(t, s, server, func(tx *Tx) {
		for i := range records {
			tx.Put(fmt.Sprintf("r%06d", i), []byte("some words"))
		}
	})
}

func checked(t *testing.T, path string) Summary {
	t.Helper()
	summary, err := Check(path, nil)
	must(t, err)
	return summary
}

func names(t *testing.T, folder string) (names []string) {
	files, err := os.ReadDir(folder)
	must(t, err)
	for _, f := range files {
		names = append(names, f.Name())
	}
	return names
}

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

const day = 24 * time.Hour
