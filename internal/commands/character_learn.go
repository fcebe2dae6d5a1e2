package commands

import (
	"cmp"
	"slices"

	"psibot/internal/play"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/character"
	"psibot/internal/text"
)

var (
	learnOption = router.Words("power", "The power, or several parted by commas").Needed().UpTo(listLength).
			Suggesting(listOf(suggestLearnable))
	forgetOption = router.Words("power", "The power").Needed().Suggesting(among(knownPowers))

	characterLearn = &router.Command{Name: "character learn",
		About:   "Learn powers or modes; only those that are legal are offered",
		Options: router.Options(learnOption, subjectOption), Secretive: true, Run: router.Writes(with(subject, learn))}
	characterForget = &router.Command{Name: "character forget", About: "Forget a power or mode",
		Options: router.Options(forgetOption, subjectOption), Secretive: true, Run: router.Writes(with(subject, forget))}
)

func suggestLearnable(s *play.Scene, in router.Args, typed string, before []string) []string {
	sheet, err := subject(s, in)
	if err != nil {
		return nil
	}
	alongside, _ := powersNamed(s, before)
	return character.Learnable(s.Game, sheet, text.Suggest(typed, allPowers(s)), alongside, s.GM)
}

func knownPowers(s *play.Scene, in router.Args) []string {
	if sheet, err := subject(s, in); err == nil {
		return sheet.Powers
	}
	return nil
}

func learn(m *play.Move, in router.Args, s *rules.Sheet) error {
	powers, err := powersNamed(m.Scene, text.Split(learnOption.In(in)))
	// The rules limit modes, so even strict trust lets a player pick those.
	if err == nil && slices.ContainsFunc(powers, character.IsCairn) {
		err = m.MayShape(s)
	}
	if err != nil {
		return err
	}
	return character.Learn(m.Game, s, powers, m.GM)
}

func forget(m *play.Move, in router.Args, s *rules.Sheet) error {
	power, err := pick("power on "+s.Name+"'s sheet", forgetOption.In(in), s.Powers)
	if err := cmp.Or(m.MayShape(s), err); err != nil {
		return err
	}
	return character.Forget(m.Game, s, power)
}
