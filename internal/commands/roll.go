package commands

import (
	"cmp"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
	"psibot/internal/text"
	"psibot/internal/wording"
)

var (
	notationOption   = Option{Name: "dice", About: "Dice such as d20+2, 4d6kh3 or 3#2d6!, or one of your saved rolls", Required: true, Max: dice.MostCharacters, suggest: suggestRolls}
	visibilityOption = Option{Name: "visibility", About: "Who sees it: all, only me, or only the GM", Choices: []string{"all", "me", "gm"}}
)

var _ = slash(&Command{
	Name: "roll", About: "Roll any dice", Anywhere: true, secretive: true, run: roll,
	Options: []Option{
		notationOption, visibilityOption,
		{Name: "save_as", About: "Also keep this roll under a name, in this server", Max: 40},
		flag("forget", "Remove the saved roll that “dice” names, and roll nothing"),
	},
})

var _ = buttons(&Command{Name: "again", Anywhere: true, Options: []Option{visibilityOption, notationOption}, run: roll})

func savedName(r campaign.SavedRoll) string { return r.Name }

// suggestRolls leads with what was typed, which a phone otherwise makes hard to send.
func suggestRolls(c *call, typed string) []string {
	saved := text.Suggest(typed, text.Names(c.server.SavedRolls(c.User), savedName))
	if _, err := dice.Parse(typed); err == nil {
		return append([]string{typed}, saved...)
	}
	return saved
}

// notation reads dice, or else the name of a saved roll. Dice need no look at the store.
func (c *call) notation() (*dice.Expression, error) {
	expression, notDice := dice.Parse(c.args["dice"])
	if notDice == nil {
		return expression, nil
	}
	err := c.read(func(c *call) (err error) {
		rolls := c.server.SavedRolls(c.User)
		saved, err := text.PickFrom("saved roll", c.args["dice"], rolls, savedName)
		switch {
		case err != nil && (len(rolls) == 0 || strings.ContainsAny(c.args["dice"], "0123456789")):
			return notDice
		case err != nil:
			return err
		}
		if expression, err = dice.Parse(saved.Dice); err == nil {
			expression.Label = cmp.Or(expression.Label, saved.Name)
		}
		return err
	})
	return expression, err
}

func roll(c *call) error {
	if c.args.flag("forget") {
		return c.write(forgetRoll)
	}
	expression, err := c.notation()
	switch {
	case err != nil:
		return err
	case c.args["visibility"] == "gm":
		return c.write(func(c *call) error { return c.rollForGM(expression) })
	case c.args.has("save_as"):
		if err := c.write(func(c *call) error { return c.saveRoll(expression) }); err != nil {
			return err
		}
	}
	c.say(c.rolled(expression))
	return nil
}

// written is notation that reads back as the same roll, with its label.
func written(e *dice.Expression) string {
	if e.Label == "" {
		return e.String()
	}
	return e.String() + " ! " + e.Label
}

func (c *call) rolled(e *dice.Expression) Message {
	results, notation := e.Roll(c.bot.Dice), e.String()
	m := Message{
		Private: c.args["visibility"] == "me", Tone: reply.Psionic,
		Title: "🎲 " + markup.Text(text.Shorten(strings.Join(text.Names(results, wording.Total), " · "), 200)),
		Body:  markup.Lines(markup.Join(" ", "`"+markup.Text(notation)+"`", markup.Escape(e.Label)), wording.Rolls(results, 1200)),
	}
	if c.args.has("save_as") {
		m.Body += markup.F("\nSaved as %s.", markup.Bold(c.args["save_as"]))
	}
	// A quick roll stores nothing, so the button must carry all of it, if it can.
	for _, again := range []string{written(e), strings.ReplaceAll(notation, " ", "")} {
		if id := buttonID("again", "", []string{c.args["visibility"], again}); text.Length(id) <= longestID {
			m.Rows = [][]Button{{{ID: id, Label: "Again"}}}
			break
		}
	}
	return m
}

func (c *call) saveRoll(e *dice.Expression) error {
	name := c.args["save_as"]
	if _, err := dice.Parse(name); err == nil || text.Fold(name) == "" {
		return refuse.Because("“%s” would be read as dice, so it cannot name a roll. Start the name with a word.", name)
	}
	notation := c.args["dice"]
	if _, err := dice.Parse(notation); err != nil { // it named another saved roll
		notation = strings.ReplaceAll(e.String(), " ", "")
	}
	return c.server.SaveRoll(c.User, campaign.SavedRoll{Name: name, Dice: notation})
}

func forgetRoll(c *call) error {
	saved, err := text.PickFrom("saved roll", c.args["dice"], c.server.SavedRolls(c.User), savedName)
	if err := cmp.Or(err, c.args.without("forgetting a roll takes only its name", "save_as")); err != nil {
		return err
	}
	c.say(Message{Private: true, Body: markup.F("Your saved roll %s, which was %s, is removed.", markup.Bold(saved.Name), saved.Dice)})
	return c.server.SaveRoll(c.User, campaign.SavedRoll{Name: saved.Name})
}

// rollForGM keeps the roll in the log, where only a GM can read it. The caller
// is answered in private, or Discord would show the table what was rolled for.
func (c *call) rollForGM(e *dice.Expression) error {
	if c.args.has("save_as") {
		if err := c.saveRoll(e); err != nil {
			return err
		}
	}
	c.game.Tell(rules.Event{Kind: rules.RolledForGM})
	c.game.Tell(rules.Event{Kind: rules.Rolled, Audience: rules.Only(), Text: e.String(), Note: rules.Note{Text: e.Label},
		Figures: &rules.Figures{Rolls: e.Roll(c.game.Dice)}})
	if !c.gm {
		c.result.private.lines = []markup.Text{"Rolled `" + markup.Text(e.String()) + "`. Only the GM can read the result."}
	}
	return nil
}
