package commands

import (
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// Every decision about who may do what is made in this file. Commands, buttons
// and suggestions all pass through permit, and nothing in a button's id is
// taken as leave to act.

var errNoServer = refuse.Because("That needs a campaign, so it works only in a server that has added the bot. Quick rolls work anywhere.")

// runs reports whether the caller is a campaign's GM.
func (c *call) runs(listing campaign.Campaign) bool {
	if !listing.NamesGMs() {
		return c.Manager && c.Server != 0
	}
	return slices.Contains(listing.Users, c.User) || slices.ContainsFunc(c.Roles, func(role Role) bool { return slices.Contains(listing.Roles, role) })
}

func (c *call) permit() error {
	switch {
	case c.Server == 0 && !c.command.Anywhere:
		return errNoServer
	case c.from != nil && *c.from != c.ledger.ID:
		return refuse.Because("That button is from another campaign, or from before this one was imported or deleted. /status has this campaign's buttons.")
	case c.command.Who == GMs, c.command.Who == GMsAndManagers && !c.Manager:
		return c.onlyGM("do that")
	}
	return nil
}

func (c *call) onlyGM(deed string) error {
	switch {
	case c.gm:
		return nil
	case c.ledger.NamesGMs():
		return refuse.Because("Only the GM can %s. /campaign list says who that is.", deed)
	}
	return refuse.Because("Only the GM can %s. Here that is anyone with Manage Server, who can name others with /campaign gm.", deed)
}

// viewer is the caller, as the filter on secrets knows them.
func (c *call) viewer() rules.Viewer {
	return rules.Viewer{GM: c.gm, Plays: c.ledger.Owned(c.User)}
}

func (c *call) controls(s *rules.Sheet) bool { return c.gm || s.Owner == c.User }

// mayControl lets in a character's player, and the GM, who is noted as standing in.
func (c *call) mayControl(s *rules.Sheet) error {
	if !c.controls(s) {
		return refuse.Because("%s is not your character. Only their player or the GM can do that.", s.Name)
	}
	if !s.NPC() && s.Owner != c.User {
		c.result.actedFor = s.ID
	}
	return nil
}

// mayKeepBooks is for rests and edits, which strict trust keeps for the GM.
func (c *call) mayKeepBooks(deed string) error {
	if c.game.Settings.Trust == rules.Strict {
		return c.onlyGM(deed + " in this campaign")
	}
	return nil
}

// mayShape is mayKeepBooks, except that anyone may finish making a new character.
func (c *call) mayShape(s *rules.Sheet) error {
	if s.Fresh {
		return nil
	}
	return c.mayKeepBooks("change a sheet")
}

// mayDamage keeps one player's dice off another's sheet.
func (c *call) mayDamage(target *rules.Sheet) error {
	if target.NPC() {
		return nil
	}
	if !c.controls(target) {
		return refuse.Because("%s is another player's character. Roll with /roll, and they or the GM can apply it.", target.Name)
	}
	return nil
}

func (c *call) mayChoose(p *rules.Prompt, choice rules.Choice) error {
	if chooser := c.game.Sheet(p.Chooser(choice)); chooser != nil {
		return c.mayControl(chooser)
	}
	return c.onlyGM("answer that")
}

// mayEnd lets a player end what their own character keeps up.
func (c *call) mayEnd(e rules.Effect) bool {
	source := c.ledger.Sheet(e.Source)
	return c.gm || source != nil && c.controls(source)
}

// mayTrigger leaves it to the GM to judge when a trigger is met.
func (c *call) mayTrigger(e rules.Effect) bool {
	return c.gm || (e.Trait == rules.Radiant || e.Trait == rules.Blazing) && c.mayEnd(e)
}

func (c *call) mayEndTurn() error {
	if s := c.ledger.Sheet(c.ledger.Turns().Whose()); s == nil || !c.controls(s) {
		return c.onlyGM("end someone else's turn")
	}
	return nil
}

// mayTakeChannel keeps a channel that a campaign has taken for that campaign's
// GM to give up. Any other is free.
func (c *call) mayTakeChannel() error {
	if c.ledger.ID == c.server.Default() {
		return nil
	}
	return c.onlyGM("give this channel to another campaign")
}
