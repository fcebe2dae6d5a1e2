package commands

import (
	"cmp"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/character"
	"psibot/internal/sheetfile"
)

var _ = slash(
	&Command{
		Name: "character import", About: "Bring in a sheet from psibot, Kettlewright or Foundry VTT",
		secretive: true, run: importCharacter,
		Options: []Option{
			fileOption("The JSON file"), npcOption,
			{Name: "name", About: "A name to use in place of the file's", Max: character.LongestName},
		},
	},
	&Command{Name: "character export", About: "Get a sheet as a JSON file", Options: []Option{nameOption}, run: reads(with((*call).subject, exportCharacter))},
)

func exportCharacter(c *call, s *rules.Sheet) error {
	data, err := sheetfile.Write(s)
	if err != nil {
		return err
	}
	return c.attach(s.Name, ".json", data, markup.F("%s, ready for `/character import`. Contacts, effects and temporary energy belong to this campaign, and stay here.", markup.Bold(s.Name)))
}

func importCharacter(c *call) error {
	if err := c.checkFile(sheetfile.Largest); err != nil {
		return err
	}
	s, origin, err := sheetfile.Read(c.File)
	if err != nil {
		return refuse.At("Nothing was imported", err)
	}
	return c.write(func(c *call) error { return refuse.At("Nothing was imported", c.adopt(s, origin)) })
}

func (c *call) adopt(s *rules.Sheet, origin sheetfile.Origin) (err error) {
	if s.Owner, err = c.newOwner(); err != nil {
		return err
	}
	if s.Powers, err = c.powers(strings.Join(s.Powers, ",")); err != nil {
		return refuse.Because("powers: %s If it is homebrew, the GM must add it here first.", err)
	}
	s.Name = cmp.Or(c.args["name"], s.Name)
	if err := character.CheckName(s.Name); err != nil {
		return refuse.Because("name: %s Give another with the option “name”.", err)
	}
	if _, err := c.freeNames(s.Name, 1); err != nil {
		return err
	}
	if err := character.Validate(s, s.Powers); err != nil {
		return err
	}
	s.ID, s.Hidden, s.Fresh = c.game.NewID(s.NPC()), s.NPC(), origin != sheetfile.Psibot
	c.game.Tell(rules.Event{Kind: rules.Created, Actor: s.ID, Manner: string(s.System)})
	c.seat(s)
	c.present(s, s.Fresh)
	if add := c.result.forAudience(s.Audience()); s.Fresh && s.System.HasDice() {
		add.lines = append(add.lines, markup.F("%s has no psionics. To add them, choose Psionic Dice and powers below, or with `/character edit field:psionic_dice` and `/character learn`.", origin))
	} else if s.Fresh {
		add.lines = append(add.lines, markup.F("%s has no psionics, and its class levels are not a Master's. To add them, use `/character edit` on `awakened` or `level`, then `/character learn`.", origin))
	}
	return nil
}
