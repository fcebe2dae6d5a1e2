package rules

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules/dice"
)

// A Rest is one length of rest.
type Rest struct {
	Name   string
	Takes  Minutes
	Sleep  bool // clears Fatigue, refills the reserve, and ends contact and concentration
	Days   int  // each heals 1d3 HP on a sheet with energy; a Cairn sheet heals fully at any rest
	Scores bool
}

// Rests lists the lengths.
var Rests = []Rest{
	{Name: "short", Takes: 10},
	{Name: "night", Takes: 8 * Hour, Sleep: true},
	{Name: "day", Takes: Day, Sleep: true, Days: 1},
	{Name: "week", Takes: Week, Sleep: true, Days: 7, Scores: true},
}

// The reasons for recovering less: the Manner of an Unrested event.
const (
	WhileDeprived   = "deprived"
	WhileOverloaded = "overloaded"
	WhileProjected  = "projected"
	WhileDrained    = "drained"
)

// RestAlone rests one character. The clock stays where it is.
func (g *Game) RestAlone(s *Sheet, rest Rest) error {
	if s.Condition() == Dead {
		return refuse.Because("%s is dead, and no rest mends that.", s.Name)
	}
	g.Tell(Event{Kind: Rested, Actor: s.ID, Manner: rest.Name})
	g.lieDown([]*Sheet{s}, rest)
	g.passAlone(s, rest.Takes)
	g.recover(s, rest)
	return nil
}

// RestParty rests every player character, and moves the clock.
func (g *Game) RestParty(rest Rest) {
	g.Tell(Event{Kind: Rested, Manner: rest.Name})
	party := g.Sheets(g.Party())
	g.lieDown(party, rest)
	g.Advance(rest.Takes)
	for _, s := range party {
		g.recover(s, rest)
	}
}

// lieDown ends concerts first: a share that came back after the night's refill
// would be energy made from nothing.
func (g *Game) lieDown(sheets []*Sheet, rest Rest) {
	for _, s := range sheets {
		if concert := g.ConcertOf(s); concert != nil && concert.Begun {
			concert.Over = true
		}
		if rest.Sleep {
			g.BreakConcentration(s, Slept)
			g.partAll(s)
		}
	}
	g.Settle()
}

func (g *Game) recover(s *Sheet, rest Rest) {
	for i := range s.Effects {
		if s.Effects[i].Rests > 1 {
			s.Effects[i].Rests--
		} else if s.Effects[i].Rests == 1 {
			s.Effects[i].Rests = -1 // counted out
		}
	}
	g.EndEffects(s, Expired, func(e Effect) bool { return e.Rests < 0 })
	switch {
	case s.Condition() == Dead:
		return
	case s.Deprived:
		g.Tell(Event{Kind: Unrested, Audience: s.Audience(), Actor: s.ID, Manner: WhileDeprived})
		return
	}
	s.OutOfAction = false
	if rest.Sleep {
		g.refill(s)
	}
	if rest.Scores {
		for _, score := range s.System.Scores() {
			s.Score(score).Now = s.Score(score).Max
		}
	}
	g.heal(s, rest)
}

func (g *Game) refill(s *Sheet) {
	if away := s.Effect(Projected); away != nil {
		g.Tell(Event{Kind: Unrested, Audience: away.Secrets.Source, Actor: s.ID, Manner: WhileProjected})
		return
	}
	s.Fatigue, s.Spent = 0, 0
	if s.Unseen > 0 && !slices.ContainsFunc(g.Prompts(), func(p *Prompt) bool { return p.Question == AcceptOrDefend && p.Actor == s.ID }) {
		s.Unseen = 0 // full numbers have nothing left to tell
	}
}

func (g *Game) heal(s *Sheet, rest Rest) {
	switch {
	case s.overloaded():
		g.Tell(Event{Kind: Unrested, Audience: s.Audience(), Actor: s.ID, Manner: WhileOverloaded})
	case s.System == Cairn:
		s.HP.Now = s.HP.Max
	case rest.Days > 0 && s.HP.Now < s.HP.Max:
		faces := dice.Throw(g.Dice, rest.Days, 3)
		s.HP.Now = min(s.HP.Now+faces.Sum(), s.HP.Max)
		g.Tell(Event{Kind: Mended, Audience: s.AudienceOf(HP), Actor: s.ID, Figures: &Figures{Dice: faces}})
	}
}
