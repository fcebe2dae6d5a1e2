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
	scored bool // a score has been used
	secret bool // and it was an NPC's
}

func (n *diceNames) lookUp(name string) (dice.Meaning, bool) {
	if score := rules.Stat(strings.ToUpper(name)); slices.Contains(rules.AllScores, score) {
		if s := n.scene.Usual(); s != nil && s.Has(s.System.StandIn(score)) {
			n.scored, n.secret = true, s.NPC()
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
func (n *diceNames) read(typed string) (asked askedRolls, err error) {
	rolls, notDice := dice.Read(typed, n.lookUp)
	n.saved = n.scene.Campaigns.SavedRolls(n.scene.User)
	saved, err := text.PickFrom("saved roll", typed, n.saved, savedName)
	switch {
	case notDice == nil && (err != nil || text.Fold(saved.Name) != text.Fold(typed)):
	case err != nil && (len(n.saved) == 0 || strings.ContainsAny(typed, "0123456789")):
		return asked, notDice
	case err != nil:
		return asked, err
	default:
		if rolls, err = dice.Read(saved.Dice, n.lookUp); err != nil {
			return asked, err
		}
		typed, rolls[0].Label = saved.Dice, cmp.Or(rolls[0].Label, saved.Name)
	}
	asked = askedRolls{rolls: rolls, secret: n.secret}
	if n.scored && standsAlone(n.scene, typed, rolls) {
		asked.byScore = typed
	}
	return asked, nil
}

// standsAlone reports whether notation gives these rolls with no help from a saved one.
func standsAlone(s *play.Scene, notation string, rolls []*dice.Expression) bool {
	same, err := dice.Read(notation, (&diceNames{scene: s, saved: []campaign.SavedRoll{}}).lookUp)
	return err == nil && unlabelled(same) == unlabelled(rolls)
}

type askedRolls struct {
	rolls   []*dice.Expression
	byScore string // the notation, if it names a score, which Again must read afresh
	secret  bool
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
		asked, err = (&diceNames{scene: s}).read(typed)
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
			buttons = append(buttons, reply.Button{ID: id, Label: text.Shorten(reading.Label, reply.LongestLabel),
				Style: reply.Primary})
		}
	}
	answer.Messages[0].Rows = reply.InRows(buttons...)
	return answer, nil
}
