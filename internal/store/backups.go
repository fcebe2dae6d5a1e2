package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A backupFolder holds the automatic backups of one database. They are named
// for it, so that several can share a folder.
type backupFolder struct{ folder, prefix string }

// BackupFolder returns the folder in which the backups of a database go by default.
func BackupFolder(path string) string { return filepath.Join(filepath.Dir(path), "backups") }

func backupsOf(path, folder string) backupFolder {
	return backupFolder{cmp.Or(folder, BackupFolder(path)), strings.TrimSuffix(filepath.Base(path), ".db") + "-"}
}

const stamp = "20060102T150405Z"

// backupName matches what follows the prefix: the time, the format if it was taken for an upgrade, and a draft's suffix.
var backupName = regexp.MustCompile(`^(\d{8}T\d{6}Z)(\.format\d+)?\.db(\.partial.*)?$`)

func (f backupFolder) name(now time.Time) string {
	return filepath.Join(f.folder, f.prefix+now.UTC().Format(stamp)+".db")
}

func (f backupFolder) upgradeName(now time.Time, format int) string {
	return fmt.Sprintf("%s.format%d.db", strings.TrimSuffix(f.name(now), ".db"), format)
}

type backup struct {
	path    string
	taken   time.Time
	upgrade bool // taken before a migration
	draft   bool
}

func (f backupFolder) files() (files []backup, err error) {
	entries, err := os.ReadDir(f.folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(entry.Name(), f.prefix)
		parts := backupName.FindStringSubmatch(rest)
		if !ours || parts == nil {
			continue
		}
		if taken, err := time.Parse(stamp, parts[1]); err == nil {
			files = append(files, backup{filepath.Join(f.folder, entry.Name()), taken, parts[2] != "", parts[3] != ""})
		}
	}
	return files, err
}

// list returns the backups, oldest first. One dated after now was taken by a
// wrong clock, at an unknown time, so it counts as older than the rest.
func (f backupFolder) list(now time.Time) ([]backup, error) {
	files, err := f.files()
	files = slices.DeleteFunc(files, func(b backup) bool { return b.draft })
	if future := slices.IndexFunc(files, func(b backup) bool { return b.taken.After(now) }); future >= 0 {
		files = slices.Concat(files[future:], files[:future])
	}
	return files, err
}

// prepare makes the folder, and clears it of the drafts that a crash has left.
func (f backupFolder) prepare() error {
	if err := os.MkdirAll(follow(f.folder), 0o700); err != nil {
		return err
	}
	files, err := f.files()
	for _, b := range files {
		if b.draft {
			_ = os.Remove(b.path) // it is tried again next time
		}
	}
	return err
}
