package rules

import (
	"cmp"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules/dice"
)

// Harm is damage from the world rather than from a character: to HP, or straight off a score.
type Harm struct {
	Amount  *dice.Expression
	Score   Stat // empty for ordinary damage
	Targets []*Sheet
}

// Damage rolls the harm for each target.
func (g *Game) Damage(h Harm) error {
	if _, high := h.Amount.Bounds(); high < 0 {
		return refuse.Because("Damage cannot be negative. To heal, use /character edit field:hp value:+%d.", -high)
	}
	for _, target := range h.Targets {
		if h.Score != "" && !target.Has(target.System.StandIn(h.Score)) {
			return refuse.Because("%s has no %s to lose.", target.Name, h.Score)
		}
		if err := target.CanBeTargeted(); err != nil {
			return err
		}
	}
	for _, target := range h.Targets {
		g.TakePart(target)
		g.Tell(Event{Target: target.ID, Note: g.Note(h.Amount.Label), Fact: Struck{}})
		damage := max(g.Roll(amountFor(target, h.Amount), Audience{Secret: target.Hidden}), 0)
		if h.Score == "" {
			g.Strike(target, damage)
			continue
		}
		g.Tell(Event{Target: target.ID, Fact: Harmed{Stat: target.System.StandIn(h.Score), Damage: damage}})
		g.Wither(nil, target, h.Score, damage, false)
	}
	return nil
}

// amountFor reads d8+d8 as Cairn does, for a sheet of that system.
func amountFor(target *Sheet, amount *dice.Expression) *dice.Expression {
	if target.System == Cairn {
		return amount.Best()
	}
	return amount
}

// CanAid refuses one who cannot stabilise the target.
func CanAid(s, target *Sheet) error {
	if !target.Dying {
		return cmp.Or(target.CanBeTargeted(), refuse.Because("%s is not dying, and needs no aid.", target.Name))
	}
	return s.CanAct()
}

// Aid keeps the target from dying. They stay out of action until they rest.
func (g *Game) Aid(s, target *Sheet) error {
	if err := CanAid(s, target); err != nil {
		return err
	}
	if slices.ContainsFunc(g.Prompts(), asksFate(target)) {
		return refuse.Because("%s has lain for an hour, so it is for the GM to say how they fared. /status has the question.",
			target.Name)
	}
	g.TakePart(s, target)
	g.Act(s)
	g.Tell(Event{Actor: s.ID, Target: target.ID, Fact: Aided{}})
	g.stabilise(target)
	return nil
}

// EndTheHour is the GM's ruling on one who was left dying.
func (g *Game) EndTheHour(s *Sheet, dies bool) {
	if dies {
		s.Scores.STR.Now = 0
	} else {
		g.Tell(Event{Target: s.ID, Fact: Aided{}})
	}
	g.stabilise(s)
}

func (g *Game) stabilise(s *Sheet) {
	if s.Dying {
		s.Dying, s.DiesAt = false, 0
		g.ClosePrompts(asksFate(s))
	}
}

func asksFate(s *Sheet) func(*Prompt) bool {
	return func(p *Prompt) bool { return p.Question == DiesOrTended && p.Actor == s.ID }
}
