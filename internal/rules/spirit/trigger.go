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
	switch bearer := g.Sheet(e.Target); {
	case e.Trait == rules.Radiant, e.Trait == rules.Blazing:
		return blaze(g, e, bearer, victims)
	case len(victims) > 0:
		return refuse.Because("Only a Radiance or its blaze takes targets. Leave them out.")
	case e.Trait == rules.Programmed:
		return fire(g, e, bearer, note)
	default:
		return remind(g, e, bearer)
	}
}

func fire(g *rules.Game, program rules.Effect, bearer *rules.Sheet, note string) error {
	a := newAct(g, g.Sheet(program.Source), rules.Use{Mode: program.Holds, Energy: program.Energy, Note: g.Note(note)})
	a.fired = true
	if !program.Offstage {
		a.target = bearer
		if err := cmp.Or(bearer.CanBeTargeted(), a.checkDrainable()); err != nil {
			return err
		}
	}
	g.Hush(program.Known)
	g.Tell(rules.Event{Target: rules.IDOf(a.target), Note: a.Note, Fact: Fired{Mode: a.Mode}})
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
	g.Hush(redact.Known)
	g.Tell(rules.Event{Target: bearer.ID, Fact: Reminded{}})
	if g.Save(bearer, rules.Spells) {
		g.Remove(redact)
		g.Tell(rules.Event{Target: bearer.ID, Note: redact.Note.For(rules.Only(bearer.ID)), // the memory is its owner's again
			Fact: rules.EffectEnded{Name: redact.Name, Cause: rules.Regained}})
	}
	return nil
}

func blaze(g *rules.Game, e rules.Effect, bearer *rules.Sheet, victims []*rules.Sheet) error {
	if len(victims) > e.People {
		return refuse.Because("This blaze reaches %d people, not %d.", e.People, len(victims))
	}
	if err := bearer.CanAct(); err != nil && e.Trait == rules.Radiant {
		return err
	}
	g.TakePart(append(victims, bearer)...) // a blaze is plain to see, however subtle the glow was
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
		bearer.Kept(e.ID).Victims = ids
		if order := g.OrderOf(bearer); order == nil || order.Round != e.BurnedIn {
			g.CountRound(bearer, e.ID)
		} else if len(victims) == 0 {
			return refuse.Because("That blaze has burned in this round. It burns again as %s's next turn begins.", bearer.Name)
		}
		return nil
	}
	g.Remove(e)
	faces := dice.Throw(g.Dice, 2, 4)
	g.Tell(rules.Event{Actor: bearer.ID, Fact: Gathered{Dice: faces, People: e.People}})
	g.Begin(rules.Effect{Name: Blaze, Source: bearer.ID, Target: bearer.ID, Trait: rules.Blazing, People: e.People, Victims: ids},
		rules.Term{Rounds: faces.Sum()})
	return nil
}
