package spirit

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// Answer resolves a prompt. It is checked again first, since days may have passed.
func Answer(g *rules.Game, p *rules.Prompt, choice rules.Choice) error {
	if choice != rules.Cancel && !slices.Contains(p.Choices(), choice) {
		return refuse.Because("That is not an answer to this prompt. /status has its buttons.")
	}
	g.RemovePrompt(p.ID)
	actor, target := g.Sheet(p.Actor), g.Sheet(p.Target)
	closed := rules.Event{Kind: rules.Withdrawn, Audience: p.Audience, Prompt: p.ID, Actor: p.Actor, Target: p.Target, Manner: string(p.Question), Passed: choice == rules.Withdraw}
	switch {
	case choice == rules.Cancel || choice == rules.Withdraw:
		g.Tell(closed)
	case lapsed(g, p, actor, target):
		closed.Kind = rules.Lapsed
		g.Tell(closed)
	case p.Question == rules.PayOrCancel:
		return confirm(g, p, actor)
	case p.Question == rules.DefiniteOrNot:
		g.Hush(p.Audience)
		newAct(g, actor, p.Use).answered(choice == rules.Definite)
	case p.Question == rules.AcceptOrDefend:
		return defend(newAct(g, actor, p.Use), choice)
	case choice == rules.Accept:
		g.Join(actor, target, rules.Accepted)
	case choice == rules.Refuse:
		g.Tell(rules.Event{Kind: rules.Declined, Actor: target.ID, Target: actor.ID})
	case choice == rules.Break:
		g.Part(target, *target.Contact(actor.ID))
	default:
		g.Tell(rules.Event{Kind: rules.Stayed, Actor: target.ID, Target: actor.ID, Passed: true})
	}
	return nil
}

// lapsed reports whether either side can no longer take part.
func lapsed(g *rules.Game, p *rules.Prompt, actor, target *rules.Sheet) bool {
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

func confirm(g *rules.Game, p *rules.Prompt, user *rules.Sheet) error {
	a, err := plan(g, user, p.Use)
	if err != nil {
		return err
	}
	if points := bill(user, a.cost()).hp; points > p.Points {
		return refuse.Because("This would now cost %dd4 HP, not the %dd4 that you were shown. Cancel, and use the mode again.", points, p.Points)
	}
	a.commit()
	return nil
}

func defend(a act, choice rules.Choice) error {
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
	return refuse.Because("%s knows no usable %s mode, and so cannot defend with it. Choose %s.", s.Name, f, text.Join(choices, "or"))
}
