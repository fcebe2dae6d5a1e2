package commands

import (
	"psibot/internal/markup"
	"psibot/internal/rulebook"
	"psibot/internal/rules"
	"psibot/internal/text"
)

var _ = slash(&Command{
	Name: "campaign settings", About: "See this campaign's settings, or as the GM change them", Options: settingOptions(),
	run: func(c *call) error {
		if len(c.args) == 0 {
			return c.read(showSettings)
		}
		return c.write(changeSettings)
	},
})

func settingOptions() (options []Option) {
	for _, setting := range rules.AllSettings {
		options = append(options, Option{Name: setting.Name, About: setting.About, Choices: text.Strings(setting.Values)})
	}
	return options
}

func showSettings(c *call) error {
	c.say(Message{Private: true, Title: markup.F("Settings of %s", c.ledger.Name), Body: markup.Lines(rulebook.Settings(rulebook.Table{Settings: c.game.Settings})...)})
	return nil
}

func changeSettings(c *call) error {
	if err := c.onlyGM("change the settings"); err != nil {
		return err
	}
	for _, setting := range rules.AllSettings {
		if value := c.args[setting.Name]; value != "" {
			*setting.In(c.ledger.Settings()) = rules.Value(value)
			c.game.Tell(rules.Event{Kind: rules.SettingChanged, Manner: setting.Name, Text: value})
		}
	}
	return nil
}
