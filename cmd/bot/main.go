// Bot is psibot: a Discord bot, and a terminal table, for tabletop psionics.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/alecthomas/kong"

	"psibot/internal/store"
	"psibot/internal/text"
)

// version is set by the release script.
var version = "development"

type cli struct {
	Config configFile `help:"The configuration file; config.toml if it exists." placeholder:"FILE"`

	Run     runCommand     `cmd:"" default:"withargs" help:"Connect to Discord. This is the default."`
	Play    playCommand    `cmd:"" help:"Play in this terminal, with no Discord account."`
	Check   checkCommand   `cmd:"" help:"Check the database, or a backup of it."`
	Backup  backupCommand  `cmd:"" help:"Write a checked, compact copy of the database."`
	Restore restoreCommand `cmd:"" help:"Put a backup in the database's place, keeping the file that it replaces."`
	Compact compactCommand `cmd:"" help:"Shrink the database, and drop what has been deleted from it."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

type versionCommand struct{}

func (versionCommand) Run() error {
	_, err := fmt.Printf("psibot %s (data format %d, %s, %s/%s)\n",
		version, store.Format, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

func main() {
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
	var args cli
	ctx := kong.Parse(&args, kong.Name("bot"),
		kong.Description("psibot runs psionics for Cairn and Spirit Masters, on Discord or in a terminal."))
	if err := ctx.Run(args.Config); err != nil {
		fmt.Fprintln(os.Stderr, "psibot:", text.Clean(err.Error()))
		os.Exit(1)
	}
}
