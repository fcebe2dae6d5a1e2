package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	bolt "go.etcd.io/bbolt"
)

// Backup writes a checked copy to path while the bot runs. The copy is
// compact, so it holds nothing that has been deleted.
func (s *Store) Backup(ctx context.Context, path string, progress Progress) error {
	return s.db.View(func(tx *bolt.Tx) error { return copyTo(ctx, tx, path, progress) })
}

// Backup copies a file that is not in use. It never overwrites.
func Backup(path, to string, progress Progress) error {
	if _, err := os.Stat(to); err == nil {
		return fmt.Errorf("%s already exists; choose another name", to)
	}
	return copyFile(path, to, progress)
}

// Compact rewrites a file that is not in use, without its free pages.
func Compact(path string, progress Progress) error {
	return Restore(path, path, "", progress)
}

// Restore puts a checked copy of backup at path. Unless keepAs is empty, the
// file that it replaces, sound or not, is kept under that name.
func Restore(backup, path, keepAs string, progress Progress) error {
	fresh := path + ".new"
	defer func() { _ = os.Remove(fresh) }() // gone already, unless a step failed
	if err := copyFile(backup, fresh, progress); err != nil {
		return err
	}
	// Any other fault is damage, and no bot can be using a damaged file.
	if err := inspect(path, func(*bolt.Tx) error { return nil }); errors.Is(err, ErrLocked) {
		return err
	}
	if keepAs != "" {
		if err := os.Rename(path, keepAs); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return rename(fresh, path)
}

// KeptName is the name under which a restore keeps the file at path.
func KeptName(path string, now time.Time) string {
	return path + ".replaced-" + now.UTC().Format("20060102T150405.000")
}

func copyFile(from, to string, progress Progress) error {
	if _, err := Check(from, progress); err != nil {
		return err
	}
	db, err := open(from, bolt.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	err = db.View(func(tx *bolt.Tx) error { return copyTo(context.Background(), tx, to, progress) })
	return cmp.Or(err, db.Close())
}

// copyTo is bolt.Compact with progress and a way to stop.
func copyTo(ctx context.Context, from *bolt.Tx, path string, progress Progress) error {
	const bytesPerCommit = 1 << 20
	copied := 0
	return replace(path, func(db *bolt.DB) error {
		err := from.ForEach(func(name []byte, source *bolt.Bucket) (err error) {
			cursor := source.Cursor()
			key, value := cursor.First()
			for first := true; err == nil && (first || key != nil); first = false {
				err = db.Update(func(tx *bolt.Tx) error {
					bucket, err := tx.CreateBucketIfNotExists(name)
					for size := 0; err == nil && key != nil && size < bytesPerCommit; key, value = cursor.Next() {
						bucket.FillPercent = 0.9
						err = bucket.Put(key, value)
						size, copied = size+len(key)+len(value), copied+1
						progress.count("copying", copied)
					}
					return cmp.Or(err, ctx.Err())
				})
			}
			return err
		})
		if err != nil {
			return err
		}
		return db.View(func(tx *bolt.Tx) error {
			_, err := verify(tx, progress)
			return err
		})
	})
}

// replace builds a database beside path, syncs it, and then gives it that name.
func replace(path string, fill func(*bolt.DB) error) error {
	partial := path + ".partial"
	_ = os.Remove(partial)                    // left by a crash, if it is there at all
	defer func() { _ = os.Remove(partial) }() // gone already, unless a step failed
	db, err := open(partial, bolt.Options{NoSync: true, NoGrowSync: true})
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if err = fill(db); err == nil {
		err = db.Sync()
	}
	if err = cmp.Or(err, db.Close()); err != nil {
		return err
	}
	return rename(partial, path)
}

func rename(from, to string) error {
	if err := os.Rename(from, to); err != nil || runtime.GOOS == "windows" { // which cannot sync a folder
		return err
	}
	folder, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return cmp.Or(folder.Sync(), folder.Close())
}
