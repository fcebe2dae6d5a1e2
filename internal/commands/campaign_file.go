package commands

import (
	"encoding/json"
	"sync"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/text"
	"psibot/internal/wording"
)

var _ = slash(
	&Command{Name: "campaign export", About: "GM: get the whole campaign, with its secrets and its log, as one file", Who: GMs, run: exportCampaign},
	&Command{Name: "campaign import", About: "GM: replace this channel's campaign with one from a file, after asking", Who: GMs, run: stageCampaign,
		Options: []Option{fileOption("A file from /campaign export")}},
)

var _ = buttons(
	&Command{Name: "import", Who: GMs, Options: []Option{id("ticket")}, run: importCampaign},
	&Command{Name: "unstage", Who: GMs, run: writes(func(c *call) error {
		c.ledger.Unstage()
		return dismiss(c)
	})},
)

func exportCampaign(c *call) error {
	var archive *campaign.Archive
	if err := c.read(func(c *call) error {
		archive = c.ledger.Archive()
		return nil
	}); err != nil {
		return err
	}
	data, err := json.Marshal(archive)
	if err != nil {
		return err
	}
	return c.attach(archive.Name, ".campaign.json", data, markup.F("%s, whole. It holds every secret, so keep it from the players.", markup.Bold(archive.Name)))
}

// A campaign takes many times its file's size in memory, so they are read one at a time.
var oneImport sync.Mutex

func stageCampaign(c *call) error {
	if err := c.checkFile(LargestFile); err != nil {
		return err
	}
	oneImport.Lock()
	defer oneImport.Unlock()
	archive, err := campaign.ReadArchive(c.File)
	if err == nil {
		err = checkWordable(archive.Log)
	}
	if err != nil {
		return refuse.At("Nothing was imported", err)
	}
	packed, err := archive.Pack()
	if err != nil {
		return err
	}
	return c.write(func(c *call) error {
		c.confirm(Message{
			Body: markup.F("Replace %s, and its %s, with %s, which has %s? This **cannot be undone**. Its channels and GMs stay as they are.",
				markup.Bold(c.ledger.Name), text.Count(c.ledger.Size(true), "character"), markup.Bold(text.Shorten(archive.Name, campaign.LongestName)), text.Count(len(archive.Characters), "character")),
			Rows: [][]Button{{c.button("Cancel", reply.Secondary, "unstage")}},
		}, "import", digits(c.ledger.Stage(packed)))
		return nil
	})
}

// checkWordable refuses a log that would show with lines missing.
func checkWordable(log []*campaign.Entry) error {
	for i, e := range log {
		for _, event := range e.Events {
			if !wording.Knows(event.Kind) {
				return refuse.Because("log[%d]: there is no kind of event called “%s”.", i, event.Kind)
			}
		}
	}
	return nil
}

// importCampaign unpacks the archive before it joins the writer's queue.
func importCampaign(c *call) error {
	var archive *campaign.Archive
	if err := c.read(func(c *call) (err error) {
		archive, err = c.ledger.Staged(c.args.id("ticket"))
		return err
	}); err != nil {
		return err
	}
	return c.write(func(c *call) error {
		listing := c.server.Replace(c.ledger.Campaign, archive)
		c.say(Message{Body: markup.F("%s has imported %s, which stands at %s. Older buttons no longer work; `/status` has new ones.",
			mention(c.User), markup.Bold(listing.Name), archive.Clock.String())})
		c.leave()
		return nil
	})
}
