package commands

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/rules/dice"
	"psibot/internal/store"
	"psibot/internal/text"
)

// A Bot plays every server's games. It is safe for concurrent use if its Dice are.
type Bot struct {
	Store *store.Store
	Dice  dice.Roller
	Log   *slog.Logger
}

// Handle answers one request. Any change is on disk before it returns; a
// request that fails, even by panicking, costs nothing but itself.
func (b *Bot) Handle(r Request) (answer Reply) {
	c := &call{Request: r, bot: b}
	defer func() {
		if fault := recover(); fault != nil {
			answer = c.failure(fmt.Errorf("panic: %v\n%s", fault, debug.Stack()))
		}
	}()
	err := c.route()
	switch {
	case err != nil:
	case r.Focus != "":
		err = c.read(suggest)
	default:
		err = c.command.run(c)
	}
	if err != nil {
		return c.failure(err)
	}
	if c.Focus == "" && c.reply.Messages == nil { // all that happened is someone else's secret
		c.say(Message{Private: true, Body: "Done."})
	}
	return c.reply
}

// route finds the command and checks its options.
func (c *call) route() (err error) {
	if c.Button != "" {
		return c.routeButton()
	}
	c.command = Find(c.Command)
	if c.command == nil {
		return refuse.Because("There is no command /%s. /help lists them.", text.Shorten(c.Command, 40))
	}
	c.args, err = c.command.parse(c.Options, c.Focus != "")
	return err
}

// failure is the one way out for errors.
func (c *call) failure(err error) Reply {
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
		name := ""
		if c.command != nil {
			name = c.command.Name
		}
		c.bot.Log.Error("a command failed", "command", name, "server", uint64(c.Server), "error", err)
	}
	if c.Focus != "" {
		return Reply{}
	}
	return reply.Refusal(string(why))
}
