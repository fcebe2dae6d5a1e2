package commands

import (
	"psibot/internal/campaign"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
	"psibot/internal/store"
	"psibot/internal/wording"
)

// A call is one request being answered.
type call struct {
	Request
	bot     *Bot
	command *Command
	args    args
	from    *campaign.ID // the campaign that a pressed button belongs to
	reply   Reply
	File    []byte

	// These are good only inside read or write.
	server *campaign.Server
	ledger *campaign.Ledger
	game   *rules.Game

	gm     bool
	result result
}

// reads is the run of a command that changes nothing, and so never waits for the writer.
func reads(step func(*call) error) func(*call) error {
	return func(c *call) error { return c.read(step) }
}

// writes is the run of a command that makes a move.
func writes(step func(*call) error) func(*call) error {
	return func(c *call) error { return c.write(step) }
}

func (c *call) read(step func(*call) error) error {
	return c.bot.Store.View(c.Server, func(tx *store.Tx) error {
		if err := c.open(tx); err != nil {
			return err
		}
		return step(c)
	})
}

// write loads, applies, logs and commits, and only then words the reply.
func (c *call) write(step func(*call) error) error {
	if c.Server == 0 {
		return errNoServer
	}
	err := c.bot.Store.Update(c.Server, c.Receipt, func(tx *store.Tx) error {
		if err := c.open(tx); err != nil {
			return err
		}
		c.server.Return() // a server that is playing has not removed the bot
		if err := step(c); err != nil || c.ledger == nil {
			return err
		}
		if c.gm {
			c.ledger.NoteGM(c.User)
		}
		c.finish()
		c.ledger.Commit(c.result.entry)
		c.addControls()
		return nil
	})
	if err == nil {
		c.report()
	}
	return err
}

func (c *call) open(tx *store.Tx) error {
	c.server = campaign.OpenServer(tx)
	c.enter(c.server.At(c.Channel))
	return c.permit()
}

// enter makes a campaign the one that the call works on.
func (c *call) enter(listing campaign.Campaign) {
	c.ledger = c.server.Open(listing)
	c.game = &rules.Game{World: c.ledger, Dice: c.bot.Dice, Settings: *c.ledger.Settings(), Upkeep: spirit.Upkeep}
	c.gm = c.runs(listing)
}

// leave ends a write that has dealt with whole campaigns, and so is no move in any.
func (c *call) leave() { c.ledger, c.game = nil, nil }

// finish ends the move, and makes its entry if anything happened.
func (c *call) finish() {
	if events := c.game.Finish(); len(events) > 0 {
		c.result.entry = c.ledger.NewEntry(c.User, c.result.actedFor, events)
	}
}

// quickOr makes a quick roll, which stores nothing, for one who asks for it or
// has no sheet. Otherwise it makes the move.
func quickOr(quick, move func(*call) error) func(*call) error {
	return func(c *call) error {
		isQuick := false
		err := c.read(func(c *call) error {
			isQuick = c.args.flag("quick") || !c.args.has("as") && !c.hasCharacter()
			if !isQuick {
				return nil
			}
			if err := c.args.without("a quick roll has no sheet to act from. For one, use /character create in a server", "target", "as", "end"); err != nil {
				return err
			}
			defer c.finish()
			return quick(c)
		})
		switch {
		case err != nil:
			return err
		case isQuick:
			c.report()
			return nil
		}
		return c.write(move)
	}
}

func (c *call) say(m Message) { c.reply.Messages = append(c.reply.Messages, m) }

// reader words sheets as the caller may know them.
func (c *call) reader() wording.Reader { return wording.Reader{Game: c.game, Viewer: c.viewer()} }
