package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"psibot/internal/format1"
	"psibot/internal/store"
)

// openDatabase is how every command that plays opens its file.
func openDatabase(path string, options store.Options) (*store.Store, error) {
	options.Migrate = format1.ConvertServer
	return store.Open(path, options)
}

// watchDatabase returns an error, which ends the process, once the store has had to stop writing.
func watchDatabase(ctx context.Context, db *store.Store) error {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for db.Err() == nil {
		select {
		case <-ctx.Done():
			return nil
		case <-db.Halted():
		case <-ticker.C:
		}
	}
	return db.Err()
}

// explainHalt says what to do about a store that has halted. If its file has
// gone, this process may hold the only copy of the latest moves, so it saves one.
func explainHalt(db *store.Store, path string) error {
	cause := db.Err()
	switch {
	case errors.Is(cause, store.ErrOverwritten):
		return fmt.Errorf("%w, so the bot has stopped; put a backup in its place with: bot restore FILE", cause)
	case !errors.Is(cause, store.ErrMoved):
		return fmt.Errorf("%w. Nothing more can be saved safely; check the disk, then start again", cause)
	}
	kept := store.KeptName(path, time.Now())
	if err := db.Backup(context.Background(), kept, showProgress); err != nil {
		return fmt.Errorf("%w, so the bot has stopped. What it held could not be saved: %w", cause, err)
	}
	return fmt.Errorf("%w, so the bot has stopped. What it held is now in %s; start again, or first run: bot restore %[2]s",
		cause, kept)
}

// takeBackups waits for a connection before the first, so that a start that fails leaves nothing behind.
func takeBackups(ctx context.Context, db *store.Store, rotation store.Rotation, connected func() bool, log *slog.Logger) {
	for wait, started := 250*time.Millisecond, false; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		started = started || connected()
		if !started {
			continue
		}
		wait = 10 * time.Minute
		path, err := db.BackUpIfDue(ctx, rotation, time.Now())
		if path != "" {
			log.Info("backed up", "file", path)
		}
		if err != nil && ctx.Err() == nil {
			log.Error("the backups need attention", "error", err)
		}
	}
}
