package commands

import (
	"cmp"
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/report"
	"psibot/internal/router"
	"psibot/internal/text"
)

var (
	newCampaignOption = router.Words("name", "Its name").Needed().UpTo(campaign.LongestName)
	campaignOption    = router.Words("name", "The campaign").Needed().Suggesting(among(bindable))
	gmUserOption      = router.Someone("user", "A user")
	gmRoleOption      = router.SomeRole("role", "A role")
	gmRemoveOption    = router.Bool("remove", "Remove them instead")
)

var (
	campaignCreate = &router.Command{Name: "campaign create", About: "Start a campaign in this channel, with you as its GM",
		Options: router.Options(newCampaignOption), Who: router.GMsAndManagers, Run: router.Writes(createCampaign)}
	campaignBind = &router.Command{Name: "campaign bind", About: "GM or Manage Server: play a campaign in this channel too",
		Options: router.Options(campaignOption), Run: router.Writes(bindCampaign)}
	campaignGM = &router.Command{Name: "campaign gm", About: "Name a user or a role as this campaign's GM, or remove one",
		Options: router.Options(gmUserOption, gmRoleOption, gmRemoveOption), Who: router.GMsAndManagers,
		Run: router.Writes(changeGMs)}
	campaignList = &router.Command{Name: "campaign list", About: "List this server's campaigns, with their GMs and channels",
		Run: router.Reads(listCampaigns)}
	campaignDelete = &router.Command{Name: "campaign delete", About: "GM: delete this channel's campaign for good, after asking",
		Who: router.GMs, Run: router.Reads(askToDeleteCampaign)}

	campaignsPage = &router.Command{Name: "campaigns", Options: router.Options(pageOption),
		Run: router.Reads(listCampaigns)}
	deleteCampaignButton = &router.Command{Name: "delete-campaign", Who: router.GMs, Run: router.Writes(deleteCampaign)}
)

func campaignName(listing campaign.Campaign) string { return listing.Name }

func bindable(s *play.Scene, _ router.Args) []string {
	barred := func(listing campaign.Campaign) bool { return s.MayBind(listing) != nil }
	return text.Names(slices.DeleteFunc(s.Campaigns.Campaigns(), barred), campaignName)
}

func createCampaign(m *play.Move, in router.Args) error {
	if err := m.MayTakeChannel(); err != nil {
		return err
	}
	listing, err := m.Campaigns.Create(newCampaignOption.In(in), m.User, m.Channel)
	m.Leave()
	m.Say(reply.Message{Title: markup.F("%s begins", listing.Name), Body: markup.F(
		"This channel and its threads now play it, with %s as GM. Players start with %s.\n%s keeps its characters, and %s brings it back here.",
		report.Mention(m.User), markup.Command("help"), markup.Bold(m.Ledger.Name), markup.Command("campaign bind"))})
	return err
}

func bindCampaign(m *play.Move, in router.Args) error {
	listing, err := text.PickFrom("campaign", campaignOption.In(in), m.Campaigns.Campaigns(), campaignName)
	if err == nil && listing.ID == m.Ledger.ID {
		return refuse.Because("This channel already plays %s.", listing.Name)
	}
	if err := cmp.Or(err, m.MayBind(listing), m.MayTakeChannel()); err != nil {
		return err
	}
	m.Campaigns.Bind(m.Channel, listing.ID)
	m.Leave()
	m.Say(reply.Message{Body: markup.F("%s has brought %s to this channel and its threads. It is run by %s.",
		report.Mention(m.User), markup.Bold(listing.Name), gmsOf(listing))})
	return nil
}

// changed returns the list with the member added or removed, if one is given.
func changed[T ~string](list []T, member T, remove bool) []T {
	if member == "" {
		return list
	}
	list = slices.DeleteFunc(list, func(old T) bool { return old == member })
	if remove {
		return list
	}
	return append(list, member)
}

func changeGMs(m *play.Move, in router.Args) error {
	listing, remove := m.Ledger.Campaign, gmRemoveOption.In(in)
	if string(gmRoleOption.In(in)) == reply.Digits(m.Server) {
		return refuse.Because("@everyone cannot be GM, as no secret would be left. Name a user, or another role.")
	}
	listing.Users = changed(listing.Users, gmUserOption.In(in), remove)
	listing.Roles = changed(listing.Roles, gmRoleOption.In(in), remove)
	if len(listing.Users)+len(listing.Roles) > campaign.MostGMs {
		return refuse.Because("A campaign can name %d GMs at most. A role can stand for many.", campaign.MostGMs)
	}
	body := markup.F("%s is run by %s.", markup.Bold(listing.Name), gmsOf(listing))
	if m.GM && !m.Runs(listing) {
		body += "\nYou are no longer its GM."
	}
	m.Campaigns.Save(listing)
	m.Leave()
	m.Say(reply.Message{Body: body})
	return nil
}

func gmsOf(listing campaign.Campaign) markup.Text {
	if !listing.NamesGMs() {
		return "anyone with Manage Server"
	}
	return markup.Text(text.Join(mentionGMs(listing), "and"))
}

func mentionGMs(listing campaign.Campaign) []markup.Text {
	gms := text.Map(listing.Users, report.Mention)
	for _, role := range listing.Roles {
		gms = append(gms, markup.Mention("&"+string(role)))
	}
	return gms
}

func listCampaigns(s *play.Scene, in router.Args) (reply.Reply, error) {
	var lines []markup.Text
	channels := s.Campaigns.Channels()
	for _, listing := range s.Campaigns.Campaigns() {
		where := text.Count(len(channels[listing.ID]), "channel")
		if listing.ID == s.Campaigns.Default() {
			where = "every channel that no other has"
		}
		if listing.ID == s.Ledger.ID {
			where += ", this one included"
		}
		lines = append(lines, markup.F("%s · run by %s · in %s", markup.Bold(listing.Name), gmsOf(listing), where))
	}
	return reply.Say(reply.Turning(pageOption.In(in), "campaigns").Fill(panel("Campaigns"), lines)), nil
}

func askToDeleteCampaign(s *play.Scene, _ router.Args) (reply.Reply, error) {
	return reply.Say(router.Confirm(markup.F("Delete %s, with its characters, its log and its homebrew? This **cannot be undone**. %s keeps a copy.",
		markup.Bold(s.Ledger.Name), markup.Command("campaign export")), "delete-campaign")), nil
}

func deleteCampaign(m *play.Move, _ router.Args) error {
	m.Campaigns.Delete(m.Ledger.ID)
	m.Leave()
	m.Say(reply.Message{Body: markup.F("%s has deleted the campaign %s.", report.Mention(m.User), markup.Bold(m.Ledger.Name))})
	return nil
}
