package commands

import (
	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/text"
)

var _ = slash(&Command{
	Name: "time", About: "See the game clock, or as the GM move it",
	Options: []Option{{Name: "advance", About: "GM: how far, such as 10m, 1h30m, 3 days or sunset", suggest: suggestSkips}},
	run: func(c *call) error {
		if c.args.has("advance") {
			return c.write(advance)
		}
		return c.read(tellTime)
	},
})

func suggestSkips(c *call, typed string) []string {
	if !c.gm {
		return nil
	}
	if _, err := rules.ParseSkip(typed, rules.Start); err == nil {
		return []string{typed}
	}
	return text.Suggest(typed, []string{"10m", "1h", "8h", "sunrise", "sunset", "1 day", "1 week"})
}

func advance(c *call) error {
	if err := c.onlyGM("move the clock"); err != nil {
		return err
	}
	skip, err := rules.ParseSkip(c.args["advance"], c.game.Now())
	if err == nil {
		c.game.Advance(skip)
	}
	return err
}

func tellTime(c *call) error {
	c.say(Message{Body: c.clockLine()})
	return nil
}

func (c *call) clockLine() markup.Text {
	now, sun := c.game.Now(), "Sunrise"
	if rules.Minutes(now.NextSun())%rules.Day > 12*rules.Hour {
		sun = "Sunset"
	}
	return markup.F("🕰️ It is **%s**. %s is in %s.", now.String(), sun, now.To(now.NextSun()).String())
}
