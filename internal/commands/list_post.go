package commands

import "psibot/internal/router"

var (
	postCommands = []*router.Command{awayCommand, bespeakCommand, notifyCommand, recapCommand}
	postControls = []*router.Command{
		hearButton, replyButton, replyForm,
		recapPage,
		writeButton, writeForm, waiveButton, publishedButton,
	}
)
