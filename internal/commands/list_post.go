package commands

import "psibot/internal/router"

var (
	postCommands = []*router.Command{bespeakCommand}
	postControls = []*router.Command{hearButton, replyButton, replyForm}
)
