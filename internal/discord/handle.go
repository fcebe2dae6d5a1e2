package discord

import (
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"psibot/internal/reply"
	"psibot/internal/router"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"
)

const (
	deadline   = 3 * time.Second // Discord's, for the first response
	deferAfter = 2 * time.Second
)

// accept hands an interaction to a worker, without holding up the gateway's reader.
func (c *Client) accept(raw []byte) {
	if err := c.workers.start(raw); errors.Is(err, errFull) {
		c.log.Warn("an interaction was dropped, as too many are in flight")
	}
}

func (c *Client) answer(raw []byte) {
	if err := c.handle(raw); err != nil {
		c.log.Error("an interaction was not answered", "error", err)
	}
}

func (c *Client) handle(raw []byte) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
	}()
	x := &exchange{api: c.api}
	if err := json.Unmarshal(raw, &x.interaction); err != nil {
		return err
	}
	x.received = time.Now()
	x.age = c.api.clock.age(x.ID)
	if x.age > deadline {
		c.log.Warn("an interaction came too late to answer, so nothing was rolled", "age", x.age.Round(time.Millisecond))
		return nil
	}
	request := x.request()
	lane, verdict := c.door.admit(request)
	switch {
	case verdict == repeated:
		return nil
	case x.Type == discordgo.InteractionApplicationCommandAutocomplete:
		var answer reply.Reply
		if verdict == admitted {
			c.door.run(lane, func() { answer = c.suggest(request) })
		}
		return x.suggest(answer.Suggestions)
	case verdict == tooFast:
		err = x.prepare(reply.Refusal(fmt.Sprintf("That is more than %d commands a second, so nothing was done. Wait a moment.", perSecond)))
	case verdict == crowded:
		err = x.prepare(reply.Refusal("This server has too many commands waiting, so nothing was done. Try again in a moment."))
	default:
		x.deferIfLate()
		c.door.run(lane, func() { err = x.prepare(c.play(x, request)) })
	}
	if err != nil {
		return err
	}
	return x.deliver()
}

// suggest never runs a command: without a focused option, the request would read as one.
func (c *Client) suggest(request router.Request) reply.Reply {
	if request.Focus == "" {
		return reply.Reply{}
	}
	return c.bot.Handle(request)
}

func (c *Client) play(x *exchange, request router.Request) reply.Reply {
	if file, attached := x.Data.Resolved.Attachments[request.Options["file"]]; attached {
		request.Fetch = func(largest int) ([]byte, error) { return c.download(file, largest) }
	}
	return c.bot.Handle(request)
}
