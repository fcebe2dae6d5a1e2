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

type checkCommand struct {
	File string `arg:"" optional:"" help:"The file, if not the database."`
}

func (k checkCommand) Run(file configFile) error {
	return operate(file, "run `bot check FILE` on the newest of the backups that it keeps in", func(c *config) (string, error) {
		path := cmp.Or(k.File, c.Database)
		summary, err := store.Check(path, showProgress)
		done := fmt.Sprintf("%s is sound: %s in %s.",
			path, text.Count(summary.Records, "record"), text.Count(summary.Servers, "server"))
		if summary.Format < store.Format {
			done += fmt.Sprintf(" It is in format %d, and is converted when the bot first opens it.", summary.Format)
		}
		return done, err
	})
}

type backupCommand struct {
	File string `arg:"" help:"Where to write it."`
}

func (b backupCommand) Run(file configFile) error {
	return operate(file, "copy the newest of the backups that it keeps in", func(c *config) (string, error) {
		return fmt.Sprintf("Backed up %s to %s.", c.Database, b.File), store.Backup(c.Database, b.File, showProgress)
	})
}

type restoreCommand struct {
	File string `arg:"" help:"The backup."`
}

func (r restoreCommand) Run(file configFile) error {
	return operate(file, "", func(c *config) (string, error) {
		done, kept := fmt.Sprintf("Restored %s from %s.", c.Database, r.File), store.KeptName(c.Database, time.Now())
		if _, err := os.Stat(c.Database); err == nil {
			done += " The file that it replaced is now " + kept + "."
		}
		return done, store.Restore(r.File, c.Database, kept, showProgress)
	})
}

type compactCommand struct{}

func (compactCommand) Run(file configFile) error {
	return operate(file, "", func(c *config) (string, error) {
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
