package commands

import (
	"slices"

	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/rulebook"
	"psibot/internal/text"
)

var topicOption = Option{Name: "topic", About: "A power, a table or a rule", Required: true, suggest: among(topicNames)}

var _ = slash(&Command{Name: "rules", About: "Look up any power, table or ruling", Anywhere: true, Options: []Option{topicOption}, run: reads(lookUp)})

var _ = buttons(&Command{Name: "rules", Anywhere: true, Options: []Option{pageOption, topicOption}, run: reads(lookUp)})

var builtInTopics = text.Names(rulebook.Topics, func(t rulebook.Topic) string { return t.Name })

func topicNames(c *call) []string { return slices.Concat(c.ledger.PowerNames(), builtInTopics) }

func lookUp(c *call) error {
	names := topicNames(c)
	i, err := text.Search("topic", c.args["topic"], names)
	if err != nil {
		return err
	}
	name := names[i]
	var topic rulebook.Topic
	if power, homebrew := c.ledger.Power(name); homebrew {
		topic = rulebook.Homebrew(power)
	} else {
		topic = rulebook.Topics[slices.Index(builtInTopics, name)]
	}
	c.sayPage(Message{Private: true, Placement: reply.Replace, Title: markup.Escape(name)}, topic.Lines(rulebook.Table{Settings: c.game.Settings, Backlash: c.ledger.Row}),
		func(label, page string) Button {
			return Button{ID: buttonID("rules", "", []string{page, name}), Label: label}
		})
	return nil
}
