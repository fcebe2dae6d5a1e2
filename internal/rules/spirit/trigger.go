package spirit

import (
	"cmp"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

// Blaze is the name of a gathered Radiance.
const Blaze = "Blaze"

// Triggers reports whether Trigger can do anything with the effect.
func Triggers(e rules.Effect) bool {
	return slices.Contains([]rules.Trait{rules.Programmed, rules.Redacted, rules.Radiant, rules.Blazing}, e.Trait)
}

// Trigger fires a Program, tests a Redact, gathers a Radiance, or burns a
// blaze for a round. Only a blaze takes victims; note is for a Program's mode.
func Trigger(g *rules.Game, e rules.Effect, victims []*rules.Sheet, note string) error {
	bearer := g.Sheet(e.Target)
	if len(victims) > 0 && e.Trait != rules.Radiant && e.Trait != rules.Blazing {
		return refuse.Because("Only a Radiance or its blaze takes targets. Leave them out.")
	}
	switch e.Trait {
	case rules.Programmed:
		return fire(g, e, bearer, note)
	case rules.Redacted:
		return remind(g, e, bearer)
	case rules.Radiant, rules.Blazing:
		return blaze(g, e, bearer, victims)
	}
	return refuse.Because("%s has nothing to trigger. Only a Program, a Redact, a Radiance or its blaze does.", e.Name)
}

func fire(g *rules.Game, program rules.Effect, bearer *rules.Sheet, note string) error {
	a := newAct(g, g.Sheet(program.Source), rules.Use{Mode: program.Holds, Energy: program.Amount, Note: note})
	a.fired = true
	if !program.Offstage {
		a.target = bearer
		if err := cmp.Or(bearer.CanBeTargeted(), a.checkDrainable()); err != nil {
			return err
		}
	}
	g.Hush(program.Secrets.Source)
	g.Tell(rules.Event{Kind: rules.Triggered, Target: rules.IDOf(a.target), Power: Program, Manner: a.Mode, Note: a.note()})
	a.work()
	if a.Mode == Drain {
		g.End(program, rules.Expired)
	}
	return nil
}

func remind(g *rules.Game, redact rules.Effect, bearer *rules.Sheet) error {
	if redact.Offstage {
		return refuse.Because("That target has no sheet to save with. Roll their save against spells, and if it passes use /effect end.")
	}
	if err := bearer.CanSave(rules.Spells); err != nil {
		return err
	}
	g.Hush(redact.Secrets.Effect)
	g.Tell(rules.Event{Kind: rules.Triggered, Target: bearer.ID, Power: redact.Name})
	if g.Save(bearer, rules.Spells) {
		g.Remove(redact)
		// The memory is its owner's again.
		g.Tell(rules.Event{Kind: rules.EffectEnded, Target: bearer.ID, Power: redact.Name, Manner: string(rules.Regained),
			Note: rules.Note{Text: redact.Note.Text, Audience: rules.Only(bearer.ID)}})
	}
	return nil
}

func blaze(g *rules.Game, e rules.Effect, bearer *rules.Sheet, victims []*rules.Sheet) error {
	if len(victims) > e.Amount {
		return refuse.Because("This blaze reaches %d people, not %d.", e.Amount, len(victims))
	}
	if err := bearer.CanAct(); err != nil && e.Trait == rules.Radiant {
		return err
	}
	rules.TakePart(append(victims, bearer)...) // a blaze is plain to see, however subtle the glow was
	ids := e.Victims
	if len(victims) > 0 {
		ids = nil
		for _, victim := range victims {
			if !slices.Contains(ids, victim.ID) {
				ids = append(ids, victim.ID)
			}
		}
	}
	if e.Trait == rules.Blazing {
		e.Victims = ids
		bearer.Effects[slices.IndexFunc(bearer.Effects, e.Is)] = e
		g.CountRound(bearer, e)
		return nil
	}
	g.Remove(e)
	faces := dice.Throw(g.Dice, 2, 4)
	g.Tell(rules.Event{Kind: rules.Triggered, Target: bearer.ID, Power: e.Name, Amount: e.Amount, Figures: &rules.Figures{Dice: faces}})
	g.Begin(rules.Effect{Name: Blaze, Source: bearer.ID, Target: bearer.ID, Trait: rules.Blazing, Amount: e.Amount, Victims: ids}, rules.Term{Rounds: faces.Sum()})
	return nil
}
