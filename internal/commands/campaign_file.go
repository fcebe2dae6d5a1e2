package commands

import (
	"sync"

	"psibot/internal/campaign"
	"psibot/internal/format1"
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/report"
	"psibot/internal/router"
	"psibot/internal/text"
)

var (
	campaignExport = &router.Command{Name: "campaign export",
		About: "GM: get the whole campaign, with its secrets and its log, as one file",
		Who:   router.GMs, Run: router.Reads(exportCampaign)}
	campaignImport = &router.Command{Name: "campaign import",
		About:   "GM: replace this channel's campaign with one from a file, after asking",
		Options: router.Options(router.File("A file from /campaign export")), Who: router.GMs, Run: stageCampaign}

	importButton = &router.Command{Name: "import", Options: router.Options(ticketOption), Who: router.GMs,
		Run: router.Writes(importCampaign)}
	unstageButton = &router.Command{Name: "unstage", Who: router.GMs, Run: router.Writes(func(m *play.Move, _ router.Args) error {
		m.Ledger.Unstage()
		m.Say(dismissal)
		return nil
	})}
)

func exportCampaign(s *play.Scene, _ router.Args) (reply.Reply, error) {
	var file upload
	if err := s.Ledger.Export(&file); err != nil {
		return reply.Reply{}, err
	}
	return file.attach(s.Ledger.Name, ".campaign.json",
		markup.F("%s, whole. It holds every secret, so keep it from the players.", markup.Bold(s.Ledger.Name)))
}

// A campaign takes many times its file's size in memory, so they are read one at a time.
var oneImport sync.Mutex

func readCampaign(file []byte) (*campaign.Archive, error) {
	oneImport.Lock()
	defer oneImport.Unlock()
	switch version, err := campaign.FileVersionOf(file); {
	case err != nil:
		return nil, err
	case version == 1:
		return format1.ReadCampaign(file)
	}
	return campaign.ReadArchive(file)
}

func stageCampaign(c *router.Call) (reply.Reply, error) {
	file, err := c.File(campaign.LargestFile)
	if err != nil {
		return reply.Reply{}, err
	}
	archive, err := readCampaign(file)
	if err != nil {
		return reply.Reply{}, refuse.At("Nothing was imported", err)
	}
	return c.Make(func(m *play.Move) error {
		question := router.Confirm(markup.F("Replace %s, and its %s, with %s, which has %s? This **cannot be undone**. Its channels and GMs stay as they are.",
			markup.Bold(m.Ledger.Name), text.Count(m.Ledger.Size(true), "character"),
			markup.Bold(text.Shorten(archive.Name, campaign.LongestName)), text.Count(archive.Characters, "character")),
			"import", reply.Digits(m.Ledger.Stage(archive)))
		question.Rows[0][1] = reply.Press("Cancel", reply.Secondary, "unstage")
		m.Say(question)
		return nil
	})
}

func importCampaign(m *play.Move, in router.Args) error {
	archive, err := m.Ledger.Staged(ticketOption.In(in))
	if err != nil {
		return err
	}
	listing := m.Campaigns.Replace(m.Ledger.Campaign, archive)
	m.Leave()
	m.Say(reply.Message{Body: markup.F("%s has imported %s, which stands at %s. Older buttons no longer work; %s has new ones.",
		report.Mention(m.User), markup.Bold(listing.Name), archive.Clock.String(), markup.Command("status"))})
	lines := []markup.Text{markup.F("These need a player, since theirs are not Discord users. Give each one with %s and `field:owner`.",
		markup.Command("character edit"))}
	for _, card := range archive.Players {
		if !m.CouldBeUser(card.Owner) {
			lines = append(lines, markup.F("• %s, who was %s's", markup.Bold(card.Name), card.Owner))
		}
	}
	if len(lines) > 1 {
		m.Say(reply.Message{Private: true, Tone: reply.Waiting,
			Body: reply.Abridge(lines, reply.LongestBody, "/character list has them")})
	}
	return nil
}
