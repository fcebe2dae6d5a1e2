package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"
)

// Backup writes a checked copy to path while the bot runs. The copy is
// compact, so it holds nothing that has been deleted.
func (s *Store) Backup(ctx context.Context, path string, progress Progress) error {
	return build(path, copyOf(ctx, s.db, progress))
}

// Backup copies a file that is not in use. It never overwrites.
func Backup(path, to string, progress Progress) error {
	if _, err := os.Stat(to); err == nil {
		return fmt.Errorf("%s already exists; choose another name", to)
	}
	return withCopy(path, to, progress, func(_ *file, d *draft) error { return d.publish() })
}

// Compact rewrites a file that is not in use, without its free pages.
func Compact(path string, progress Progress) error {
	return withCopy(path, path, progress, (*file).replaceWith)
}

// Restore puts a checked copy of backup at path. The file that it replaces,
// sound or not, is kept under the name keepAs.
func Restore(backup, path, keepAs string, progress Progress) error {
	return withCopy(backup, path, progress, func(source *file, d *draft) error {
		if err := source.Close(); err != nil { // it may be the very file to be renamed
			return err
		}
		// Any other fault is damage, and no bot can be using a damaged file.
		if err := inspect(path, func(*bolt.Tx) error { return nil }); errors.Is(err, ErrLocked) {
			return err
		}
		if err := os.Rename(d.path, keepAs); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return d.publish()
	})
}

const keptSuffix = ".replaced-"

// KeptName is the name under which to keep the file at path when another takes its place.
func KeptName(path string, now time.Time) string {
	return follow(path) + keptSuffix + now.UTC().Format("20060102T150405.000")
}

// withCopy checks a file, and hands a draft of its copy to finish while nobody can write to it.
func withCopy(from, to string, progress Progress, finish func(source *file, d *draft) error) error {
	if _, err := Check(from, progress); err != nil {
		return err
	}
	source, err := open(from, bolt.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // nothing was written
	d, err := newDraft(to, copyOf(context.Background(), source, progress))
	if err != nil {
		return err
	}
	defer d.discard()
	return finish(source, d)
}

// copyOf fills a draft as bolt.Compact would, but with progress, a way to stop, and a check.
func copyOf(ctx context.Context, source *file, progress Progress) func(*bolt.DB) error {
	return func(db *bolt.DB) error {
		l := &loader{db: db, doing: "copying", progress: progress}
		err := source.View(func(from *bolt.Tx) error { return l.copyBuckets(ctx, from, "") })
		if err != nil {
			return err
		}
		return l.finish()
	}
}

// A loader fills a draft in batches, so that its memory is bounded.
type loader struct {
	db       *bolt.DB
	batch    change
	loaded   int
	doing    string
	progress Progress
}

// put keeps key and value until the next flush.
func (l *loader) put(bucket string, key, value []byte) error {
	l.batch.put(bucket, key, value)
	l.loaded++
	l.progress.count(l.doing, l.loaded)
	if l.batch.weight < batchWeight {
		return nil
	}
	return l.flush()
}

func (l *loader) flush() error {
	l.batch.sort()
	err := l.db.Update(func(tx *bolt.Tx) error { return l.batch.writeTo(tx, 1) }) // most pages are log, and never change
	l.batch = change{writes: l.batch.writes[:0]}
	return err
}

// copyBuckets copies every bucket, but leaves the one named except empty.
func (l *loader) copyBuckets(ctx context.Context, from *bolt.Tx, except string) error {
	return from.ForEach(func(name []byte, source *bolt.Bucket) error {
		err := l.db.Update(func(tx *bolt.Tx) error {
			_, err := tx.CreateBucket(name)
			return err
		})
		into := string(name)
		if err != nil || into == except {
			return err
		}
		for key, value := range scan(source, nil, nil) {
			if err := cmp.Or(l.put(into, key, value), ctx.Err()); err != nil {
				return err
			}
		}
		return l.flush()
	})
}

// finish writes the last batch, and checks the whole.
func (l *loader) finish() error {
	if err := l.flush(); err != nil {
		return err
	}
	return l.db.View(func(tx *bolt.Tx) error {
		_, err := verify(tx, l.progress)
		return err
	})
}
