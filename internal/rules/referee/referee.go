// Package referee runs both rule sets as one game: it knows every kind of
// event, sends each answer to the rule that asked, and chooses for the foes.
package referee

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/dice"
	"psibot/internal/rules/spirit"
)

// Facts lists every kind of event, by rule set. A new set goes last.
var Facts = [][]rules.Fact{rules.Facts, cairn.Facts, spirit.Facts}

// NewGame begins a move.
func NewGame(world rules.World, settings rules.Settings, roller dice.Roller) *rules.Game {
	return &rules.Game{World: world, Dice: roller, Settings: settings, Upkeep: spirit.Upkeep}
}

// A question is the rule that resolves one kind of prompt.
type question struct {
	answer func(*rules.Game, *rules.Prompt, rules.Choice) error
	lapsed func(*rules.Game, *rules.Prompt) bool // nil if it never does
}

var questions = map[rules.Question]question{
	rules.AcceptOrRefuse: {spirit.AnswerRequest, spirit.Lapsed},
	rules.AcceptOrDefend: {spirit.AnswerForce, spirit.Lapsed},
	rules.BreakOrStay:    {spirit.AnswerBreak, spirit.Lapsed},
	rules.PayOrCancel:    {spirit.AnswerCost, spirit.Lapsed},
	rules.DefiniteOrNot:  {spirit.AnswerQuestion, spirit.Lapsed},
	rules.DiesOrTended:   {answer: endTheHour},
	rules.WhatToDrop:     {}, // dropping gear closes it
}

// Answer resolves a prompt. It is checked again first, since days may have passed.
func Answer(g *rules.Game, p *rules.Prompt, choice rules.Choice) error {
	if choice != rules.Cancel && !slices.Contains(p.Choices(), choice) {
		return refuse.Because("That is not an answer to this prompt. /status has its buttons.")
	}
	g.RemovePrompt(p.ID)
	closed := rules.Event{Actor: p.Actor, Target: p.Target, Audience: p.Audience}
	switch q := questions[p.Question]; {
	case choice == rules.Cancel || choice == rules.Withdraw:
		closed.Fact = rules.Withdrawn{Question: p.Question, ByActor: choice == rules.Withdraw}
	case q.lapsed != nil && q.lapsed(g, p):
		closed.Fact = rules.Lapsed{Question: p.Question}
	default:
		return q.answer(g, p, choice)
	}
	g.Tell(closed)
	return nil
}

func endTheHour(g *rules.Game, p *rules.Prompt, choice rules.Choice) error {
	g.EndTheHour(g.Sheet(p.Actor), choice == rules.Dies)
	return nil
}

// ValidatePrompt refuses a prompt from a file that could not have arisen in play.
func ValidatePrompt(p *rules.Prompt) error {
	if _, known := questions[p.Question]; !known {
		return refuse.Because("question “%s” is unknown.", p.Question)
	}
	return spirit.ValidatePrompt(p)
}

// Triggers reports whether Trigger can do anything with the effect.
func Triggers(e rules.Effect) bool { return e.Trait == rules.Scarring || spirit.Triggers(e) }

// Trigger sets off an effect that Triggers.
func Trigger(g *rules.Game, e rules.Effect, victims []*rules.Sheet, note string) error {
	if e.Scar != 0 {
		return g.RollScar(g.Sheet(e.Target), e)
	}
	return spirit.Trigger(g, e, victims, note)
}
