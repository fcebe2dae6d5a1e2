package tap

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"psibot/internal/chart"
	"psibot/internal/markup"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
	"psibot/internal/wording"
)

// A use is a mode with the choices made for it so far.
type use struct {
	rules.Use
	*actor
	mode   *spirit.Mode
	target *rules.Sheet
}

func (a *actor) modes() (choices []choice) {
	for _, mode := range spirit.Usable(a.Game, a.user) {
		if u := (use{Use: rules.Use{Mode: mode.Name, Energy: spirit.Usual}, actor: a, mode: mode}); mode.AddsTo == nil {
			choices = append(choices, choice{label: mode.Name, about: brief(mode.Name), next: u.aim})
		}
	}
	return choices
}

func (u use) check() error {
	_, err := spirit.Check(u.Game, u.user, u.Use)
	return err
}

// then returns the choice that leads on from the use as it now is.
func (u use) then(next func(use) step) choice {
	return choice{check: u.check, next: func() step { return next(u) }}
}

func (u use) aim() step {
	at := func(target *rules.Sheet) choice {
		aimed := u
		aimed.target, aimed.Target = target, rules.IDOf(target)
		return aimed.then(use.energy)
	}
	if u.mode.Aim == spirit.AtNothing {
		return step{choices: list(noTarget(at))}
	}
	harms := u.Mode == spirit.Bolt || u.mode.Tiers[len(u.mode.Tiers)-1].Hostile != spirit.Harmless
	s := u.targets(harms, true, at)
	s.stakes = func() []markup.Text { return []markup.Text{markup.Escape(u.mode.About)} }
	if u.mode.Aim == spirit.AtMind {
		u.Forcing = true
		offstage := u.then(use.energy)
		offstage.label, offstage.key = "Force a mind with no sheet", "force"
		u.Forcing, s.extras = false, append(s.extras, offstage)
	}
	return s
}

// forces reports whether the use must force contact, as far as its user knows.
func (u use) forces() bool {
	if u.target == nil || u.target == u.user || u.mode.Aim != spirit.AtMind {
		return u.Forcing
	}
	if !u.target.NPC() && !u.target.Awakened { // as all can see, they have no way to resist
		return false
	}
	return u.Viewer().Sheet(u.user).Contact(u.target.ID) == nil
}

func (u use) cost() markup.Text {
	paid, _ := spirit.Check(u.Game, u.user, u.Use) // it is on offer
	return wording.Payment(paid)
}

func (u use) energy() step {
	s := step{ask: "How much energy?", choices: func(yield func(choice) bool) {
		for energy := range spirit.Allowance(u.Game, u.user, u.mode.Faculty) + 1 {
			spent := u
			spent.Energy = energy
			c := spent.then(use.mass)
			c.label, c.key, c.quiet, c.about = fmt.Sprint(energy, " energy"), strconv.Itoa(energy), energy == 0, spent.buys
			if !yield(c) {
				return
			}
		}
	}}
	if u.forces() {
		s.stakes = u.needs
	}
	return s
}

// The defences from the easiest to pass to the hardest.
func (u use) byEase() []spirit.Faculty {
	return slices.SortedFunc(slices.Values(spirit.Defenses), func(a, b spirit.Faculty) int {
		return cmp.Compare(spirit.TargetNumber(u.mode.Faculty, a), spirit.TargetNumber(u.mode.Faculty, b))
	})
}

func (u use) buys() markup.Text {
	said := markup.Join(", ", markup.Escape(u.mode.Tier(u.Energy).Name), cmp.Or(u.cost(), "free"))
	if !u.forces() {
		return said
	}
	chances := text.Map(u.byEase(), func(f spirit.Faculty) string {
		return chart.WholePercent(spirit.ForcingChance(u.Game, u.user, u.mode, u.Energy, f))
	})
	return markup.F("%s; %s", said, strings.Join(chances, " / "))
}

func (u use) needs() []markup.Text {
	needs := text.Map(u.byEase(), func(f spirit.Faculty) string {
		return fmt.Sprint(spirit.TargetNumber(u.mode.Faculty, f), " against ", f)
	})
	return []markup.Text{markup.F("Those are the chances to force contact, needing %s.", text.Join(needs, "or"))}
}

// mass asks what an Impulse hurls.
func (u use) mass() step {
	unsaid := u.then(use.addOns)
	unsaid.label, unsaid.key, unsaid.quiet = "No mass", "0", true
	choices := []choice{unsaid}
	if u.Mode != spirit.Impulse {
		return step{choices: list(choices...)}
	}
	if u.target != nil && u.Energy >= spirit.OwnWeight {
		choices[0].label = "Hurl the target"
	}
	for i, mass := range spirit.Masses[:min(u.Energy, len(spirit.Masses))] {
		u.Mass = i + 1
		c := u.then(use.addOns)
		c.label, c.key = mass, strconv.Itoa(u.Mass)
		choices = append(choices, c)
	}
	return step{ask: "What is hurled? Each point of energy to spare deals 2d6.", choices: list(choices...)}
}

func (u use) addOns() step {
	sets := [][]string{nil}
	for _, addOn := range spirit.Known(u.Game, u.user) {
		if addOn.AddsTo != nil {
			sets = append(sets,
				text.Map(sets, func(set []string) []string { return slices.Concat(set, []string{addOn.Name}) })...)
		}
	}
	slices.SortStableFunc(sets, func(a, b []string) int { return cmp.Compare(len(a), len(b)) })
	return step{ask: "Any add-on? Each costs 1 more energy.", choices: list(text.Map(sets, func(set []string) choice {
		added := u
		added.With = set
		c := added.then(use.note)
		c.label, c.quiet, c.about = cmp.Or(strings.Join(set, " + "), "No add-on"), set == nil, added.cost
		return c
	})...)}
}

func (u use) note() step {
	hint := u.mode.Note
	if slices.Contains(u.With, spirit.Program) {
		hint = spirit.Find(spirit.Program).Note
	}
	s := note(u.command(), hint)
	if hint == "" {
		s.choices = list(choice{label: "No note", key: "0", line: u.command(), check: checked})
	}
	return s
}

func (u use) command() router.Line {
	options := []string{"energy", strconv.Itoa(u.Energy), "target", nameOf(u.target), "with", strings.Join(u.With, ", ")}
	if u.Mass > 0 {
		options = append(options, "mass", spirit.Masses[u.Mass-1])
	}
	if u.Forcing {
		return u.line("contact", append(options, "mode", u.Mode)...)
	}
	return u.line("psi", append(options, "power", u.Mode)...)
}
