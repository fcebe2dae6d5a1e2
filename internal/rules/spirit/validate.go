package spirit

import (
	"cmp"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// ValidatePrompt refuses a prompt from a file whose use of a mode could not have arisen in play.
func ValidatePrompt(p *rules.Prompt) error {
	if p.Question != rules.AcceptOrDefend && p.Question != rules.PayOrCancel && p.Question != rules.DefiniteOrNot {
		return nil
	}
	for _, name := range append([]string{p.Use.Mode}, p.Use.With...) {
		if Find(name) == nil {
			return refuse.Because("use: “%s” is not a mode.", name)
		}
	}
	mode := Find(p.Use.Mode)
	if p.Question == rules.AcceptOrDefend && (mode.Aim != AtMind || p.Use.Target != p.Target || p.Target == p.Actor) {
		return refuse.Because("use: %s cannot force this contact.", mode)
	}
	return cmp.Or(refuse.Outside("use.energy", p.Use.Energy, 0, MostAllowance),
		refuse.Outside("use.mass", p.Use.Mass, 0, p.Use.Energy))
}

// ValidateSheet does the same for what this rule set keeps on a sheet.
func ValidateSheet(s *rules.Sheet) error {
	if s.Standing != "" && s.Standing != rules.Accept && !slices.Contains(Defenses, Faculty(s.Standing)) {
		return refuse.Because("standing cannot be “%s”.", s.Standing)
	}
	if !s.System.HasEnergy() && (s.Awakened || len(modesIn(s.Powers)) > 0) {
		return refuse.Because("a cairn sheet is never awakened, and knows no modes.")
	}
	for _, e := range s.Effects {
		if mode := Find(e.Holds); e.Trait == rules.Programmed && (mode == nil || mode.Faculty != Binding || e.Source == 0) {
			return refuse.Because("effects: a Program needs a source, and must hold a Binding mode.")
		}
	}
	return refuse.At("powers", CheckPrerequisites(s.Powers))
}
