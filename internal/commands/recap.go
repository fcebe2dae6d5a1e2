package commands

import (
	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/reply"
	"psibot/internal/report"
	"psibot/internal/router"
)

var (
	unreadID = router.ID[uint32]("unread") // in Unix seconds

	recapCommand = &router.Command{Name: "recap",
		About: "What is waiting for you, and all that you have missed since your last move",
		Run:   router.Writes(recap)}
	recapPage = &router.Command{Name: "recap", Options: router.Options(unreadID, pageOption), Run: router.Reads(turnRecap)}
)

// recap counts as having looked, so the next secret earns another direct message.
func recap(m *play.Move, _ router.Args) error {
	m.Aside()
	unread := m.Ledger.Seat(m.User).Unread
	if unread != 0 {
		m.Ledger.TakeSeat(m.User).Unread = 0
		m.Ledger.SaveSeat(m.User)
	}
	var dropped markup.Text
	if outbox := m.Ledger.Outbox(); m.GM && outbox.Dropped != nil {
		dropped, outbox.Dropped = report.Dropped(outbox.Dropped), nil
		m.Ledger.SaveOutbox()
	}
	m.Say(pageOfRecap(m.Scene, uint32(unread.Unix()), dropped, 1))
	return nil
}

func turnRecap(s *play.Scene, in router.Args) (reply.Reply, error) {
	page := pageOfRecap(s, unreadID.In(in), "", pageOption.In(in))
	page.Placement = reply.Replace
	return reply.Say(page), nil
}

func pageOfRecap(s *play.Scene, unread uint32, lead markup.Text, page int) reply.Message {
	return report.Recap(s, campaign.Moment(unread)*1000, lead, reply.Turning(page, "recap", reply.Digits(unread)))
}
