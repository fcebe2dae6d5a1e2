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

// A Hindrance is a reason for recovering less.
type Hindrance string

// The hindrances.
const (
	WhileDeprived   Hindrance = "deprived"
	WhileOverloaded Hindrance = "overloaded"
	WhileAway       Hindrance = "away"
	WhileDrained    Hindrance = "drained"
)

// CanRestAlone refuses a character who cannot.
func (s *Sheet) CanRestAlone() error {
	compelled := func(e Effect) bool { return e.Compels(s) }
	switch {
	case s.Condition() == Dead:
		return refuse.Because("%s is dead, and no rest mends that.", s.Name)
	case s.Dying:
		return refuse.Because("%s is dying, and cannot rest alone until someone uses /aid. A party rest counts as aid.", s.Name)
	case s.away() != nil:
		return refuse.Because("%s is out of their body, and cannot rest. To return, use /effect end.", s.Name)
	case slices.ContainsFunc(s.Effects, compelled): // in words that fit a subtle one too
		return refuse.Because("%s cannot settle to rest alone just now. The GM can rest the whole party.", s.Name)
	}
	return nil
}

// RestAlone rests one character. The clock stays where it is, so the time counts
// only off their backlashes and their own effects, and frees them from nobody.
func (g *Game) RestAlone(s *Sheet, rest Rest) error {
	if err := s.CanRestAlone(); err != nil {
		return err
	}
	own := func(e Effect) bool { return e.Row != 0 || e.Source == s.ID }
	g.Tell(Event{Actor: s.ID, Fact: Rested{Length: rest.Name}})
	g.lieDown(s, rest, func(c Contact) bool { return !s.MustSaveToLeave(c) })
	g.Settle()
	g.LowerDefense(s)
	for i, e := range s.Effects {
		if e.Until != 0 && own(e) {
			s.Effects[i].Until = max(e.Until.Add(-rest.Takes), g.Now())
		}
	}
	g.EndEffects(s, Expired, func(e Effect) bool { return e.Until == g.Now() && own(e) })
	if s.Temporary > 0 {
		s.TemporaryUntil = s.TemporaryUntil.Add(-rest.Takes)
		g.fade(s)
	}
	g.starve(s, rest.Takes)
	g.countRest(s, own)
	g.recover(s, rest)
	return nil
}

// RestParty rests every player character, and moves the clock.
func (g *Game) RestParty(rest Rest) {
	g.Tell(Event{Fact: Rested{Length: rest.Name}})
	party := g.Sheets(g.Party())
	for _, s := range party {
		g.stabilise(s)
		g.lieDown(s, rest, func(Contact) bool { return true })
	}
	g.Settle()
	g.Advance(rest.Takes)
	for _, s := range g.met {
		g.countRest(s, func(Effect) bool { return true })
	}
	for _, s := range party {
		g.recover(s, rest)
	}
}

// lieDown ends concerts first: a share that came back after the night's refill
// would be energy made from nothing.
func (g *Game) lieDown(s *Sheet, rest Rest, leaves func(Contact) bool) {
	if concert := g.ConcertOf(s); concert != nil && concert.Begun {
		concert.Over = true
	}
	if !rest.Sleep {
		return
	}
	g.BreakConcentration(s, Slept)
	for _, c := range slices.Clone(s.Contacts) {
		if leaves(c) {
			g.Part(s, c)
		}
	}
	for i := range s.Effects {
		s.Effects[i].Deprives = false
	}
}

func (g *Game) countRest(s *Sheet, counts func(Effect) bool) {
	g.EndEffects(s, Expired, func(e Effect) bool { return e.Rests == 1 && counts(e) })
	for i, e := range s.Effects {
		if e.Rests > 1 && counts(e) {
			s.Effects[i].Rests--
		}
	}
}

func (g *Game) recover(s *Sheet, rest Rest) {
	s.Blow = nil
	switch away := s.away(); {
	case s.Condition() == Dead:
		return
	case away != nil:
		g.Tell(Event{Actor: s.ID, Audience: away.Known, Fact: Unrested{Why: WhileAway}})
		return
	case s.IsDeprived():
		g.Tell(Event{Actor: s.ID, Audience: s.Audience(), Fact: Unrested{Why: WhileDeprived}})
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
	s.Fatigue, s.Spent = 0, 0
	forcing := func(p *Prompt) bool { return p.Question == AcceptOrDefend && p.Actor == s.ID }
	if s.Unseen > 0 && !slices.ContainsFunc(g.Prompts(), forcing) {
		s.Unseen = 0 // full numbers have nothing left to tell
	}
}

func (g *Game) heal(s *Sheet, rest Rest) {
	switch {
	case s.overloaded():
		g.Tell(Event{Actor: s.ID, Audience: s.Audience(), Fact: Unrested{Why: WhileOverloaded}})
	case s.System == Cairn && rest.Sleep:
		s.HP.Now = s.HP.Max
	case s.System == Cairn:
		s.HP.Now = s.HP.Max - s.Drained
		if s.Drained > 0 {
			g.Tell(Event{Actor: s.ID, Audience: s.Audience(), Fact: Unrested{Why: WhileDrained}})
		}
	case rest.Days > 0 && s.HP.Now < s.HP.Max:
		faces := dice.Throw(g.Dice, rest.Days, 3)
		s.HP.Now = min(s.HP.Now+faces.Sum(), s.HP.Max)
		g.Tell(Event{Actor: s.ID, Audience: s.AudienceOf(HP), Fact: Mended{Dice: faces}})
	}
}
