package commands

import "psibot/internal/router"

var doorCommands, doorControls []*router.Command
