package store

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Rotation is a folder of automatic backups.
type Rotation struct {
	Folder string
	Every  time.Duration
	Keep   int
}

const stamp = "20060102T150405Z"

// BackUpIfDue takes a backup if the newest is as old as r.Every, and only then
// removes the oldest. It returns the new one's path, or "" if none was due.
func (s *Store) BackUpIfDue(ctx context.Context, r Rotation, now time.Time) (string, error) {
	if err := os.MkdirAll(r.Folder, 0o700); err != nil {
		return "", err
	}
	files, err := os.ReadDir(r.Folder)
	if err != nil {
		return "", err
	}
	// Named for the database, so that several can share a folder.
	prefix := strings.TrimSuffix(filepath.Base(s.db.Path()), ".db") + "-"
	var older []string
	for _, file := range files {
		name, ours := strings.CutPrefix(file.Name(), prefix)
		taken, err := time.Parse(stamp+".db", name)
		switch {
		case ours && strings.HasSuffix(name, "Z.db.partial"):
			_ = os.Remove(filepath.Join(r.Folder, file.Name())) // a crash left it; if it stays, it only takes room
		case !ours || err != nil:
		case now.Sub(taken).Abs() < r.Every:
			return "", nil
		default:
			older = append(older, filepath.Join(r.Folder, file.Name()))
		}
	}
	path := filepath.Join(r.Folder, prefix+now.UTC().Format(stamp)+".db")
	if err := s.Backup(ctx, path, nil); err != nil {
		return "", err
	}
	slices.Sort(older)
	for _, old := range older[:max(len(older)+1-r.Keep, 0)] {
		if err := os.Remove(old); err != nil {
			return path, err
		}
	}
	return path, nil
}
