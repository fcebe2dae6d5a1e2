package commands

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var builtInPowers = character.Powers()

// allPowers names the built-in powers and the campaign's own.
func (c *call) allPowers() []string { return slices.Concat(builtInPowers, c.ledger.PowerNames()) }

// power returns the name that was meant. A prefix that fits several powers is
// settled by those that the character, who may be nil, knows.
func (c *call) power(typed string, s *rules.Sheet) (string, error) {
	if slices.Contains(builtInPowers, typed) {
		return typed, nil
	}
	if homebrew, found := c.ledger.Power(typed); found {
		return homebrew.Name, nil
	}
	name, err := pick("power", typed, c.allPowers())
	if err != nil && s != nil {
		if known, err := pick("power", typed, s.Powers); err == nil {
			name = known
		}
	}
	if name == "" {
		return "", err
	}
	c.ledger.Power(name) // so that undo knows the move rests on it
	return name, nil
}

// powers reads a list of them.
func (c *call) powers(list string) (names []string, err error) {
	for _, typed := range text.Split(list) {
		name, err := c.power(typed, nil)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, nil
}

func pick(kind, typed string, names []string) (string, error) {
	return text.PickFrom(kind, typed, names, func(name string) string { return name })
}

func modeName(m cairn.Mode) string { return m.Name }

func pickCairnMode(kind, typed string, modes []cairn.Mode) (cairn.Mode, error) {
	return text.PickFrom(kind, typed, modes, modeName)
}

// knownOf suggests those of the modes that the character knows, or all for a quick roll.
func knownOf(modes []cairn.Mode) func(*call) []string {
	return func(c *call) []string {
		s := c.typingAs()
		return slices.DeleteFunc(text.Names(modes, modeName), func(name string) bool { return s != nil && !s.Knows(name) })
	}
}

func (c *call) usableModes(s *rules.Sheet, wanted func(*spirit.Mode) bool) []string {
	return text.Names(slices.DeleteFunc(spirit.Usable(c.game, s), func(m *spirit.Mode) bool { return !wanted(m) }), (*spirit.Mode).String)
}

var (
	energyOption = number("energy", "Spirit Masters: the energy to spend, which picks the tier; the lowest if left out", 0, spirit.MostAllowance)
	withOption   = Option{Name: "with", About: "Add-ons: Program, Subtlety, Support or Forceful, parted by commas", suggest: listOf(suggestAddOns)}
	noteOption   = Option{Name: "note", About: "The limb, question, memory, triggers or the like", Max: noteLength}
	quickOption  = flag("quick", "Roll without your sheet, and store nothing")
)

func suggestAddOns(c *call, typed string, _ []string) []string {
	s := c.typingAs()
	if s == nil {
		return nil
	}
	name, _ := c.power(c.args["power"]+c.args["mode"], s)
	base := spirit.Find(name)
	return text.Suggest(typed, c.usableModes(s, func(m *spirit.Mode) bool {
		return m.AddsTo != nil && (base == nil || slices.ContainsFunc(base.Tiers, func(t spirit.Tier) bool { return m.AddsTo(base, t) }))
	}))
}

// spiritUse reads the options that /psi and /contact share.
func (c *call) spiritUse(mode string, target *rules.Sheet) (rules.Use, error) {
	use := rules.Use{Mode: mode, Energy: c.args.number("energy", spirit.Usual), Target: rules.IDOf(target), Note: c.args["note"]}
	addOns := text.Names(slices.DeleteFunc(slices.Clone(spirit.Modes), func(m *spirit.Mode) bool { return m.AddsTo == nil }), (*spirit.Mode).String)
	for _, typed := range text.SplitOn(c.args["with"], ",;+& ") {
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
