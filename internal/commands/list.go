package commands

import (
	"slices"

	"psibot/internal/router"
)

var routes *router.Router

// /help reads the list, so it cannot be a plain initialiser.
func init() {
	routes = router.New(slices.Concat(postCommands, doorCommands, []*router.Command{
		actCommand, aidCommand,
		attackCommand,
		campaignBind, campaignCreate, campaignDelete, campaignExport, campaignGM, campaignImport, campaignList, campaignSettings,
		characterCreate, characterDelete, characterEdit, characterExport, characterForget, characterImport,
		characterLearn, characterList, characterShow, characterUse,
		concertBegin, concertEnd, concertForm, concertJoin, concertLeave,
		contactCommand,
		damageCommand,
		defendCommand,
		effectAdd, effectEnd, effectTrigger,
		fightCommand,
		helpCommand,
		homebrewBacklash, homebrewExport, homebrewImport, homebrewPower, homebrewRemove,
		itemAdd, itemDrop, itemGive, itemUse,
		logCommand,
		npcAdd, npcClear,
		oddsAttack, oddsContact, oddsPsi, oddsRoll,
		privacyErase, privacyExport,
		psiCommand,
		reactionCommand,
		restCommand,
		rollCommand, rollShort,
		rulesCommand,
		saveCommand,
		statusCommand,
		strikeCommand,
		timeCommand,
		turnAdd, turnEnd, turnNext, turnRemove, turnStart,
		undoCommand,
	}), slices.Concat(postControls, doorControls, []*router.Command{
		actButton, actAsButton, tapButton, tapMenu, tapForm, tapAgain,
		againButton, confirmButton, dismissButton,
		answerButton, statusAnswerButton,
		campaignsPage, deleteCampaignButton, importButton, unstageButton,
		deleteButton, listPage, sheetPage,
		pickMenu, diceButton, rerollButton, rollPowersButton,
		joinButton, giveButton, beginButton,
		scarButton,
		foesButton, moraleButton, nextButton, passButton,
		unbrewButton,
		dropButton, packButton,
		logPage, detailsButton, readButton,
		clearButton,
		eraseButton, moreDataButton,
		rollAgainButton, oddsReadingButton,
		rulesPage,
		statusPage,
		undoButton,
	}))
}

// Groups describes each command that has subcommands.
var Groups = map[string]string{
	"campaign":  "Campaigns, their GMs and their settings",
	"character": "Make, see and change characters",
	"concert":   "Pool energy and modes under one conductor",
	"effect":    "Add, end or trigger something that is running",
	"homebrew":  "The GM's own Cairn powers, backlash rows and monsters",
	"item":      "Gear, by name",
	"npc":       "Monsters and other NPCs",
	"odds":      "Exact chances, with a chart",
	"privacy":   "See or erase what this server stores about you",
	"turn":      "Turn order",
}
