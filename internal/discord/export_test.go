package discord

import (
	"psibot/internal/reply"
	"psibot/internal/router"
)

// SetHandler puts a script in place of the game.
func (c *Client) SetHandler(handler func(router.Request) reply.Reply) { c.handler = handler }
