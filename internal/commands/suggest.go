package commands

import (
	"slices"
	"strings"

	"psibot/internal/play"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// among suggests from a list that depends on the call.
func among(names func(*play.Scene, router.Args) []string) router.Suggester {
	return func(s *play.Scene, in router.Args, typed string) []string { return text.Suggest(typed, names(s, in)) }
}

// listOf suggests the next item of a comma list, given those already in it.
func listOf(next func(s *play.Scene, in router.Args, typed string, before []string) []string) router.Suggester {
	return func(s *play.Scene, in router.Args, typed string) (lists []string) {
		cut := strings.LastIndexAny(typed, ",;") + 1
		before := text.Split(typed[:cut])
		for _, item := range next(s, in, strings.TrimSpace(typed[cut:]), before) {
			if !slices.ContainsFunc(before, func(b string) bool { return text.Fold(b) == text.Fold(item) }) {
				lists = append(lists, strings.Join(append(slices.Clone(before), item), ", "))
			}
		}
		return lists
	}
}

// suggestCharacters leads with those in the turn order here, who are the likeliest.
func suggestCharacters(s *play.Scene, _ router.Args, typed string) (names []string) {
	if order := s.Game.OrderHere(); order != nil {
		names = text.Suggest(typed, text.Names(rules.Where(s.Game.Sheets(order.Members), (*rules.Sheet).Able), rules.NameOf))
	}
	for card := range s.Ledger.Matching(typed, s.GM) {
		if len(names) >= router.MostSuggestions {
			break
		}
		if !slices.Contains(names, card.Name) {
			names = append(names, card.Name)
		}
	}
	return names
}

var suggestGroup = listOf(suggestMembers)

func suggestMembers(s *play.Scene, in router.Args, typed string, _ []string) []string {
	sides := []string{string(rules.Party)}
	if s.Game.OrderHere() != nil {
		sides = append(sides, string(rules.Foes))
	}
	names := suggestCharacters(s, in, typed)
	return append(names[:min(len(names), router.MostSuggestions-len(sides))], text.Suggest(typed, sides)...)
}

func suggestControlled(s *play.Scene, in router.Args, typed string) []string {
	if s.GM {
		return suggestCharacters(s, in, typed)
	}
	return text.Suggest(typed, text.Names(s.Game.Sheets(s.Ledger.Owned(s.User)), rules.NameOf))
}

// typingAs returns the sheet that a half-typed command would act from, or nil for a quick roll.
func typingAs(s *play.Scene, in router.Args) *rules.Sheet {
	if sheet, err := actor(s, in); err == nil && !quickOption.In(in) {
		return sheet
	}
	return nil
}

func pick(kind, typed string, names []string) (string, error) {
	return text.PickFrom(kind, typed, names, func(name string) string { return name })
}
