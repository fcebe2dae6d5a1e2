package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"psibot/internal/refuse"
	"psibot/internal/store"
	"psibot/internal/text"
)

// config is config.toml. config.example.toml explains each key.
type config struct {
	Token          string `toml:"token"`
	Database       string `toml:"database"`
	APIURL         string `toml:"api_url"`
	MaxDatabaseMiB int    `toml:"max_database_mib"`
	GraceDays      int    `toml:"grace_days"`
	Health         string `toml:"health"`
	Log            struct {
		Level  string `toml:"level"`
		Format string `toml:"format"`
	} `toml:"log"`
	Backups struct {
		Folder     string `toml:"folder"`
		EveryHours int    `toml:"every_hours"`
		Keep       int    `toml:"keep"`
	} `toml:"backups"`
	Shards struct {
		Count int   `toml:"count"`
		Only  []int `toml:"only"`
	} `toml:"shards"`

	api   *url.URL
	level slog.Level
}

func defaults() (c config) {
	c.Database, c.APIURL, c.GraceDays = "psibot.db", "https://discord.com/api", 30
	c.Log.Level, c.Log.Format = "info", "text"
	c.Backups.EveryHours, c.Backups.Keep = 24, 7
	return c
}

// A configFile is the path given with --config, if any.
type configFile string

// load reads the file, and then the environment.
func (f configFile) load() (*config, error) {
	c, path := defaults(), cmp.Or(string(f), "config.toml")
	file, err := os.ReadFile(path)
	if err == nil {
		err = refuse.At(path, text.ReadTOML(file, &c))
	}
	if err != nil && (f != "" || !errors.Is(err, fs.ErrNotExist)) {
		return nil, err
	}
	// As pasted, a token may come with quotes, or with the word that goes before it in a header.
	c.Token = strings.TrimPrefix(strings.Trim(text.Clean(cmp.Or(os.Getenv("DISCORD_TOKEN"), c.Token)), `"'`), "Bot ")
	c.Database = cmp.Or(os.Getenv("PSIBOT_DB"), c.Database)
	c.APIURL = cmp.Or(os.Getenv("PSIBOT_API_URL"), c.APIURL)
	c.Backups.Folder = cmp.Or(c.Backups.Folder, store.BackupFolder(c.Database))
	c.Log.Format = text.Fold(c.Log.Format)
	return &c, refuse.At("the configuration", c.validate())
}

func (c *config) validate() (err error) {
	slices.Sort(c.Shards.Only)
	c.Shards.Only = slices.Compact(c.Shards.Only)
	c.api, err = url.Parse(strings.TrimSpace(c.APIURL))
	switch {
	case err != nil || c.api.Host == "" || c.api.Scheme != "https" && c.api.Scheme != "http":
		return refuse.Because("api_url (or PSIBOT_API_URL) must be an http or https address.")
	case strings.ContainsFunc(c.Token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return refuse.Because("the token holds a space or an unusual character; copy it again.")
	case c.Database == "":
		return refuse.Because("database cannot be empty.")
	case c.level.UnmarshalText([]byte(strings.TrimSpace(c.Log.Level))) != nil:
		return refuse.Because("log.level must be debug, info, warn or error, not “%s”.", c.Log.Level)
	case c.Log.Format != "text" && c.Log.Format != "json":
		return refuse.Because("log.format must be text or json, not “%s”.", c.Log.Format)
	case len(c.Shards.Only) > 0 && (c.Shards.Only[0] < 0 || slices.Max(c.Shards.Only) >= c.Shards.Count):
		return refuse.Because("shards.only needs shards.count, and its numbers run from 0 to one less than that.")
	}
	return cmp.Or(
		refuse.Outside("max_database_mib", c.MaxDatabaseMiB, 0, 1<<20),
		refuse.Outside("grace_days", c.GraceDays, 1, 36500),
		refuse.Outside("backups.every_hours", c.Backups.EveryHours, 0, 24*365),
		refuse.Outside("backups.keep", c.Backups.Keep, 1, 10000),
		refuse.Outside("shards.count", c.Shards.Count, 0, 10000))
}

func (c *config) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.level}
	if c.Log.Format == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

// shardClaim says which servers the database is for.
func (c *config) shardClaim() string {
	if len(c.Shards.Only) == 0 || len(c.Shards.Only) == c.Shards.Count {
		return "every shard"
	}
	return fmt.Sprintf("shards %v of %d", c.Shards.Only, c.Shards.Count)
}

func (c *config) rotation() store.Rotation {
	return store.Rotation{Every: time.Duration(c.Backups.EveryHours) * time.Hour, Keep: c.Backups.Keep}
}
