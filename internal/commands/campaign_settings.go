package commands

import (
	"errors"

	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rulebook"
	"psibot/internal/rules"
	"psibot/internal/text"
)

func settingOption(setting rules.Setting) router.Option[rules.Value] {
	return router.OneOf(setting.Name, setting.About, setting.Values...)
}

const aboutPace = "Play by post: how long a prompt or a turn waits before its default, from 10s to 14 days, or off"

var paceOption = router.Words("pace", aboutPace).
	Suggesting(suggestAnyOf(rules.PaceOff, "12 hours", "1 day", "2 days", "3 days", "7 days"))

var campaignSettings = &router.Command{
	Name: "campaign settings", About: "See this campaign's settings, or as the GM change them",
	Options: append(text.Map(rules.AllSettings, func(setting rules.Setting) router.Spec { return settingOption(setting).Spec }),
		paceOption.Spec),
	Run: func(c *router.Call) (reply.Reply, error) {
		if c.In.Empty() {
			return c.Look(showSettings)
		}
		answer, err := router.Writes(changeSettings)(c)
		if errors.Is(err, errCannotPost) {
			return askForLeaveToPost(c.Table.InviteLink()), nil
		}
		return answer, err
	},
}

var errCannotPost = errors.New("the bot may not post here")

// askForLeaveToPost is no ordinary refusal, whose link would be escaped.
func askForLeaveToPost(link string) reply.Reply {
	return reply.Say(reply.Message{Private: true, Tone: reply.Refused,
		Body: "A pace needs me to post reminders by myself, and I may not do that here. " +
			"Let me View Channel and Send Messages (in a thread, Send Messages in Threads), or add me again with this link: " +
			markup.Text(link)})
}

func showSettings(s *play.Scene) (reply.Reply, error) {
	lines := rulebook.Settings(rulebook.Table{Settings: s.Game.Settings})
	lines = append(lines, markup.F("• **pace** is `%s`. %s.", markup.Text(rules.Pace(s.Game.Settings.Pace)), aboutPace))
	return reply.Say(reply.Message{Private: true, Title: markup.F("Settings of %s", s.Ledger.Name),
		Body: markup.Lines(lines...)}), nil
}

func changeSettings(m *play.Move, in router.Args) error {
	if err := m.OnlyGM("change the settings"); err != nil {
		return err
	}
	for _, setting := range rules.AllSettings {
		if value := settingOption(setting).In(in); value != "" {
			*setting.In(m.Ledger.Settings()) = value
			m.Game.Tell(rules.Event{Fact: rules.SettingChanged{Setting: setting.Name, Value: string(value)}})
		}
	}
	if paceOption.Given(in) {
		return setPace(m, paceOption.In(in))
	}
	return nil
}

func setPace(m *play.Move, typed string) error {
	pace, err := rules.ParsePace(typed)
	switch {
	case err != nil:
		return err
	case pace != 0 && !m.CanPost:
		return errCannotPost
	case pace != 0:
		m.Public.Lines = []markup.Text{markup.F("Halfway I remind whoever is awaited, and at the end I take the cautious default. "+
			"%s catches you up, and %s spares the others a wait.", markup.Command("recap"), markup.Command("away"))}
	}
	m.Ledger.Settings().Pace = pace
	m.Game.Tell(rules.Event{Fact: rules.SettingChanged{Setting: paceOption.Name, Value: rules.Pace(pace)}})
	return nil
}
