// Bot is psibot: a Discord bot, and a terminal table, for tabletop psionics.
package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"psibot/internal/store"
	"psibot/internal/text"
)

// version is set by the release script.
var version = "development"

func main() {
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
	if err := commandLine().Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "psibot:", text.Clean(err.Error()))
		os.Exit(1)
	}
}

func commandLine() *cobra.Command {
	var (
		config configFile
		run    runCommand
		play   playCommand
	)
	connect := func(string) error { return run.Run(config) }
	root := command("bot", "psibot runs psionics for Cairn and Spirit Masters, on Discord or in a terminal.",
		cobra.NoArgs, connect)
	root.SilenceErrors, root.SilenceUsage, root.CompletionOptions.DisableDefaultCmd = true, true, true
	root.PersistentFlags().StringVar((*string)(&config), "config", "", "The configuration `FILE`; config.toml if it exists.")

	running := command("run", "Connect to Discord. This is the default.", cobra.NoArgs, connect)
	running.Flags().BoolVar(&run.AdoptShards, "adopt-shards", false, "Let the database serve other shards than it has until now.")
	root.Flags().AddFlagSet(running.Flags())

	playing := command("play", "Play in this terminal, with no Discord account.", cobra.NoArgs, func(string) error {
		return play.Run()
	})
	playing.Flags().BoolVar(&play.Empty, "empty", false, "Start without the sample party.")
	playing.Flags().StringVar(&play.DB, "db", "", "Keep the game in this `FILE`. By default nothing is kept.")

	root.AddCommand(running, playing,
		command("check [FILE]", "Check the database, or a backup of it.", cobra.MaximumNArgs(1), config.check),
		command("backup FILE", "Write a checked, compact copy of the database.", cobra.ExactArgs(1), config.backUp),
		command("restore FILE", "Put a backup in the database's place, keeping the file that it replaces.",
			cobra.ExactArgs(1), config.restore),
		command("compact", "Shrink the database, and drop what has been deleted from it.", cobra.NoArgs, config.compact),
		command("version", "Print the version.", cobra.NoArgs, printVersion),
	)
	return root
}

// command declares one that takes a file's name at most.
func command(use, about string, takes cobra.PositionalArgs, run func(file string) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: about, RunE: func(_ *cobra.Command, args []string) error { return run(strings.Join(args, "")) },
		Args: func(c *cobra.Command, args []string) error {
			if err := takes(c, args); err != nil {
				return fmt.Errorf("%w; it goes: %s, and --help says more", err, c.UseLine())
			}
			return nil
		},
	}
}

func printVersion(string) error {
	_, err := fmt.Printf("psibot %s (data format %d, %s, %s/%s)\n",
		version, store.Format, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
