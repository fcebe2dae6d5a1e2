package store

import (
	"context"
	"errors"
	"os"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A Rotation says how often to take a backup, and how many to keep. None is kept
// for longer than Keep times Every, since it holds what has since been erased,
// unless it is the last good one. With an Every of 0 none is taken.
type Rotation struct {
	Every time.Duration
	Keep  int
}

// upgradeLife is how long a migration's backup is kept where there is no rotation.
const upgradeLife = 7 * 24 * time.Hour

// BackUpIfDue takes a backup if the newest is as old as r.Every, and removes
// those that have expired. It returns the new one's path, or "" if it took none.
func (s *Store) BackUpIfDue(ctx context.Context, r Rotation, now time.Time) (string, error) {
	if err := s.Err(); err != nil {
		return "", err
	}
	if r.Every == 0 {
		return "", s.backups.expireUpgrades(now)
	}
	return s.backups.rotate(r, now, func(path string) error { return s.Backup(ctx, path, nil) })
}

func (f backupFolder) rotate(r Rotation, now time.Time, take func(path string) error) (fresh string, err error) {
	if err := f.prepare(); err != nil {
		return "", err
	}
	backups, err := f.list(now)
	if err != nil {
		return "", err
	}
	recent := func(b backup) bool { return !b.upgrade && !b.taken.After(now) && now.Sub(b.taken) < r.Every }
	if !slices.ContainsFunc(backups, recent) {
		path := f.name(now)
		if err = f.takeMakingRoom(path, now, take); err == nil {
			fresh = path
		}
	}
	return fresh, errors.Join(err, f.expire(r, now, fresh))
}

// takeMakingRoom gives up the oldest backups one by one while the disk is full, but never the last good one.
func (f backupFolder) takeMakingRoom(path string, now time.Time, take func(path string) error) error {
	err := take(path)
	if !diskFull(err) {
		return err
	}
	backups, listErr := f.list(now)
	if listErr != nil {
		return errors.Join(err, listErr)
	}
	good := lastGood(backups)
	for _, b := range backups {
		if good == "" || !diskFull(err) {
			break
		}
		if b.path != good && os.Remove(b.path) == nil {
			err = take(path)
		}
	}
	return err
}

// expire removes the backups that are too many or too old. good is one that is known to be sound, if any.
func (f backupFolder) expire(r Rotation, now time.Time, good string) error {
	backups, err := f.list(now)
	var expired []string
	newer := 0
	for _, b := range slices.Backward(backups) {
		age, surplus := now.Sub(b.taken), newer >= r.Keep
		if b.upgrade { // it stands outside the count, or the next backup might push it out at once
			age, surplus = age.Abs(), false
		} else {
			newer++
		}
		if surplus || int(age/r.Every) >= r.Keep {
			expired = append(expired, b.path)
		}
	}
	if good == "" && len(expired) > 0 {
		good = lastGood(backups)
	}
	for _, path := range expired {
		if good != "" && path != good {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}

func (f backupFolder) expireUpgrades(now time.Time) error {
	files, err := f.files()
	for _, b := range files {
		if b.upgrade && now.Sub(b.taken).Abs() >= upgradeLife {
			err = errors.Join(err, os.Remove(b.path))
		}
	}
	return err
}

// lastGood returns the newest backup that passes its check. If there is none it
// returns "", and nothing is removed: a damaged backup is better than no backup.
func lastGood(backups []backup) string {
	for _, b := range slices.Backward(backups) {
		if _, err := Check(b.path, nil); err == nil {
			return b.path
		}
	}
	return ""
}

func diskFull(err error) bool {
	const windowsDiskFull = syscall.Errno(112)
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) ||
		runtime.GOOS == "windows" && errors.Is(err, windowsDiskFull)
}
