package store

import (
	"cmp"
	"context"
	"fmt"
	"time"

	bolt "go.etcd.io/bbolt"
)

// A Converter rewrites one server's records, from an older format into today's.
// It is called once for each server, and reads the old records as View would:
// old.Scan("", "") gives them all in order. The new file holds only what it puts.
//
// put copies value, and takes keys in any order; the last write to a key stands,
// and nil deletes. Alarms and receipts are carried over as they are.
type Converter func(from int, old *Tx, put func(key string, value []byte)) error

// migrate never writes to the old file. It converts it into a new one, which
// takes its place by one rename, so a kill leaves one whole format or the other.
func migrate(path string, backups backupFolder, options Options) error {
	old, err := open(path, bolt.Options{}) // for the lock
	if err != nil {
		return err
	}
	defer func() { _ = old.Close() }() // nothing was written
	var from int
	err = old.View(func(tx *bolt.Tx) (err error) {
		from, err = formatOf(tx)
		return err
	})
	switch {
	case err != nil || from == Format: // another process has just done it
		return err
	case options.Migrate == nil:
		return fmt.Errorf("%s %w (format %d), and this one has no way to convert it. It has not been touched",
			path, ErrTooOld, from)
	}
	if err := replaceConverted(old, from, backups, options); err != nil {
		return fmt.Errorf("%s could not be converted from format %d to %d: %w", path, from, Format, err)
	}
	return nil
}

func replaceConverted(old *file, from int, backups backupFolder, options Options) error {
	if err := backups.prepare(); err != nil {
		return err
	}
	backup, err := newDraft(backups.upgradeName(time.Now(), from), copyOf(context.Background(), old, options.Progress))
	if err != nil {
		return fmt.Errorf("backing it up: %w", err)
	}
	defer backup.discard()
	converted, err := newDraft(old.Path(), func(db *bolt.DB) error {
		l := &loader{db: db, doing: "converting", progress: options.Progress}
		return old.View(func(tx *bolt.Tx) error { return convert(tx, from, options.Migrate, l) })
	})
	if err != nil {
		return err
	}
	defer converted.discard()
	// The backup gets its name only now, so that failed attempts do not pile up and rotate the others away.
	if err := backup.publish(); err != nil {
		return err
	}
	return old.replaceWith(converted)
}

func convert(snapshot *bolt.Tx, from int, converter Converter, l *loader) error {
	if err := l.copyBuckets(context.Background(), snapshot, recordsBucket); err != nil {
		return err
	}
	for _, server := range serversIn(snapshot) {
		old := newTx(snapshot, server)
		put := func(name string, value []byte) {
			if old.err == nil {
				key := server.key(nil, name)
				old.Fail(l.put(recordsBucket, key, seal(key, value)))
			}
		}
		err := try(func(old *Tx) error { return converter(from, old, put) }, old)
		if err = cmp.Or(old.err, err); err != nil {
			return fmt.Errorf("server %d: %w", server, err)
		}
	}
	if err := l.db.Update(initialize); err != nil {
		return err
	}
	return l.finish()
}
