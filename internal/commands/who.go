package commands

import (
	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

var (
	asOption     = Option{Name: "as", About: "Act as another of your characters; the GM may name anyone", suggest: suggestControlled}
	nameOption   = Option{Name: "name", About: "The character, if not your active one", suggest: suggestControlled}
	targetOption = Option{Name: "target", About: "Whom it is aimed at", suggest: suggestCharacters}
)

var errNoCharacter = refuse.Because("You have no character in this campaign. Make one with /character create.")

// named returns the character that was meant.
func (c *call) named(typed string) (*rules.Sheet, error) {
	card, err := c.ledger.Find(typed, c.gm)
	return c.game.Sheet(card.ID), err
}

// namedAll reads a list of names.
func (c *call) namedAll(list string) (sheets []*rules.Sheet, err error) {
	for _, name := range text.Split(list) {
		s, err := c.named(name)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}

// target returns nil if none was given.
func (c *call) target() (*rules.Sheet, error) {
	if !c.args.has("target") {
		return nil, nil
	}
	return c.named(c.args["target"])
}

// active returns the character that the caller last chose, or else their newest, or nil.
func (c *call) active() *rules.Sheet {
	if s := c.game.Sheet(c.ledger.Active(c.User)); s != nil && c.controls(s) {
		return s
	}
	if owned := c.ledger.Owned(c.User); len(owned) > 0 {
		return c.game.Sheet(owned[len(owned)-1])
	}
	return nil
}

// usual is whom the caller acts as by default: for the GM, the NPC whose turn it is.
func (c *call) usual() *rules.Sheet {
	if c.gm {
		if s := c.game.Sheet(c.ledger.Turns().Whose()); s != nil && s.NPC() {
			return s
		}
	}
	return c.active()
}

func (c *call) hasCharacter() bool {
	return len(c.ledger.Owned(c.User)) > 0 || c.gm && c.usual() != nil
}

// actor returns who is acting, if the caller may act for them.
func (c *call) actor() (*rules.Sheet, error) { return c.controlled("as", c.usual) }

// subject returns whose sheet is meant, if it is the caller's to handle.
func (c *call) subject() (*rules.Sheet, error) { return c.controlled("name", c.active) }

func (c *call) controlled(option string, otherwise func() *rules.Sheet) (*rules.Sheet, error) {
	s, err := c.chosen(option, otherwise)
	if err != nil {
		return nil, err
	}
	return s, c.mayControl(s)
}

func (c *call) chosen(option string, otherwise func() *rules.Sheet) (*rules.Sheet, error) {
	if c.args.has(option) {
		return c.named(c.args[option])
	}
	switch s := otherwise(); {
	case s != nil:
		return s, nil
	case c.gm:
		return nil, refuse.Because("Say which character, with “%s”, or choose one with /character use.", option)
	}
	return nil, errNoCharacter
}

// pressedFor returns the character that a button names, if the caller may act for them.
func (c *call) pressedFor() (*rules.Sheet, error) {
	s := c.game.Sheet(c.args.id("character"))
	if !c.viewer().Knows(s) {
		return nil, refuse.Because("That character has been deleted, or their making was undone.")
	}
	return s, c.mayControl(s)
}

// pair returns the actor and the target, who may be nil.
func (c *call) pair() (actor, target *rules.Sheet, err error) {
	if actor, err = c.actor(); err == nil {
		target, err = c.target()
	}
	return actor, target, err
}

// asActor is the step of a command that needs only to know who is acting.
func asActor(step func(*call, *rules.Sheet) error) func(*call) error {
	return with((*call).actor, step)
}

// with finds a character, then takes a step with them.
func with(find func(*call) (*rules.Sheet, error), step func(*call, *rules.Sheet) error) func(*call) error {
	return func(c *call) error {
		s, err := find(c)
		if err != nil {
			return err
		}
		return step(c, s)
	}
}

func sheetName(s *rules.Sheet) string { return s.Name }
