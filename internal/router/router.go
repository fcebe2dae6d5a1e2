package router

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/format1"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/store"
	"psibot/internal/text"
)

// A Router finds the command that a request is for.
type Router struct{ slash, controls map[string]*Command }

// New returns a router for some slash commands and some controls. It panics if two of either share a name.
func New(slash, controls []*Command) *Router { return &Router{byName(slash), byName(controls)} }

func byName(commands []*Command) map[string]*Command {
	named := map[string]*Command{}
	for _, command := range commands {
		if named[command.Name] != nil {
			panic("two commands are called " + command.Name)
		}
		named[command.Name] = command
	}
	return named
}

func sorted(commands map[string]*Command) []*Command {
	return slices.SortedFunc(maps.Values(commands), func(a, b *Command) int { return cmp.Compare(a.Name, b.Name) })
}

// All returns the slash commands, by name.
func (r *Router) All() []*Command { return sorted(r.slash) }

// Controls returns what buttons, menus and forms do, by name.
func (r *Router) Controls() []*Command { return sorted(r.controls) }

// Find returns the slash command with exactly this name, or nil.
func (r *Router) Find(name string) *Command { return r.slash[name] }

// Handle answers one request. Any change is on disk before it returns; a
// request that fails, even by panicking, costs nothing but itself.
func (r *Router) Handle(table play.Table, log *slog.Logger, request Request) (answer reply.Reply) {
	c := &Call{Request: request, Table: table, router: r}
	defer func() {
		if fault := recover(); fault != nil {
			answer = c.failure(log, fmt.Errorf("panic: %v\n%s", fault, debug.Stack()))
		}
	}()
	err := c.route()
	switch {
	case err != nil:
	case c.Focus != "":
		answer, err = c.Look(c.suggest)
	default:
		answer, err = c.command.Run(c)
	}
	if err != nil {
		return c.failure(log, err)
	}
	if c.Focus == "" && answer.Messages == nil && answer.Form == nil { // all that happened is someone else's secret
		return reply.Say(reply.Message{Private: true, Body: "Done."})
	}
	return answer
}

// route finds the command and checks its options.
func (c *Call) route() (err error) {
	if c.Button != "" {
		return c.routeControl()
	}
	if c.command = c.router.Find(c.Command); c.command == nil {
		return refuse.Because("There is no command /%s. /help lists them.", text.Shorten(c.Command, 40))
	}
	c.In, err = c.command.parse(c.Options, c.Focus != "")
	return err
}

var errUnknownControl = refuse.Because("I do not know that button. Use its command again for a new one.")

func (c *Call) routeControl() (err error) {
	c.Button = format1.Button(c.Button)
	if c.command = c.router.controls[reply.CommandOf(c.Button)]; c.command == nil {
		return errUnknownControl
	}
	entered := c.Filled
	if c.Picked != nil {
		entered = []string{strings.Join(c.Picked, ",")}
	}
	options := c.command.Options
	stamp, values := reply.Split(c.Button, max(len(options)-len(entered), 0))
	if len(values)+len(entered) != len(options) {
		return errUnknownControl
	}
	if stamp != "" || !c.command.Anywhere {
		from, ok := campaign.ParseStamp(stamp)
		if c.from = &from; !ok {
			return errUnknownControl
		}
	}
	given := map[string]string{}
	for i, value := range slices.Concat(values, entered) {
		given[options[i].Name] = value
	}
	c.In, err = c.command.parse(given, false)
	if _, refused := errors.AsType[refuse.Refusal](err); err != nil && (!refused || c.Filled == nil) {
		return errUnknownControl
	}
	return err
}

// Discord's limits on suggestions.
const (
	MostSuggestions   = 25
	LongestSuggestion = 100
)

func (c *Call) suggest(s *play.Scene) (answer reply.Reply, _ error) {
	option, typed := c.command.Option(c.Focus), c.Options[c.Focus]
	if option == nil || option.suggest == nil || text.Length(typed) > option.Longest() {
		return answer, nil
	}
	delete(c.In.values, c.Focus)
	for _, suggestion := range option.suggest(s, c.In, text.Clean(typed)) {
		if text.Length(suggestion) <= LongestSuggestion && len(answer.Suggestions) < MostSuggestions {
			answer.Suggestions = append(answer.Suggestions, suggestion)
		}
	}
	return answer, nil
}

// failure is the one way out for errors.
func (c *Call) failure(log *slog.Logger, err error) reply.Reply {
	why, refused := errors.AsType[refuse.Refusal](err)
	switch {
	case errors.Is(err, store.ErrDuplicate):
		why, refused = "That has already been done, once. /status and /log have the result.", true
	case errors.Is(err, store.ErrUnsure):
		why = "The disk failed as I saved that, so it may or may not count. Once I am back, /log will show."
	case errors.Is(err, store.ErrNotSaved):
		why = "I could not save that, so it does not count. Whoever hosts the bot should look at its disk and its log."
	case !refused:
		why = "Something went wrong on my side. /log shows whether it took effect, and whoever hosts the bot will find the cause in its own log."
	}
	if !refused {
		log.Error("a command failed", "command", cmp.Or(c.Command, reply.CommandOf(c.Button)),
			"server", uint64(c.Server), "error", err)
	}
	if c.Focus != "" {
		return reply.Reply{}
	}
	return reply.Refusal(string(why))
}
