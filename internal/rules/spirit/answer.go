package spirit

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// AnswerRequest resolves a request for contact.
func AnswerRequest(g *rules.Game, p *rules.Prompt, choice rules.Choice) error {
	actor, target := g.Sheet(p.Actor), g.Sheet(p.Target)
	g.TakePart(actor, target)
	if choice == rules.Accept {
		g.Join(actor, target, rules.Accepted)
	} else {
		g.Tell(rules.Event{Actor: target.ID, Target: actor.ID, Fact: Declined{}})
	}
	return nil
}

// AnswerBreak resolves the chance to break contact.
func AnswerBreak(g *rules.Game, p *rules.Prompt, choice rules.Choice) error {
	if target := g.Sheet(p.Target); choice == rules.Break {
		g.Part(target, *target.Contact(p.Actor))
	} else {
		g.Tell(rules.Event{Actor: p.Target, Target: p.Actor, Fact: Stayed{ByChoice: true}})
	}
	return nil
}

// AnswerQuestion is the GM's word on a Consult or a Divine.
func AnswerQuestion(g *rules.Game, p *rules.Prompt, choice rules.Choice) error {
	g.Hush(p.Audience)
	newAct(g, g.Sheet(p.Actor), p.Use).answered(choice == rules.Definite)
	return nil
}

// Lapsed reports whether either side of a prompt can no longer take part.
func Lapsed(g *rules.Game, p *rules.Prompt) bool {
	actor, target := g.Sheet(p.Actor), g.Sheet(p.Target)
	switch {
	case actor == nil || actor.Condition() == rules.Dead:
		return true
	case p.Question == rules.PayOrCancel || p.Question == rules.DefiniteOrNot:
		return p.Use.Target != 0 && g.Sheet(p.Use.Target) == nil
	case target == nil || target.Condition() != rules.Able:
		return true
	case p.Question == rules.BreakOrStay:
		return target.Contact(actor.ID) == nil
	}
	felledByTheCost := p.Felled && actor.Condition() == rules.Down
	return canUseModes(actor) != nil && !felledByTheCost
}

// AnswerCost pays a cost in HP, and uses the mode.
func AnswerCost(g *rules.Game, p *rules.Prompt, _ rules.Choice) error {
	user := g.Sheet(p.Actor)
	a, err := plan(g, user, p.Use)
	if err != nil {
		return err
	}
	if points := Bill(user, a.cost()).HP; points > p.Points {
		return refuse.Because("This would now cost %dd4 HP, not the %dd4 that you were shown. Cancel, and use the mode again.",
			points, p.Points)
	}
	a.commit()
	return nil
}

// AnswerForce resolves a forced contact.
func AnswerForce(g *rules.Game, p *rules.Prompt, choice rules.Choice) error {
	a := newAct(g, g.Sheet(p.Actor), p.Use)
	g.TakePart(a.user, a.target)
	defenses := DefensesOf(a.g, a.target)
	switch {
	case choice == rules.Accept:
	case len(defenses) == 0:
		choice = ""
	case !slices.Contains(defenses, Faculty(choice)):
		return cannotDefend(a.g, a.target, Faculty(choice))
	}
	a.resolve(choice)
	return nil
}

func cannotDefend(g *rules.Game, s *rules.Sheet, f Faculty) error {
	choices := append(text.Strings(DefensesOf(g, s)), string(rules.Accept))
	return refuse.Because("%s knows no usable %s mode, and so cannot defend with it. Choose %s.",
		s.Name, f, text.Join(choices, "or"))
}
