package commands

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/report"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
	"psibot/internal/text"
	"psibot/internal/wording"
)

type visibility string

const everyone, onlyMe, onlyGM visibility = "all", "me", "gm"

var (
	visibilityOption = router.OneOf("visibility", "Who sees it: all, only me, or only the GM", everyone, onlyMe, onlyGM)
	saveAsOption     = router.Words("save_as", "Also keep this roll under a name, in this server").UpTo(40)
	forgetRollOption = router.Bool("forget", "Remove the saved roll that “dice” names, and roll nothing")

	rollCommand = &router.Command{Name: "roll", About: "Roll any dice", Anywhere: true, Secretive: true,
		Options: router.Options(notationOption, visibilityOption, saveAsOption, forgetRollOption), Run: roll}
	rollShort = &router.Command{Name: "r", About: "Short for /roll", Anywhere: true, Secretive: true,
		Options: rollCommand.Options, Run: roll}

	rollAgainButton = &router.Command{Name: "again", Anywhere: true, Secretive: true,
		Options: router.Options(visibilityOption, notationOption), Run: roll}
)

func roll(c *router.Call) (reply.Reply, error) {
	if forgetRollOption.In(c.In) {
		return router.Writes(forgetRoll)(c)
	}
	seenBy := visibilityOption.In(c.In)
	asked, err := readRolls(c)
	switch {
	case err != nil && saveAsOption.Given(c.In):
		return reply.Reply{}, err
	case err != nil:
		return offerReadings(err, "again", string(seenBy))
	case asked.secret && seenBy != onlyGM:
		seenBy = onlyMe
	}
	if seenBy != onlyGM && !saveAsOption.Given(c.In) {
		return reply.Say(rolled(c, asked, seenBy)), nil
	}
	return c.Make(func(m *play.Move) error {
		if err := saveRoll(m, c.In, asked.rolls); err != nil {
			return err
		}
		if seenBy == onlyGM {
			rollForGM(m, asked.rolls)
		} else {
			m.Say(rolled(c, asked, seenBy))
		}
		return nil
	})
}

func rolled(c *router.Call, asked askedRolls, seenBy visibility) reply.Message {
	rolls := asked.rolls
	var totals []string
	var lines []markup.Text
	for _, e := range rolls {
		results := e.Roll(c.Table.Dice)
		totals = append(totals, text.Names(results, wording.Total)...)
		lines = append(lines, markup.Join(" ", "`"+markup.Text(e.String())+"`", markup.Escape(e.Label)),
			wording.Rolls(results, rules.ShownDice/len(rolls)))
	}
	if saveAsOption.Given(c.In) {
		lines = append(lines, markup.F("Saved as %s.", markup.Bold(saveAsOption.In(c.In))))
	}
	if c.Button != "" { // Discord shows who typed a command, but not who pressed a button
		lines = append(lines, "Rolled by "+report.Mention(c.User))
	}
	m := reply.Message{Private: seenBy == onlyMe, Tone: reply.Psionic, Body: markup.Lines(lines...),
		Title: "🎲 " + markup.Text(text.Shorten(strings.Join(totals, " · "), 200))}
	// A quick roll stores nothing, so the button must carry all of it, if it can.
	id := reply.AnywhereID("again", string(seenBy), cmp.Or(asked.byScore, dice.Written(rolls...)))
	if text.Length(id) > reply.LongestID {
		id = reply.AnywhereID("again", string(seenBy), unlabelled(rolls))
	}
	if text.Length(id) <= reply.LongestID {
		m.Rows = [][]reply.Button{{{ID: id, Label: "Again"}}}
	}
	m.Fit()
	return m
}

func unlabelled(rolls []*dice.Expression) string {
	return strings.Join(text.Names(rolls, (*dice.Expression).String), "; ")
}

// saveRoll keeps a score by its name, so that it follows the sheet, and another saved roll as it now stands.
func saveRoll(m *play.Move, in router.Args, rolls []*dice.Expression) error {
	name, notation := saveAsOption.In(in), notationOption.In(in)
	if name == "" {
		return nil
	}
	if slices.Contains(rules.AllScores, rules.Stat(strings.ToUpper(name))) {
		return refuse.Because("In dice, %[1]s means your score, so it cannot name a roll. Try “%[1]s save”.",
			strings.ToUpper(name))
	}
	_, notDice := dice.Read(name, nil)
	if _, ambiguous := errors.AsType[dice.Ambiguous](notDice); notDice == nil || ambiguous || text.Fold(name) == "" {
		return refuse.Because("“%s” would be read as dice, so it cannot name a roll. Start the name with a word.", name)
	}
	if !standsAlone(m.Scene, notation, rolls) {
		notation = unlabelled(rolls)
	}
	return m.Campaigns.SaveRoll(m.User, campaign.SavedRoll{Name: name, Dice: notation})
}

func forgetRoll(m *play.Move, in router.Args) error {
	saved, err := text.PickFrom("saved roll", notationOption.In(in), m.Campaigns.SavedRolls(m.User), savedName)
	if err := cmp.Or(err, in.Without("forgetting a roll takes only its name", saveAsOption)); err != nil {
		return err
	}
	m.Say(reply.Message{Private: true,
		Body: markup.F("Your saved roll %s, which was %s, is removed.", markup.Bold(saved.Name), saved.Dice)})
	return m.Campaigns.SaveRoll(m.User, campaign.SavedRoll{Name: saved.Name})
}

// rollForGM keeps the roll in the log, where only a GM can read it. The caller
// is answered in private, or Discord would show the table what was rolled for.
func rollForGM(m *play.Move, rolls []*dice.Expression) {
	m.Game.Tell(rules.Event{Fact: rules.RolledForGM{}})
	for _, e := range rolls {
		fact := rules.Rolled{Notation: e.String(), Results: dice.Trim(e.Roll(m.Game.Dice), rules.ShownDice/len(rolls))}
		m.Game.Tell(rules.Event{Audience: rules.Only(), Note: m.Game.Note(e.Label), Fact: fact})
	}
	if !m.GM {
		m.Private.Lines = []markup.Text{"Rolled `" + markup.Text(unlabelled(rolls)) + "`. Only the GM can read the result."}
	}
}
