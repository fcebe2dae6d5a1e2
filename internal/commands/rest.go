package commands

import (
	"cmp"

	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/text"
)

func restName(r rules.Rest) string { return r.Name }

var (
	lengthOption = router.OneOf("length", "10 minutes, 8 hours, 24 hours or 7 days",
		text.Names(rules.Rests, restName)...).Needed()
	wholePartyOption = router.Bool("party", "GM: every player character rests, and the clock moves")

	restCommand = &router.Command{Name: "rest", About: "Rest alone, or as the GM rest the whole party and move the clock",
		Options: router.Options(lengthOption, wholePartyOption, asOption), Run: router.Writes(rest)}
)

func rest(m *play.Move, in router.Args) error {
	length, err := text.PickFrom("length", lengthOption.In(in), rules.Rests, restName)
	if err != nil {
		return err
	}
	if wholePartyOption.In(in) {
		if err := cmp.Or(m.OnlyGM("rest the whole party"), in.Without("the whole party rests", asOption)); err != nil {
			return err
		}
		m.Game.RestParty(length)
		return nil
	}
	if m.GM && !asOption.Given(in) && m.Usual() == nil {
		return refuse.Because("Say who rests: party:true for everyone, or “as” for one character.")
	}
	s, err := actor(m.Scene, in)
	if err := cmp.Or(err, m.MayKeepBooks("grant a rest")); err != nil {
		return err
	}
	return m.Game.RestAlone(s, length)
}
