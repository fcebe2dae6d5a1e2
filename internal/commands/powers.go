package commands

import (
	"slices"

	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var builtInPowers = character.Powers()

// allPowers names the built-in powers and the campaign's own.
func allPowers(s *play.Scene) []string { return slices.Concat(builtInPowers, s.Ledger.PowerNames()) }

// powerNamed returns the name that was meant. A prefix that fits several powers is
// settled by those that the character, who may be nil, knows, and then by the GM's own.
func powerNamed(s *play.Scene, typed string, sheet *rules.Sheet) (string, error) {
	if slices.Contains(builtInPowers, typed) {
		return typed, nil
	}
	if power, found := s.Ledger.Power(typed); found {
		return power.Name, nil
	}
	name, err := pick("power", typed, allPowers(s))
	if err != nil && sheet != nil {
		name, _ = pick("power", typed, sheet.Powers)
	}
	if name == "" {
		name, _ = pick("power", typed, slices.Concat(builtInPowers, s.Ledger.OwnPowers()))
	}
	if name == "" {
		return "", err
	}
	s.Ledger.Power(name) // so that undo knows the move rests on it
	return name, nil
}

func powersNamed(s *play.Scene, typed []string) (names []string, err error) {
	for _, one := range typed {
		name, err := powerNamed(s, one, nil)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, nil
}

// knownOf suggests those of the modes that the character knows, or all for a quick roll.
func knownOf(modes []cairn.Mode) func(*play.Scene, router.Args) []string {
	return func(s *play.Scene, in router.Args) []string {
		if sheet := typingAs(s, in); sheet != nil {
			return text.Names(cairn.Known(sheet, modes), cairn.NameOf)
		}
		return text.Names(modes, cairn.NameOf)
	}
}

func modeNames(modes []*spirit.Mode, wanted func(*spirit.Mode) bool) (names []string) {
	for _, mode := range modes {
		if wanted(mode) {
			names = append(names, mode.Name)
		}
	}
	return names
}

func isAddOn(m *spirit.Mode) bool { return m.AddsTo != nil }

// withOption returns the option for add-ons to the mode that another option names.
func withOption(base router.Option[string]) router.Option[string] {
	suggest := func(s *play.Scene, in router.Args, typed string, _ []string) []string {
		sheet := typingAs(s, in)
		if sheet == nil {
			return nil
		}
		name, _ := powerNamed(s, base.In(in), sheet)
		mode := spirit.Find(name)
		return text.Suggest(typed, modeNames(spirit.Usable(s.Game, sheet), func(m *spirit.Mode) bool {
			return isAddOn(m) &&
				(mode == nil || slices.ContainsFunc(mode.Tiers, func(t spirit.Tier) bool { return m.AddsTo(mode, t) }))
		}))
	}
	return router.Words("with", "Add-ons: Program, Subtlety, Support or Forceful, parted by commas").Suggesting(listOf(suggest))
}

// spiritUse reads the options that /psi and /contact share.
func spiritUse(m *play.Move, in router.Args, mode, with string, target *rules.Sheet) (rules.Use, error) {
	use := rules.Use{Mode: mode, Energy: energyOption.Or(in, spirit.Usual), Target: rules.IDOf(target),
		Note: m.Game.Note(noteOption.In(in))}
	addOns := modeNames(spirit.Modes, isAddOn)
	for _, typed := range text.SplitOn(with, ",;+& ") {
		if text.Fold(typed) == "and" {
			continue
		}
		name, err := pick("add-on", typed, addOns)
		if err != nil {
			return use, refuse.Because("%s The add-ons are %s.", err, text.Join(addOns, "and"))
		}
		use.With = append(use.With, name)
	}
	return use, nil
}
