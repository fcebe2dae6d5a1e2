package commands

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/text"
)

const largestHomebrew = 1 << 20

var brewOption = Option{Name: "name", About: "A power, or a row such as Backlash 9", Required: true, suggest: among(brewNames)}

var _ = slash(
	&Command{Name: "homebrew power", About: "GM: write or rewrite a Cairn power", Who: GMs, run: writes(brewPower),
		Options: []Option{
			{Name: "name", About: "Its name", Required: true, Max: cairn.LongestName},
			{Name: "text", About: "What it does; [dice] and [sum] are filled in", Required: true, Max: cairn.LongestText},
			{Name: "duration", About: "Like [dice] hours, 3 rounds, instant or until ended; [sum] x 10 minutes if left out", Max: cairn.LongestDetail},
			{Name: "range", About: "Like touch or [sum] yd; 40 ft if left out", Max: cairn.LongestDetail},
		}},
	&Command{Name: "homebrew backlash", About: "GM: rewrite a backlash row", Who: GMs, run: writes(brewRow),
		Options: []Option{
			required(number("sum", "The row", cairn.LowestRow, cairn.HighestRow)),
			{Name: "text", About: "What happens; [dice] and [sum] are filled in", Required: true, Max: cairn.LongestText},
			{Name: "effect", About: "To enforce: lasts 2 rests; lockout 1d6 hours; fatigue 1; fatigue on 3 for 1 day; damage 1d4 WIL", Max: cairn.LongestDetail},
			{Name: "name", About: "A name for it", Max: cairn.LongestName},
		}},
	&Command{Name: "homebrew remove", About: "GM: remove a power or a row, after asking", Who: GMs, Options: []Option{brewOption}, run: reads(askToRemoveBrew)},
	&Command{Name: "homebrew import", About: "GM: add the powers and rows in a TOML file", Who: GMs, Options: []Option{fileOption("The TOML file")}, run: importBrew},
	&Command{Name: "homebrew export", About: "GM: get this campaign's homebrew as a TOML file, to edit or pass on", Who: GMs, run: reads(exportBrew)},
)

var _ = buttons(&Command{Name: "unbrew", Who: GMs, Options: []Option{brewOption}, run: writes(removeBrew)})

func brewPower(c *call) error {
	brew := campaign.Homebrew{Powers: []cairn.Power{{Name: c.args["name"], Text: c.args["text"], Duration: c.args["duration"], Range: c.args["range"]}}}
	c.result.public.lines = []markup.Text{markup.Escape(c.args["text"]), "Characters take it up with `/character learn`."}
	return c.brewOne(brew)
}

func brewRow(c *call) error {
	brew := campaign.Homebrew{Rows: []cairn.Backlash{{Sum: c.args.number("sum", 0), Name: c.args["name"], Text: c.args["text"], Effect: c.args["effect"]}}}
	c.result.public.lines = []markup.Text{markup.Escape(c.args["text"]), markup.Escape(c.args["effect"])}
	return c.brewOne(brew)
}

func (c *call) brewOne(brew campaign.Homebrew) error {
	if err := brew.Tidy(false); err != nil {
		return err
	}
	return c.brew(brew)
}

func (c *call) brew(brew campaign.Homebrew) error {
	for _, power := range brew.Powers {
		c.game.Tell(rules.Event{Kind: rules.Brewed, Power: power.Name})
	}
	for _, row := range brew.Rows {
		c.game.Tell(rules.Event{Kind: rules.Brewed, Amount: row.Sum})
	}
	return c.ledger.Brew(brew)
}

func importBrew(c *call) error {
	if err := c.checkFile(largestHomebrew); err != nil {
		return err
	}
	var brew campaign.Homebrew
	err := text.ReadTOML(c.File, &brew)
	if err == nil {
		err = brew.Tidy(true)
	}
	if err == nil && len(brew.Powers)+len(brew.Rows) == 0 {
		err = refuse.Because("The file has no [[power]] or [[backlash]] in it.")
	}
	if err != nil {
		return refuse.At("Nothing was imported", err)
	}
	return c.write(func(c *call) error { return c.brew(brew) })
}

const brewHeader = `# Homebrew for psibot. Load it with /homebrew import.
# A [[power]] has a name and a text, and perhaps a duration and a range.
# A [[backlash]] has a sum and a text, and perhaps a name and an effect, such as:
#   ` + cairn.Vocabulary + `
# [dice] and [sum] are filled in.

`

func exportBrew(c *call) error {
	brew := c.ledger.Homebrew()
	data, err := toml.Marshal(brew)
	if err != nil {
		return err
	}
	return c.attach(c.ledger.Name, ".homebrew.toml", append([]byte(brewHeader), data...),
		markup.F("%s and %s, ready for `/homebrew import`.", text.Count(len(brew.Powers), "power"), text.Count(len(brew.Rows), "backlash row")))
}

const rowPrefix = "Backlash "

func brewNames(c *call) []string {
	return append(c.ledger.PowerNames(), text.Names(c.ledger.Homebrew().Rows, func(row cairn.Backlash) string { return rowPrefix + digits(row.Sum) })...)
}

// brewMeant takes a bare number for a row.
func (c *call) brewMeant() (string, error) {
	typed := c.args["name"]
	if _, err := strconv.Atoi(typed); err == nil {
		typed = rowPrefix + typed
	}
	return pick("homebrew power or row", typed, brewNames(c))
}

func askToRemoveBrew(c *call) error {
	name, err := c.brewMeant()
	if err == nil {
		c.confirm(Message{Body: markup.F("Remove %s? Whoever knows a power forgets it, and a row goes back to the usual one.", markup.Bold(name))}, "unbrew", name)
	}
	return err
}

func removeBrew(c *call) error {
	name := c.args["name"]
	if !slices.Contains(brewNames(c), name) {
		return refuse.Because("%s has already been removed.", name)
	}
	if _, isPower := c.ledger.Power(name); !isPower {
		sum, err := strconv.Atoi(strings.TrimPrefix(name, rowPrefix))
		c.ledger.RemoveRow(sum)
		c.game.Tell(rules.Event{Kind: rules.Brewed, Amount: sum, Passed: true})
		return err
	}
	c.ledger.RemovePower(name)
	c.game.Tell(rules.Event{Kind: rules.Brewed, Power: name, Passed: true})
	for _, s := range c.game.Sheets(c.ledger.Everyone()) {
		if s.Knows(name) {
			s.Powers = slices.DeleteFunc(s.Powers, func(power string) bool { return power == name })
			c.game.Tell(rules.Event{Kind: rules.Forgot, Audience: s.Audience(), Actor: s.ID, Power: name})
		}
	}
	return nil
}
