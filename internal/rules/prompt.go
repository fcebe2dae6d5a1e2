package rules

import (
	"slices"

	"psibot/internal/refuse"
)

// A Prompt is a question that the game is waiting on.
type Prompt struct {
	ID       ID       `json:"id"`
	Revision ID       `json:"revision,omitzero"` // new each time that an undo reopens it
	Question Question `json:"question"`
	Audience Audience `json:"audience,omitzero"`
	Actor    ID       `json:"actor"`
	Target   ID       `json:"target,omitzero"`
	Use      Use      `json:"use,omitzero"`
	Points   int      `json:"points,omitzero"` // PayOrCancel: the energy that would come out of HP
	Felled   bool     `json:"felled,omitzero"` // paying felled the actor, which does not stop the power
}

// A Use is a Spirit Masters mode, as its user asked for it.
type Use struct {
	Mode    string   `json:"mode"`
	Energy  int      `json:"energy"`
	With    []string `json:"with,omitempty"`
	Target  ID       `json:"target,omitzero"`
	Note    Note     `json:"note,omitzero"`
	Mass    int      `json:"mass,omitzero"`    // Impulse: the energy that the thing hurled needs
	Forcing bool     `json:"forcing,omitzero"` // with no target, roll for contact all the same
}

// A Question is a kind of prompt.
type Question string

// The questions.
const (
	AcceptOrRefuse Question = "contact" // Actor asks Target
	AcceptOrDefend Question = "force"   // Actor forces Target
	BreakOrStay    Question = "break"   // Target has saved against Actor
	PayOrCancel    Question = "pay"     // Actor's cost reaches HP
	DefiniteOrNot  Question = "divine"  // Actor asks the GM
	WhatToDrop     Question = "drop"    // Actor's Fatigue does not fit; dropping gear answers it
	DiesOrTended   Question = "dying"   // the GM says how Actor's hour ended
)

// A Choice is an answer to a prompt, and the label of its button.
type Choice string

// The choices.
const (
	Accept      Choice = "Accept"
	Refuse      Choice = "Refuse"
	Binding     Choice = "Binding"
	Discernment Choice = "Discernment"
	Probing     Choice = "Probing"
	Withdraw    Choice = "Withdraw"
	Break       Choice = "Break"
	Stay        Choice = "Stay"
	Pay         Choice = "Pay"
	Cancel      Choice = "Cancel" // the GM may cancel any prompt
	Definite    Choice = "Definite"
	NoAnswer    Choice = "No answer"
	Dies        Choice = "Dies"
	WasTended   Choice = "Was tended"
)

// A forced contact always offers all three defences, so that they reveal nothing.
var choices = map[Question][]Choice{
	AcceptOrRefuse: {Accept, Refuse, Withdraw},
	AcceptOrDefend: {Accept, Binding, Discernment, Probing, Withdraw},
	BreakOrStay:    {Break, Stay},
	PayOrCancel:    {Pay, Cancel},
	DefiniteOrNot:  {Definite, NoAnswer},
	DiesOrTended:   {Dies, WasTended},
}

// Choices returns the prompt's buttons.
func (p *Prompt) Choices() []Choice { return slices.Clone(choices[p.Question]) }

// Chooser returns the character whose choice this is, or 0 if it is the GM's alone.
func (p *Prompt) Chooser(choice Choice) ID {
	switch {
	case p.Question == PayOrCancel, p.Question == WhatToDrop && choice != Cancel, choice == Withdraw:
		return p.Actor
	case p.Question == DefiniteOrNot, p.Question == DiesOrTended, choice == Cancel:
		return 0
	}
	return p.Target
}

// Awaited returns the character that the prompt waits for, or 0 for the GM.
func (p *Prompt) Awaited() ID { return p.Chooser(Accept) }

// Between reports whether the prompt joins the pair, either way round.
func (p *Prompt) Between(a, b ID) bool {
	return p.Actor == a && p.Target == b || p.Actor == b && p.Target == a
}

// Attempt reports whether the prompt is an attempt at contact between the pair, who can have one at a time.
func (p *Prompt) Attempt(a, b ID) bool {
	return (p.Question == AcceptOrRefuse || p.Question == AcceptOrDefend) && p.Between(a, b)
}

// Concerns reports whether the prompt names a character.
func (p *Prompt) Concerns(id ID) bool { return p.Actor == id || p.Target == id || p.Use.Target == id }

// How many prompts one player's characters, and all the NPCs, may have open.
const (
	mostPlayersPrompts = 25
	mostNPCPrompts     = 200
)

// CanAsk refuses a character whose player has too many prompts open.
func (g *Game) CanAsk(asker *Sheet) error {
	prompts, most := g.Prompts(), mostPlayersPrompts
	if asker.NPC() {
		most = mostNPCPrompts
	}
	if len(prompts) < most {
		return nil
	}
	theirs := slices.DeleteFunc(prompts, func(p *Prompt) bool { return g.Sheet(p.Actor).Owner != asker.Owner })
	if len(theirs) >= most {
		return refuse.Because("You have %d prompts open, the limit. Withdraw some in /status first.", most)
	}
	return nil
}

// Ask opens a prompt.
func (g *Game) Ask(p Prompt) {
	p.Audience = p.Audience.And(g.Witnesses())
	p.ID = g.NewID(p.Audience.Secret)
	g.AddPrompt(&p)
	g.Tell(p.Asking())
}

// Asking is the event that puts the prompt's question.
func (p *Prompt) Asking() Event {
	e := Event{Actor: p.Actor, Target: p.Target, Audience: p.Audience}
	asked := Asked{Prompt: p.ID, Question: p.Question, Points: p.Points}
	if p.Question == PayOrCancel || p.Question == DefiniteOrNot { // a forcing mode is not for the question to tell
		asked.Power, e.Note = p.Use.Mode, p.Use.Note
	}
	e.Fact = asked
	return e
}

// Opens reports whether the event puts a prompt's question.
func (e Event) Opens(prompt ID) bool {
	asked, ok := e.Fact.(Asked)
	return ok && asked.Prompt == prompt
}

// ClosePrompts removes, unanswered, each prompt for which closes is true.
func (g *Game) ClosePrompts(closes func(*Prompt) bool) {
	for _, p := range g.Prompts() {
		if closes(p) {
			g.RemovePrompt(p.ID)
		}
	}
}
