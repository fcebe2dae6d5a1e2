package commands

import (
	"cmp"

	"psibot/internal/play"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/text"
	"psibot/internal/wording"
)

var (
	advanceOption = router.Words("advance", "GM: how far, such as 10m, 1h30m, 3 days or sunset").Suggesting(suggestSkips)

	timeCommand = &router.Command{Name: "time", About: "See the game clock, or as the GM move it",
		Options: router.Options(advanceOption),
		Run: func(c *router.Call) (reply.Reply, error) {
			if advanceOption.Given(c.In) {
				return router.Writes(advance)(c)
			}
			return c.Look(func(s *play.Scene) (reply.Reply, error) {
				return reply.Say(reply.Message{Body: wording.Clock(s.Game.Now())}), nil
			})
		}}
)

func suggestSkips(s *play.Scene, _ router.Args, typed string) []string {
	if !s.GM {
		return nil
	}
	if _, err := rules.ParseSkip(typed, rules.Start); err == nil {
		return []string{typed}
	}
	return text.Suggest(typed, []string{"10m", "1h", "8h", "sunrise", "sunset", "1 day", "1 week"})
}

func advance(m *play.Move, in router.Args) error {
	skip, err := rules.ParseSkip(advanceOption.In(in), m.Game.Now())
	if err := cmp.Or(m.OnlyGM("move the clock"), err); err != nil {
		return err
	}
	m.Game.Advance(skip)
	return nil
}
