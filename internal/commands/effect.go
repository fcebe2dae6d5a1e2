package commands

import (
	"cmp"
	"fmt"

	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/referee"
	"psibot/internal/text"
)

var (
	markOption     = router.Words("name", "The word for it, such as webbed").Needed().UpTo(cairn.LongestName)
	durationOption = router.Words("duration", "Like 3 rounds, 1d6 hours or 2 rests; until ended if left out").
			UpTo(cairn.LongestDetail)
	burnedOption = groupOption("targets", "A blaze: whom it burns, parted by commas")
	effectID     = router.ID[rules.ID]("effect")
	endedOption  = effectOption((*play.Scene).MayEnd)
	firedOption  = effectOption(canTrigger)
)

var (
	effectAdd = &router.Command{Name: "effect add", About: "GM: mark anyone with a word that stays on their sheet",
		Options: router.Options(markOption, victimsOption.Described("Whom to mark"), durationOption),
		Who:     router.GMs, Secretive: true, Run: router.Writes(addEffect)}
	effectEnd = &router.Command{Name: "effect end", About: "End an effect that you keep up; the GM can end any, a backlash too",
		Options: router.Options(endedOption), Secretive: true, Run: router.Writes(endEffect)}
	effectTrigger = &router.Command{Name: "effect trigger",
		About:     "Fire a Program, test a Redact, gather a Radiance, burn a blaze, or roll a Scar",
		Options:   router.Options(firedOption, burnedOption, noteOption.Described("A Program: the limb, action or the like")),
		Secretive: true, Run: router.Writes(triggerEffect)}

	scarButton = &router.Command{Name: "scar", Options: router.Options(characterID, effectID),
		Run: router.Writes(with(pressedFor, rollScar))}
)

func canTrigger(s *play.Scene, e rules.Effect) bool { return referee.Triggers(e) && s.MayTrigger(e) }

func effectOption(allowed func(*play.Scene, rules.Effect) bool) router.Option[string] {
	return router.Words("effect", "Which; it can be left out if there is only one").
		Suggesting(among(func(s *play.Scene, _ router.Args) []string {
			return text.Names(effects(s, allowed), labelOf)
		}))
}

type labelled struct {
	rules.Effect
	label string
}

func labelOf(e labelled) string { return e.label }

// effects returns those that the caller knows of and is allowed, each under a name of its own.
func effects(s *play.Scene, allowed func(*play.Scene, rules.Effect) bool) (found []labelled) {
	viewer, times := s.Viewer(), map[string]int{}
	for _, id := range s.Ledger.Running() {
		bearer := s.Ledger.Sheet(id)
		for _, e := range bearer.Effects {
			if !viewer.Sees(e.Known) || !viewer.Knows(bearer) || e.Target != id || !allowed(s, e) {
				continue
			}
			label := effectLabel(e, bearer)
			if times[label]++; times[label] > 1 {
				label += fmt.Sprintf(" (%d)", times[label])
			}
			found = append(found, labelled{e, label})
		}
	}
	return found
}

func effectLabel(e rules.Effect, bearer *rules.Sheet) string {
	label := e.Name
	switch {
	case e.Holds != "":
		label += " (" + e.Holds + ")"
	case e.Trait == rules.LockedOut:
		label += " lock-out"
	case e.Trait == rules.Strained:
		label += " strain"
	}
	label += " on " + bearer.Name
	if e.Note.Text != "" && !e.Note.Audience.Secret {
		label += ": " + e.Note.Text
	}
	const roomForANumber = 6
	return text.Shorten(label, reply.LongestLabel-roomForANumber)
}

func oneEffect(s *play.Scene, found []labelled, typed, none string) (rules.Effect, error) {
	switch {
	case len(found) == 0 && s.GM:
		return rules.Effect{}, refuse.Because("No such effect is running. /status shows what is.")
	case len(found) == 0:
		return rules.Effect{}, refuse.Because("%s /status shows what is running.", none)
	case typed != "":
		i, err := text.Search("effect of yours", typed, text.Names(found, labelOf))
		return found[i].Effect, err
	case len(found) > 1:
		return rules.Effect{}, refuse.Because("Say which, with “effect”: %s.",
			text.Join(text.Names(found[:min(len(found), 8)], labelOf), "or"))
	}
	return found[0].Effect, nil
}

func addEffect(m *play.Move, in router.Args) error {
	targets, err := m.Group(victimsOption.In(in))
	for _, target := range targets {
		err = cmp.Or(err, m.Game.HasRoom(nil, target))
	}
	if err != nil {
		return err
	}
	for _, target := range targets {
		m.Game.TakePart(target)
	}
	term, err := cairn.ParseTerm(m.Game, durationOption.Or(in, "until ended"))
	for _, target := range targets {
		m.Game.MarkWith(markOption.In(in), target, term)
	}
	return err
}

func endEffect(m *play.Move, in router.Args) error {
	e, err := oneEffect(m.Scene, effects(m.Scene, (*play.Scene).MayEnd), endedOption.In(in),
		"There is no effect for you to end. A player can end only what their own character keeps up.")
	if err == nil {
		m.Game.End(e, rules.Released)
	}
	return err
}

func triggerEffect(m *play.Move, in router.Args) error {
	e, err := oneEffect(m.Scene, effects(m.Scene, canTrigger), firedOption.In(in),
		"There is nothing for you to trigger. A player can gather their own Radiance and roll their own Scars; Programs and Redacts are the GM's.")
	victims, unknown := m.Group(burnedOption.In(in))
	if err := cmp.Or(err, unknown); err != nil {
		return err
	}
	return referee.Trigger(m.Game, e, victims, noteOption.In(in))
}

func rollScar(m *play.Move, in router.Args, s *rules.Sheet) error {
	e := s.Kept(effectID.In(in))
	if e == nil || e.Scar == 0 {
		return refuse.Because("That Scar has been rolled, or withdrawn.")
	}
	return m.Game.RollScar(s, *e)
}
