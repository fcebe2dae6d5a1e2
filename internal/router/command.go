package router

import (
	"slices"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/reply"
)

// A Command is a slash command or subcommand, or what a button, a menu or a form does.
// A control's ID holds its Options in order, and what was picked or filled in follows those.
type Command struct {
	Name     string
	About    string // 100 characters at most
	Options  []Spec
	Who      Who
	Anywhere bool // works without a campaign: in direct messages and for users' own installs
	// Secretive commands answer in private first when they have a secret to
	// tell, because Discord shows the options of one that answers in public.
	Secretive bool
	// Repeats marks a character's action, which their player can take Again.
	Repeats bool
	Run     func(*Call) (reply.Reply, error)
}

// Who may use a command. Some ask for more once they know which character is meant.
type Who int

// The kinds of caller.
const (
	Anyone Who = iota
	GMs
	GMsAndManagers
)

// Option returns the option with exactly this name, or nil.
func (c *Command) Option(name string) *Spec {
	if i := slices.IndexFunc(c.Options, func(o Spec) bool { return o.Name == name }); i >= 0 {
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

// Args are a call's options, checked and in standard form. Each Option reads its own.
type Args struct{ values map[string]string }

// parse checks what was given. Suggestions are wanted of commands half typed,
// so with lenient whatever is wrong is only left out.
func (c *Command) parse(given map[string]string, lenient bool) (Args, error) {
	parsed, known := Args{make(map[string]string, len(given))}, 0
	for _, option := range c.Options {
		typed, ok := given[option.Name]
		if ok {
			known++
		}
		switch value, err := option.normal(typed); {
		case err == nil && value != "":
			parsed.values[option.Name] = value
		case lenient:
		case err != nil:
			return Args{}, err
		case option.Required && c.About == "":
			return Args{}, refuse.Because("“%s” cannot be blank.", option.Name)
		case option.Required:
			return Args{}, refuse.Because("/%s needs “%s”. It goes: %s", c.Name, option.Name, c.Usage())
		}
	}
	if known < len(given) && !lenient {
		return Args{}, refuse.Because("That is not how /%s goes now. It goes: %s", c.Name, c.Usage())
	}
	return parsed, nil
}

// Empty reports whether no option was given.
func (in Args) Empty() bool { return len(in.values) == 0 }

// Without refuses options that mean nothing in this use, rather than ignore them.
func (in Args) Without(why string, options ...Input) error {
	for _, option := range options {
		if o := option.spec(); o.Given(in) {
			return refuse.Because("Leave “%s” out: %s.", o.Name, why)
		}
	}
	return nil
}
