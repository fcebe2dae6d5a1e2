package store

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	bolt "go.etcd.io/bbolt"
)

// A draft is a whole, synced database that has yet to be given its name.
type draft struct{ temporary, path string }

const draftSuffix = ".partial"

// newDraft fills a new database beside the place that path leads to. The caller must discard it.
func newDraft(path string, fill func(*bolt.DB) error) (*draft, error) {
	removeDrafts(path)
	d := &draft{path: follow(path)}
	d.temporary = d.path + draftSuffix + "-" + rand.Text()[:8] // so that nobody publishes another's
	db, err := openOrCreate(d.temporary, bolt.Options{NoSync: true, NoGrowSync: true})
	if err != nil {
		d.discard()
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	if err = fill(db.DB); err == nil {
		err = db.Sync()
	}
	if err = cmp.Or(err, db.Close()); err != nil {
		d.discard()
		return nil, err
	}
	return d, nil
}

func (d *draft) publish() error {
	if err := os.Rename(d.temporary, d.path); err != nil || runtime.GOOS == "windows" { // which cannot sync a folder
		return err
	}
	folder, err := os.Open(filepath.Dir(d.path))
	if err != nil {
		return err
	}
	return cmp.Or(folder.Sync(), folder.Close())
}

// discard does nothing to a draft that has been published.
func (d *draft) discard() { _ = os.Remove(d.temporary) }

// removeDrafts removes what a crash has left, which may hold data that has since been erased.
func removeDrafts(path string) {
	for _, left := range beside(path, draftSuffix) {
		_ = os.Remove(left) // it is tried again next time
	}
}

// build makes a database, which appears at path whole or not at all.
func build(path string, fill func(*bolt.DB) error) error {
	d, err := newDraft(path, fill)
	if err != nil {
		return err
	}
	defer d.discard()
	return d.publish()
}
