package commands

import (
	"slices"
	"strings"

	"psibot/internal/rules"
	"psibot/internal/text"
)

// Discord's limits on suggestions.
const (
	mostSuggestions   = 25
	longestSuggestion = 100
)

func suggest(c *call) error {
	option := c.command.Option(c.Focus)
	if option == nil || option.suggest == nil || text.Length(c.Options[c.Focus]) > option.Longest() {
		return nil
	}
	delete(c.args, c.Focus)
	for _, suggestion := range option.suggest(c, text.Clean(c.Options[c.Focus])) {
		if text.Length(suggestion) <= longestSuggestion && len(c.reply.Suggestions) < mostSuggestions {
			c.reply.Suggestions = append(c.reply.Suggestions, suggestion)
		}
	}
	return nil
}

type suggester = func(c *call, typed string) []string

// among suggests from a list that depends on the call.
func among(names func(*call) []string) suggester {
	return func(c *call, typed string) []string { return text.Suggest(typed, names(c)) }
}

// listOf suggests the next item of a comma list, given those already in it.
func listOf(next func(c *call, typed string, before []string) []string) suggester {
	return func(c *call, typed string) (lists []string) {
		cut := strings.LastIndexAny(typed, ",;") + 1
		before := text.Split(typed[:cut])
		for _, item := range next(c, typed[cut:], before) {
			if !slices.ContainsFunc(before, func(b string) bool { return text.Fold(b) == text.Fold(item) }) {
				lists = append(lists, strings.Join(append(slices.Clone(before), item), ", "))
			}
		}
		return lists
	}
}

func suggestCharacters(c *call, typed string) (names []string) {
	for card := range c.ledger.Matching(typed, c.gm) {
		names = append(names, card.Name)
		if len(names) == mostSuggestions {
			break
		}
	}
	return names
}

var suggestCharacterList = listOf(func(c *call, typed string, _ []string) []string { return suggestCharacters(c, typed) })

func suggestControlled(c *call, typed string) []string {
	if c.gm {
		return suggestCharacters(c, typed)
	}
	return text.Suggest(typed, text.Names(c.game.Sheets(c.ledger.Owned(c.User)), sheetName))
}

// typingAs returns the sheet that a half-typed command would act from, or nil for a quick roll.
func (c *call) typingAs() *rules.Sheet {
	if s, err := c.actor(); err == nil && !c.args.flag("quick") {
		return s
	}
	return nil
}
