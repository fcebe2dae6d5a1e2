package commands

import (
	"errors"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

var _ = slash(&Command{
	Name: "undo", About: "GM: reverse the last move, in public; each use goes one further back",
	Who: GMs, secretive: true, run: writes(undo),
	Options: []Option{{Name: "entry", About: "Reverse only this entry of the log, if nothing later touched the same things", suggest: suggestUndoable}},
})

var _ = buttons(&Command{Name: "undo", Who: GMs, Options: []Option{entryOption}, run: writes(undo)})

func describe(e *campaign.Entry) string { return e.Number.String() + " · " + headline(e, everything) }

func suggestUndoable(c *call, typed string) (entries []string) {
	for e := range c.ledger.Reversible {
		entries = append(entries, text.Suggest(typed, []string{describe(e)})...)
		if len(entries) == mostSuggestions {
			break
		}
	}
	return entries
}

func undo(c *call) (err error) {
	var number campaign.Number
	if typed, _, _ := strings.Cut(c.args["entry"], " "); typed != "" {
		if number, err = campaign.ParseNumber(typed); err != nil {
			return err
		}
	}
	undone, err := c.ledger.Undo(c.game, number)
	if conflict, ok := errors.AsType[campaign.Conflict](err); ok {
		return refuse.Because("Entry %s cannot be undone alone, because %s touched the same things. Undo those first, from the newest: %s.",
			number, text.Count(len(conflict.Later), "later move"), strings.Join(text.Names(conflict.Later[:min(len(conflict.Later), 5)], describe), "; "))
	}
	if err != nil {
		return err
	}
	// This also sees to it that a suggestion, which may hold a secret, is not shown with the reply.
	open, whole := headline(undone, rules.Viewer{}), headline(undone, everything)
	struck := func(add *addition, line string) {
		if line != "" {
			add.lines = append(add.lines, markup.F("Undone: ~~%s~~", line))
		}
	}
	struck(&c.result.public, open)
	if whole != open {
		struck(&c.result.private, whole)
	}
	return nil
}
