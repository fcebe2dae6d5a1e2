package commands

import "psibot/internal/router"

var (
	doorCommands = []*router.Command{duelCommand}
	doorControls = []*router.Command{
		helpButton, helpAfreshButton,
		waysButton, readyMadeButton, askNameButton, nameForm, swapMenu, kitMenu,
		inviteButton, borrowMenu, foeMenu, firstFightButton,
		newDuelButton, duelButton,
	}
)
