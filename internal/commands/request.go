// Package commands is the one entrance to the game. A front end turns its input
// into a Request, calls Bot.Handle, and shows the Reply.
package commands

import (
	"psibot/internal/reply"
	"psibot/internal/router"
)

// LargestFile is the limit on a file, in bytes.
const LargestFile = 25 << 20

type (
	User    = router.User
	Role    = router.Role
	Request = router.Request
	Reply   = reply.Reply
	Message = reply.Message
	Button  = reply.Button
	Menu    = reply.Menu
)
