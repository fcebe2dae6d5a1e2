package toolfile

import (
	"cmp"
	"slices"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// A document is an item. Until version 10, in 2022, Foundry called its System, and an actor's, “data”.
type document[T any] struct {
	Name         words
	Type         keyword
	System, Data *T
	Effects      []effect
}

func (d document[T]) system() *T { return cmp.Or(d.System, d.Data, new(T)) }

type actor[A, I any] struct {
	Name         words
	Type         keyword
	System, Data *A
	Effects      []effect
	Items        []document[I]
}

func (a actor[A, I]) system() *A { return cmp.Or(a.System, a.Data, new(A)) }

// A keyword is read without regard to case or spacing.
type keyword string

func (k *keyword) UnmarshalText(data []byte) error {
	*k = keyword(text.Fold(excerpt(words(data))))
	return nil
}

// An effect changes an actor's figures whenever Foundry shows them, and not in the file.
type effect struct {
	Name, Label        words
	Disabled, Transfer loose
	Changes            []struct{ Key words }
}

var figuresRead = []string{"hp.", "abilities.", "scores.", "saves.spell", "saves.breath", "gold"}

func (e effect) check() error {
	for _, change := range e.Changes {
		_, field, _ := strings.Cut(string(change.Key), ".")
		matters := slices.ContainsFunc(figuresRead, func(read string) bool { return strings.HasPrefix(field, read) })
		if matters && !e.Disabled.isTrue() {
			return refuse.Because("The active effect “%s” changes “%s”, so the file does not hold what Foundry shows. Turn it off and export again.",
				excerpt(cmp.Or(e.Name, e.Label)), excerpt(change.Key))
		}
	}
	return nil
}

func excerpt(w words) string { return text.Clean(text.Shorten(string(w), 60)) }

func (c *creature) readFoundry(file []byte) error {
	var a actor[struct{ Abilities, Scores, Saves present }, struct{}]
	if err := readJSON(file, &a); err != nil {
		return err
	}
	c.Name = string(a.Name)
	effects := a.Effects
	for _, item := range a.Items {
		effects = append(effects, slices.DeleteFunc(item.Effects, func(e effect) bool { return !e.Transfer.isTrue() })...)
	}
	for _, e := range effects {
		if err := e.check(); err != nil {
			return err
		}
	}
	switch has := a.system(); {
	case has.Scores.object, a.Type == "monster" && has.Saves.object:
		return c.readOSE(file)
	case has.Abilities.object && slices.Contains([]keyword{"character", "npc", ""}, a.Type):
		return c.readCairn(file)
	case has.Abilities.object:
		return refuse.Because("A Cairn actor's “type” must be character or npc, not “%s”.", a.Type)
	case a.Type == "":
		return ErrUnknown
	}
	return refuse.Because("That Foundry file has neither “system.abilities” (Cairn) nor “system.scores” or “system.saves” " +
		"(Old-School Essentials), so it is no character or monster that I can import.")
}

type scores struct{ STR, DEX, CON, INT, WIS, CHA, WIL valued }

func (c *creature) readScores(field string, s scores) error {
	byStat := map[rules.Stat]valued{
		rules.STR: s.STR, rules.DEX: s.DEX, rules.CON: s.CON,
		rules.INT: s.INT, rules.WIS: s.WIS, rules.CHA: s.CHA, rules.WIL: s.WIL,
	}
	for _, stat := range c.System.Scores() {
		if err := gauge(c.Scores.Of(stat), field+"."+string(stat), byStat[stat]); err != nil {
			return err
		}
	}
	return nil
}
