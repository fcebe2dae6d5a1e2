package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"psibot/internal/commands"
	"psibot/internal/discord"
	"psibot/internal/rules/dice"
	"psibot/internal/store"
)

type runCommand struct {
	AdoptShards bool `help:"Let the database serve other shards than it has until now."`
}

var (
	errNoToken = errors.New("no token: get one under Bot at https://discord.com/developers/applications and set DISCORD_TOKEN, or try `bot play`, which needs none")
	errHalted  = errors.New("the disk failed to sync, so nothing more can be saved safely; check the disk, then start again")
)

func (r runCommand) Run(file configFile) (err error) {
	c, err := file.load()
	if err != nil {
		return err
	}
	if c.Token == "" {
		return errNoToken
	}
	log := c.logger()
	db, err := store.Open(c.Database, store.Options{MaxSize: c.MaxDatabaseMiB << 20, Progress: func(doing string, records int) {
		log.Info(doing+" the database", "records", records)
	}})
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, db.Close()) }()
	if err := db.ClaimShards(c.shardClaim(), r.AdoptShards); err != nil {
		return err
	}
	client := discord.New(discord.Config{
		Token: c.Token, APIURL: c.api, ShardCount: c.Shards.Count, Shards: c.Shards.Only,
		Grace: time.Duration(c.GraceDays) * 24 * time.Hour, Out: os.Stdout, Timing: discord.UsualTiming,
	}, &commands.Bot{Store: db, Dice: dice.Fair{}, Log: log})

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	group, ctx := errgroup.WithContext(ctx)
	if c.Health != "" {
		group.Go(func() error { return serveHealth(ctx, c.Health, client.Healthy) })
	}
	group.Go(func() error { return client.Run(ctx) })
	group.Go(func() error { return tend(ctx, db, c.rotation(), client.Healthy, log) })
	if err = group.Wait(); err == nil {
		log.Info("stopped")
	}
	return err
}

// tend takes backups, and ends the process if the store has had to stop writing.
// The first waits for a connection, so that a start that fails leaves nothing behind.
func tend(ctx context.Context, db *store.Store, rotation store.Rotation, connected func() bool, log *slog.Logger) error {
	for wait, started := time.Second, false; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-db.Halted():
			return errHalted
		case <-time.After(wait):
		}
		started = started || connected()
		if !started || rotation.Every == 0 {
			continue
		}
		wait = 10 * time.Minute
		if path, err := db.BackUpIfDue(ctx, rotation, time.Now()); err != nil && ctx.Err() == nil {
			log.Error("the backup failed", "error", err)
		} else if path != "" {
			log.Info("backed up", "file", path)
		}
	}
}
