package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"psibot/internal/store"
	"psibot/internal/text"
)

func showProgress(doing string, records int) {
	fmt.Fprintf(os.Stderr, "%s: %d records so far\n", doing, records)
}

// operate does a job on the database, which a running bot holds for itself.
// instead says what can be done about that.
func operate(file configFile, instead string, job func(*config) (done string, err error)) error {
	c, err := file.load()
	if err != nil {
		return err
	}
	done, err := job(c)
	if errors.Is(err, store.ErrLocked) && instead != "" {
		return fmt.Errorf("%w, or %s %s", err, instead, c.Backups.Folder)
	} else if err != nil {
		return err
	}
	_, err = fmt.Println(done)
	return err
}

func (f *configFile) check(file string) error {
	return operate(*f, "run `bot check FILE` on the newest of the backups that it keeps in", func(c *config) (string, error) {
		path := cmp.Or(file, c.Database)
		summary, err := store.Check(path, showProgress)
		done := fmt.Sprintf("%s is sound: %s in %s.",
			path, text.Count(summary.Records, "record"), text.Count(summary.Servers, "server"))
		if summary.Format < store.Format {
			done += fmt.Sprintf(" It is in format %d, and is converted when the bot first opens it.", summary.Format)
		}
		return done, err
	})
}

func (f *configFile) backUp(file string) error {
	return operate(*f, "copy the newest of the backups that it keeps in", func(c *config) (string, error) {
		return fmt.Sprintf("Backed up %s to %s.", c.Database, file), store.Backup(c.Database, file, showProgress)
	})
}

func (f *configFile) restore(file string) error {
	return operate(*f, "", func(c *config) (string, error) {
		done, kept := fmt.Sprintf("Restored %s from %s.", c.Database, file), store.KeptName(c.Database, time.Now())
		if _, err := os.Stat(c.Database); err == nil {
			done += " The file that it replaced is now " + kept + "."
		}
		return done, store.Restore(file, c.Database, kept, showProgress)
	})
}

func (f *configFile) compact(string) error {
	return operate(*f, "", func(c *config) (string, error) {
		before := mebibytes(c.Database)
		err := store.Compact(c.Database, showProgress)
		return fmt.Sprintf("Compacted %s from %.1f MiB to %.1f MiB.", c.Database, before, mebibytes(c.Database)), err
	})
}

func mebibytes(path string) float64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0 // the job itself reports a missing file
	}
	return float64(info.Size()) / (1 << 20)
}
