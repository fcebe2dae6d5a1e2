package main

import (
	"cmp"
	"context"
	"errors"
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
	AdoptShards bool
}

var errNoToken = errors.New("no token: get one under Bot at https://discord.com/developers/applications and set DISCORD_TOKEN, or try `bot play`, which needs none")

func (r runCommand) Run(file configFile) (err error) {
	c, err := file.load()
	if err != nil {
		return err
	}
	if c.Token == "" {
		return errNoToken
	}
	log := c.logger()
	db, err := openDatabase(c.Database, store.Options{
		MaxSize: c.MaxDatabaseMiB << 20, BackupFolder: c.Backups.Folder,
		Progress: func(doing string, records int) { log.Info(doing+" the database", "records", records) },
	})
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
	group.Go(func() error { return watchDatabase(ctx, db) })
	group.Go(func() error {
		takeBackups(ctx, db, c.rotation(), client.Healthy, log)
		return nil
	})
	err = group.Wait()
	if db.Err() != nil {
		return explainHalt(db, c.Database)
	}
	if err == nil {
		log.Info("stopped")
	}
	return err
}
