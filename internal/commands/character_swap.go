package commands

import (
	"fmt"
	"slices"
	"strings"

	"psibot/internal/play"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/character"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var (
	pairOption = router.Words("pair", "").Needed()
	swapMenu   = &router.Command{Name: "swap", Options: router.Options(characterID, pairOption), Run: setsUp(swapScores)}
)

func swapScores(m *play.Move, in router.Args, s *rules.Sheet) error {
	a, b, _ := strings.Cut(pairOption.In(in), " ")
	return character.Swap(m.Game, s, rules.Stat(a), rules.Stat(b))
}

// offerSwap lists each swap that is allowed, with the faculties that it would leave open. It reports whether there is one.
func offerSwap(m *play.Move, s *rules.Sheet) bool {
	var entries []reply.Entry
	scores := s.System.Scores()
	for i, a := range scores {
		for _, b := range scores[i+1:] {
			if after, err := character.Swapped(m.Game, s, a, b); err == nil {
				open := openAmong(m.Game, after, spirit.Faculties)
				entries = append(entries, reply.Entry{
					Label: fmt.Sprintf("%s %d ↔ %s %d", a, s.Score(a).Now, b, s.Score(b).Now),
					Value: fmt.Sprint(a, " ", b),
					About: fmt.Sprintf("HP %d. Open: %s", after.HP.Max, text.Join(open, "and")),
				})
			}
		}
	}
	if entries != nil {
		add := m.For(s.Audience())
		add.Menus = append(add.Menus, reply.Menu{
			ID: reply.ID("swap", reply.Digits(s.ID)), Hint: "Swap two scores, once", Entries: entries, Most: 1,
		})
	}
	return entries != nil
}

func openAmong(g *rules.Game, s *rules.Sheet, faculties []spirit.Faculty) []spirit.Faculty {
	return slices.DeleteFunc(slices.Clone(faculties), func(f spirit.Faculty) bool { return spirit.OwnAllowance(g, s, f) == 0 })
}
