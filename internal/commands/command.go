package commands

import (
	"cmp"
	"slices"
	"strings"
)

// A Command is a slash command or subcommand, or what a button does.
type Command struct {
	Name     string
	About    string // 100 characters at most
	Options  []Option
	Who      Who
	Anywhere bool // works without a campaign: in direct messages and for users' own installs

	// secretive commands answer in private first when they have a secret to
	// tell, because Discord shows the options of one that answers in public.
	secretive bool
	run       func(*call) error
}

// Who may use a command. Some ask for more once they know which character is meant.
type Who int

// The kinds of caller.
const (
	Anyone Who = iota
	GMs
	GMsAndManagers
)

var slashCommands, buttonCommands = map[string]*Command{}, map[string]*Command{}

// slash declares slash commands.
var slash = declarer(slashCommands)

// buttons declares what buttons do. A button's ID holds its Options, in order.
var buttons = declarer(buttonCommands)

// A declarer's function returns something so that a declaration can stand at the top of its file.
func declarer(registry map[string]*Command) func(...*Command) bool {
	return func(commands ...*Command) bool {
		for _, command := range commands {
			registry[command.Name] = command
		}
		return true
	}
}

// Groups describes each command that has subcommands.
var Groups = map[string]string{
	"campaign":  "Campaigns, their GMs and their settings",
	"character": "Make, see and change characters",
	"concert":   "Pool energy and modes under one conductor",
	"effect":    "End or trigger something that is running",
	"homebrew":  "The GM's own Cairn powers and backlash rows",
	"odds":      "Exact chances, with a chart",
	"privacy":   "See or erase what this server stores about you",
	"turn":      "Turn order",
}

// All returns the slash commands, by name.
func All() []*Command {
	all := make([]*Command, 0, len(slashCommands))
	for _, command := range slashCommands {
		all = append(all, command)
	}
	slices.SortFunc(all, func(a, b *Command) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// Find returns the slash command with exactly this name, or nil.
func Find(name string) *Command { return slashCommands[name] }

// Option returns the option with exactly this name, or nil.
func (c *Command) Option(name string) *Option {
	if i := slices.IndexFunc(c.Options, func(o Option) bool { return o.Name == name }); i >= 0 {
		return &c.Options[i]
	}
	return nil
}

// Usage writes "/attack mode dice [target]".
func (c *Command) Usage() string {
	words := []string{"/" + c.Name}
	for _, option := range c.Options {
		if option.Required {
			words = append(words, option.Name)
		} else {
			words = append(words, "["+option.Name+"]")
		}
	}
	return strings.Join(words, " ")
}
