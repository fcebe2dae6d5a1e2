package commands

import (
	"slices"

	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rulebook"
	"psibot/internal/text"
)

var (
	topicOption = router.Words("topic", "A power, a table or a rule").Needed().Suggesting(among(topicNames))

	rulesCommand = &router.Command{Name: "rules", About: "Look up any power, table or ruling", Anywhere: true,
		Options: router.Options(topicOption), Run: router.Reads(lookUp)}
	rulesPage = &router.Command{Name: "rules", Anywhere: true, Options: router.Options(pageOption, topicOption),
		Run: router.Reads(lookUp)}
)

var builtInTopics = text.Names(rulebook.Topics, func(t rulebook.Topic) string { return t.Name })

func topicNames(s *play.Scene, _ router.Args) []string {
	own := s.Ledger.OwnPowers()
	return append(own,
		slices.DeleteFunc(slices.Clone(builtInTopics), func(name string) bool { return slices.Contains(own, name) })...)
}

func lookUp(s *play.Scene, in router.Args) (reply.Reply, error) {
	names := topicNames(s, in)
	i, err := text.Search("topic", rulebook.Under(topicOption.In(in)), names)
	if err != nil {
		return reply.Reply{}, err
	}
	name := names[i]
	var topic rulebook.Topic
	if power, _ := s.Ledger.Power(name); slices.Contains(s.Ledger.OwnPowers(), name) {
		topic = rulebook.Homebrew(power)
	} else {
		topic = rulebook.Topics[slices.Index(builtInTopics, name)]
	}
	pager := reply.Pager{Page: pageOption.In(in), ID: func(page string) string { return reply.AnywhereID("rules", page, name) }}
	return reply.Say(pager.Fill(panel(markup.Escape(name)),
		topic.Lines(rulebook.Table{Settings: s.Game.Settings, Backlash: s.Ledger.Row}))), nil
}
