package commands

import "psibot/internal/router"

var postCommands, postControls []*router.Command
