package commands

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/play"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
	"psibot/internal/text"
)

var notationOption = router.Words("dice", "Dice such as d20+2, 4d6kh3, 6d10 t7 or d20<=WIL, or one of your saved rolls").
	Needed().UpTo(dice.MostCharacters).Suggesting(suggestRolls)

func savedName(r campaign.SavedRoll) string { return r.Name }

// suggestRolls leads with what was typed, which a phone otherwise makes hard to send.
func suggestRolls(s *play.Scene, _ router.Args, typed string) []string {
	saved := text.Suggest(typed, text.Names(s.Campaigns.SavedRolls(s.User), savedName))
	if _, err := dice.Read(typed, (&diceNames{scene: s}).lookUp); err == nil && !slices.Contains(saved, typed) {
		return append([]string{typed}, saved...)
	}
	return saved
}

// diceNames is what words mean in a caller's dice: their character's scores, and their saved rolls.
type diceNames struct {
	scene  *play.Scene
	saved  []campaign.SavedRoll
	secret bool // an NPC's score has been used
}

func (n *diceNames) lookUp(name string) (dice.Meaning, bool) {
	if score := rules.Stat(strings.ToUpper(name)); slices.Contains(rules.AllScores, score) {
		if s := n.scene.Usual(); s != nil && s.Has(s.System.StandIn(score)) {
			n.secret = n.secret || s.NPC()
			return dice.Meaning{Score: s.Score(score).Now, Modifier: n.scene.Game.Modifier(s, score), Name: string(score)}, true
		}
	}
	if n.saved == nil {
		n.saved = n.scene.Campaigns.SavedRolls(n.scene.User)
	}
	for _, roll := range n.saved {
		if text.Fold(roll.Name) == name {
			return dice.Meaning{Notation: roll.Dice, Name: roll.Name}, true
		}
	}
	return dice.Meaning{}, false
}

// read takes notation, or else the start of a saved roll's name.
func (n *diceNames) read(typed string) ([]*dice.Expression, error) {
	rolls, notDice := dice.Read(typed, n.lookUp)
	n.saved = n.scene.Campaigns.SavedRolls(n.scene.User)
	saved, err := text.PickFrom("saved roll", typed, n.saved, savedName)
	switch {
	case notDice == nil && (err != nil || text.Fold(saved.Name) != text.Fold(typed)):
		return rolls, nil
	case err != nil && (len(n.saved) == 0 || strings.ContainsAny(typed, "0123456789")):
		return nil, notDice
	case err != nil:
		return nil, err
	}
	if rolls, err = dice.Read(saved.Dice, n.lookUp); err == nil {
		rolls[0].Label = cmp.Or(rolls[0].Label, saved.Name)
	}
	return rolls, err
}

type askedRolls struct {
	rolls  []*dice.Expression
	secret bool
}

// readRolls looks at the store only if the notation has a name in it.
func readRolls(c *router.Call) (asked askedRolls, err error) {
	typed, named := notationOption.In(c.In), false
	asked.rolls, err = dice.Read(typed, func(string) (dice.Meaning, bool) {
		named = true
		return dice.Meaning{}, false
	})
	if err == nil && !named {
		return asked, nil
	}
	_, err = c.Look(func(s *play.Scene) (none reply.Reply, err error) {
		names := &diceNames{scene: s}
		asked.rolls, err = names.read(typed)
		asked.secret = names.secret
		return none, err
	})
	return asked, err
}

// offerReadings turns notation on which bots disagree into a button for each reading. Any other error passes through.
func offerReadings(err error, command string, options ...string) (reply.Reply, error) {
	ambiguous, ok := errors.AsType[dice.Ambiguous](err)
	if !ok {
		return reply.Reply{}, err
	}
	answer := reply.Refusal(ambiguous.Error())
	var buttons []reply.Button
	for _, reading := range ambiguous.Readings {
		if id := reply.AnywhereID(command, append(options, reading.Notation)...); text.Length(id) <= reply.LongestID {
			buttons = append(buttons, reply.Button{ID: id, Label: text.Shorten(reading.Label, reply.LongestLabel), Style: reply.Primary})
		}
	}
	answer.Messages[0].Rows = reply.InRows(buttons...)
	return answer, nil
}
