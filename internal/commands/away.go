package commands

import (
	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/text"
)

const back = "back"

var (
	absenceOption = router.Words("length", "For how long, such as 3 days; or back, to end it").Needed().
			Suggesting(suggestAnyOf("1 day", "3 days", "7 days", "14 days", back))
	directOption = router.Bool("direct", "Whether the bot may tell you by direct message that a secret waits").Needed()

	awayCommand = &router.Command{Name: "away",
		About:   "Have the bot take the cautious default for you at once, so that nobody waits",
		Options: router.Options(absenceOption), Run: router.Writes(away)}
	notifyCommand = &router.Command{Name: "notify", About: "Turn the bot's direct messages about this server off or on",
		Options: router.Options(directOption), Run: router.Writes(notify)}
)

func suggestAnyOf(values ...string) router.Suggester {
	return among(func(*play.Scene, router.Args) []string { return values })
}

func away(m *play.Move, in router.Args) error {
	m.Aside()
	if m.Ledger.Owned(m.User) == nil {
		return play.ErrNoCharacter
	}
	seat, who := m.Ledger.TakeSeat(m.User), markup.Mention(string(m.User))
	defer m.Ledger.SaveSeat(m.User)
	if text.Fold(absenceOption.In(in)) == back {
		seat.Away = 0
		m.Say(reply.Message{Body: who + " is back."})
		return nil
	}
	length, err := rules.ParseSeconds(absenceOption.In(in), rules.QuickestPace, rules.LongestWait)
	if err != nil {
		return err
	}
	seat.Away = campaign.At(m.Now).Add(length)
	meanwhile := markup.Text("Until then I take the cautious default for them at once.")
	if m.Game.Settings.Pace == 0 {
		meanwhile = "This campaign has no pace, so the game still waits for them."
	}
	m.Say(reply.Message{Body: markup.F("%s is away, and back %s. %s", who, markup.Moment(seat.Away.Unix()), meanwhile)})
	return nil
}

func notify(m *play.Move, in router.Args) error {
	m.Aside()
	m.Campaigns.Mute(m.User, !directOption.In(in))
	said := markup.F("I will send you no direct messages about this server. %s still has whatever waits.",
		markup.Command("recap"))
	if directOption.In(in) {
		said = "I will send you a direct message when a secret waits for you here. It names only the channel."
	}
	m.Say(reply.Message{Private: true, Body: said})
	return nil
}
