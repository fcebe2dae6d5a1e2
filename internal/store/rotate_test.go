package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"
)

func TestBackupsAreTakenWhenDueAndRotated(t *testing.T) {
	s, start := opened(t, newPath(t), Options{}), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	rotation := Rotation{Every: 24 * time.Hour, Keep: 3}
	for hour := 0; hour <= 4*24; hour += 12 {
		must(t, s.Update(1, 0, set("k", fmt.Sprint("hour ", hour))))
		path, err := s.BackUpIfDue(t.Context(), rotation, start.Add(time.Duration(hour)*time.Hour))
		if must(t, err); (path != "") != (hour%24 == 0) {
			t.Errorf("at hour %d it wrote %q", hour, path)
		}
	}
	files, _ := filepath.Glob(s.backups.folder + "/*")
	if len(files) != 3 {
		t.Fatalf("it kept %v", files)
	}
	if got := get(t, opened(t, files[0], Options{}), 1, "k"); got != "hour 48" {
		t.Errorf("the oldest is of %s", got)
	}
	for _, path := range append(files, s.backups.folder, s.db.Path()) {
		if info, _ := os.Stat(path); info.Mode().Perm()&0o077 != 0 && filepath.Separator == '/' {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
}

var weekly = Rotation{Every: day, Keep: 7}

// backUpOn takes backups on days counted from noon, with none removed.
func backUpOn(t *testing.T, s *Store, days ...int) {
	must(t, s.backups.prepare())
	must(t, s.Backup(t.Context(), s.backups.name(onDay(days[0])), nil))
	for _, n := range days[1:] {
		must(t, os.WriteFile(s.backups.name(onDay(n)), contents(t, s.backups.name(onDay(days[0]))), 0o600))
	}
}

func onDay(n int) time.Time { return noon.Add(time.Duration(n) * day) }

func wantDays(t *testing.T, s *Store, days ...int) {
	t.Helper()
	var want []string
	for _, n := range days {
		want = append(want, filepath.Base(s.backups.name(onDay(n))))
	}
	if got := names(t, s.backups.folder); !slices.Equal(got, want) {
		t.Errorf("it keeps %v, not %v", got, want)
	}
}

func rotateOn(t *testing.T, s *Store, r Rotation, days ...int) {
	for _, n := range days {
		_, err := s.BackUpIfDue(t.Context(), r, onDay(n))
		must(t, err)
	}
}

func TestBackupsFromTheFutureRotateAway(t *testing.T) {
	s, r := opened(t, newPath(t), Options{}), Rotation{Every: day, Keep: 3}
	backUpOn(t, s, 900, 901, 902)
	rotateOn(t, s, r, 0, 1)
	wantDays(t, s, 0, 1, 902)
	rotateOn(t, s, r, 2)
	wantDays(t, s, 0, 1, 2)
}

func TestBackupsExpireHoweverFewThereAre(t *testing.T) {
	s := opened(t, newPath(t), Options{})
	backUpOn(t, s, -30, -7, -6)
	must(t, os.WriteFile(s.backups.name(onDay(-2))+".partial-ABCDEFGH", nil, 0o600))
	rotateOn(t, s, weekly, 0)
	wantDays(t, s, -6, 0)
}

// onDisk takes backups on a disk that has room for so many.
func onDisk(t *testing.T, s *Store, room int) func(string) error {
	return func(path string) error {
		if len(names(t, s.backups.folder)) >= room {
			return &fs.PathError{Op: "write", Path: path, Err: syscall.ENOSPC}
		}
		return s.Backup(t.Context(), path, nil)
	}
}

func TestAFullBackupFolderMakesRoom(t *testing.T) {
	s := opened(t, newPath(t), Options{})
	backUpOn(t, s, -4, -3, -2, -1)
	_, err := s.backups.rotate(weekly, noon, onDisk(t, s, 3))
	must(t, err)
	wantDays(t, s, -2, -1, 0)
}

func TestTheLastGoodBackupIsNeverRemoved(t *testing.T) {
	for name, failure := range map[string]error{"a full disk": syscall.ENOSPC, "a failing disk": syscall.EIO} {
		t.Run(name, func(t *testing.T) {
			s := opened(t, newPath(t), Options{})
			backUpOn(t, s, -30, -20, -10)
			must(t, os.Truncate(s.backups.name(onDay(-10)), 5000))
			taken, err := s.backups.rotate(weekly, noon, func(string) error { return failure })
			if taken != "" || !errors.Is(err, failure) {
				t.Errorf("it took %q, with %v", taken, err)
			}
			wantDays(t, s, -20)
		})
	}
}

func TestAnUpgradesBackupExpiresByAgeAlone(t *testing.T) {
	for r, life := range map[Rotation]int{{Every: day, Keep: 1}: 1, {Every: day, Keep: 2}: 2, {}: 7} {
		s := opened(t, newPath(t), Options{})
		upgrade := s.backups.upgradeName(noon, 1)
		must(t, errors.Join(s.backups.prepare(), s.Backup(t.Context(), upgrade, nil)))
		for n := range life + 1 {
			rotateOn(t, s, r, n)
			if _, err := os.Stat(upgrade); (err == nil) != (n < life) {
				t.Errorf("with %v, on day %d: %v", r, n, err)
			}
		}
	}
}
