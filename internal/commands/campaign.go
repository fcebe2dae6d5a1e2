package commands

import (
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/text"
)

var _ = slash(
	&Command{Name: "campaign create", About: "Start a campaign in this channel, with you as its GM", Who: GMsAndManagers, run: writes(createCampaign),
		Options: []Option{{Name: "name", About: "Its name", Required: true, Max: campaign.LongestName}}},
	&Command{Name: "campaign bind", About: "GM: play one of your campaigns in this channel too", run: writes(bindCampaign),
		Options: []Option{{Name: "name", About: "The campaign", Required: true, suggest: among(campaignsRun)}}},
	&Command{Name: "campaign gm", About: "Name a user or a role as this campaign's GM, or remove one", Who: GMsAndManagers, run: writes(changeGMs),
		Options: []Option{{Name: "user", About: "A user", Type: router.UserID}, {Name: "role", About: "A role", Type: router.RoleID}, flag("remove", "Remove them instead")}},
	&Command{Name: "campaign list", About: "List this server's campaigns, with their GMs and channels", run: reads(listCampaigns)},
	&Command{Name: "campaign delete", About: "GM: delete this channel's campaign for good, after asking", Who: GMs, run: reads(askToDeleteCampaign)},
)

var _ = buttons(
	&Command{Name: "campaigns", Options: []Option{pageOption}, run: reads(listCampaigns)},
	&Command{Name: "delete-campaign", Who: GMs, run: writes(deleteCampaign)},
)

func campaignName(listing campaign.Campaign) string { return listing.Name }

func campaignsRun(c *call) []string {
	return text.Names(slices.DeleteFunc(c.server.Campaigns(), func(listing campaign.Campaign) bool { return !c.runs(listing) }), campaignName)
}

func createCampaign(c *call) error {
	if err := c.mayTakeChannel(); err != nil {
		return err
	}
	listing, err := c.server.Create(c.args["name"], c.User, c.Channel)
	c.say(Message{Title: markup.F("%s begins", listing.Name), Body: markup.F(
		"This channel and its threads now play it, with %s as GM. Players start with `/character create`.\n%s keeps its characters, and `/campaign bind` brings it back here.",
		mention(c.User), markup.Bold(c.ledger.Name))})
	c.leave()
	return err
}

func bindCampaign(c *call) error {
	listing, err := text.PickFrom("campaign", c.args["name"], c.server.Campaigns(), campaignName)
	switch {
	case err != nil:
		return err
	case listing.ID == c.ledger.ID:
		return refuse.Because("This channel already plays %s.", listing.Name)
	case !c.runs(listing) && listing.ID != c.server.Default():
		return refuse.Because("Only the GM of %s can bring it to a channel.", listing.Name)
	}
	if err := c.mayTakeChannel(); err != nil {
		return err
	}
	c.server.Bind(c.Channel, listing.ID)
	c.say(Message{Body: markup.F("This channel and its threads now play %s.", markup.Bold(listing.Name))})
	c.leave()
	return nil
}

// changed returns the list with the member added or removed, if one is given.
func changed[T ~string](list []T, member string, remove bool) []T {
	if member == "" {
		return list
	}
	list = slices.DeleteFunc(list, func(old T) bool { return old == T(member) })
	if remove {
		return list
	}
	return append(list, T(member))
}

func changeGMs(c *call) error {
	listing, remove := c.ledger.Campaign, c.args.flag("remove")
	if c.args["role"] == digits(c.Server) {
		return refuse.Because("@everyone cannot be GM, as no secret would be left. Name a user, or another role.")
	}
	listing.Users, listing.Roles = changed(listing.Users, c.args["user"], remove), changed(listing.Roles, c.args["role"], remove)
	if len(listing.Users)+len(listing.Roles) > campaign.MostGMs {
		return refuse.Because("A campaign can name %d GMs at most. A role can stand for many.", campaign.MostGMs)
	}
	body := markup.F("%s is run by %s.", markup.Bold(listing.Name), gmsOf(listing))
	if c.gm && !c.runs(listing) {
		body += "\nYou are no longer its GM."
	}
	c.server.Save(listing)
	c.say(Message{Body: body})
	c.leave()
	return nil
}

func gmsOf(listing campaign.Campaign) markup.Text {
	if !listing.NamesGMs() {
		return "anyone with Manage Server"
	}
	var gms []markup.Text
	for _, user := range listing.Users {
		gms = append(gms, mention(user))
	}
	for _, role := range listing.Roles {
		gms = append(gms, markup.Mention("&"+string(role)))
	}
	return markup.Text(text.Join(gms, "and"))
}

func listCampaigns(c *call) error {
	var lines []markup.Text
	channels := c.server.Channels()
	for _, listing := range c.server.Campaigns() {
		where := text.Count(len(channels[listing.ID]), "channel")
		if listing.ID == c.server.Default() {
			where = "every channel that no other has"
		}
		if listing.ID == c.ledger.ID {
			where += ", this one included"
		}
		lines = append(lines, markup.F("%s · run by %s · in %s", markup.Bold(listing.Name), gmsOf(listing), where))
	}
	c.sayPage(Message{Private: true, Placement: reply.Replace, Title: "Campaigns"}, lines, c.turnTo("campaigns"))
	return nil
}

func askToDeleteCampaign(c *call) error {
	c.confirm(Message{Body: markup.F("Delete %s, with its %s, its log and its homebrew? This **cannot be undone**. `/campaign export` keeps a copy.",
		markup.Bold(c.ledger.Name), text.Count(c.ledger.Size(true), "character"))}, "delete-campaign")
	return nil
}

func deleteCampaign(c *call) error {
	c.server.Delete(c.ledger.ID)
	c.say(Message{Body: markup.F("%s has deleted the campaign %s.", mention(c.User), markup.Bold(c.ledger.Name))})
	c.leave()
	return nil
}
