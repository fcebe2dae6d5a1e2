package commands

import (
	"encoding/json"

	"psibot/internal/campaign"
	"psibot/internal/reply"
)

var _ = slash(
	&Command{Name: "privacy export", About: "Get all that this server's campaigns store about you, as a file", run: reads(exportUser)},
	&Command{Name: "privacy erase", About: "Erase all that this server's campaigns store about you, after asking", run: reads(askToErase)},
)

var _ = buttons(&Command{Name: "erase", run: writes(eraseUser)})

func exportUser(c *call) error {
	file := struct {
		User       User                 `json:"user"`
		SavedRolls []campaign.SavedRoll `json:"saved_rolls"`
		Campaigns  []*campaign.Dossier  `json:"campaigns"`
	}{User: c.User, SavedRolls: c.server.SavedRolls(c.User)}
	for _, listing := range c.server.Campaigns() {
		if dossier := c.server.Open(listing).Dossier(c.User, c.runs(listing)); dossier != nil {
			file.Campaigns = append(file.Campaigns, dossier)
		}
	}
	data, err := json.MarshalIndent(file, "", " ")
	if err != nil {
		return err
	}
	return c.attach("psibot privacy", ".json", data, "All that this server's campaigns store about you, less other people's secrets.")
}

func askToErase(c *call) error {
	c.confirm(Message{Body: "Erase your characters, your saved rolls, and your name and words from the log, in **every campaign** of this server? " +
		"This **cannot be undone**, and afterwards the GM cannot undo earlier moves in those campaigns either. `/privacy export` keeps a copy."}, "erase")
	return nil
}

func eraseUser(c *call) error {
	for _, listing := range c.server.Campaigns() {
		c.enter(listing)
		c.server.Erase(c.ledger, c.game, c.User)
	}
	c.server.EraseRolls(c.User)
	c.say(Message{Private: true, Placement: reply.Replace, Body: "You are erased from this server's campaigns. The host's backups let go of it as they rotate. Messages already on Discord are Discord's, and stay."})
	c.leave()
	return nil
}
