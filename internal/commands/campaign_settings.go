package commands

import (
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

var campaignSettings = &router.Command{
	Name: "campaign settings", About: "See this campaign's settings, or as the GM change them",
	Options: text.Map(rules.AllSettings, func(setting rules.Setting) router.Spec { return settingOption(setting).Spec }),
	Run: func(c *router.Call) (reply.Reply, error) {
		if c.In.Empty() {
			return c.Look(showSettings)
		}
		return router.Writes(changeSettings)(c)
	},
}

func showSettings(s *play.Scene) (reply.Reply, error) {
	lines := rulebook.Settings(rulebook.Table{Settings: s.Game.Settings})
	return reply.Say(reply.Message{Private: true, Title: markup.F("Settings of %s", s.Ledger.Name), Body: markup.Lines(lines...)}), nil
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
	return nil
}
