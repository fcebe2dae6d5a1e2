package commands

import (
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
)

// The limits on text, in characters.
const (
	noteLength = 500
	listLength = 3000
)

// The options that several commands share.
var (
	asOption      = router.Words("as", "Act as another of your characters; the GM may name anyone").Suggesting(suggestControlled)
	subjectOption = router.Words("name", "The character, if not your active one").Suggesting(suggestControlled)
	targetOption  = router.Words("target", "Whom it is aimed at").Suggesting(suggestCharacters)
	energyOption  = router.Int("energy", "Spirit Masters: the energy to spend, which picks the tier; the lowest if left out",
		0, spirit.MostAllowance)
	noteOption  = router.Words("note", "The limb, question, memory, triggers or the like").UpTo(noteLength)
	quickOption = router.Bool("quick", "Roll without your sheet, and store nothing")

	characterID = router.ID[rules.ID]("character")
	pageOption  = router.Int("page", "", 1, 1<<20).Needed()
)

func groupOption(name, about string) router.Option[string] {
	return router.Words(name, about).UpTo(listLength).Suggesting(suggestGroup)
}
