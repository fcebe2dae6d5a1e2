package rules

import "slices"

// Advance moves the clock, applying every expiry, sunrise and sunset in order.
func (g *Game) Advance(skip Minutes) {
	start := g.Now()
	end := start.Add(skip)
	g.Tell(Event{Kind: TimePassed, Amount: int(skip),
		Figures: &Figures{Values: []int{int(end), start.count(sunrise, end), start.count(sunset, end)}}})
	g.Sheets(g.Running())
	g.elapse(g.Met, end, true)
}

// Undate leaves the time off whatever else is told at this moment of a skip.
func (g *Game) Undate() { g.moment = 0 }

// passAlone counts time off one character's timers, and leaves the clock alone.
func (g *Game) passAlone(s *Sheet, length Minutes) {
	if !s.Busy() {
		return
	}
	start := g.Now()
	g.elapse(func() []*Sheet { return []*Sheet{s} }, start.Add(length), false)
	*g.Clock() = start
	for i, e := range s.Effects {
		if e.Until != 0 {
			s.Effects[i].Until = e.Until.Add(-length)
		}
		if e.wastes(s) {
			s.Effects[i].Ahead = (e.Ahead + length) % (Day / 2)
		}
	}
	if s.Temporary > 0 {
		s.TemporaryUntil = s.TemporaryUntil.Add(-length)
	}
}

// elapse goes from each moment at which something is due straight to the next,
// so a year takes no more steps than a day.
func (g *Game) elapse(sheets func() []*Sheet, end Time, dated bool) {
	for _, s := range sheets() {
		g.LowerDefense(s)
		s.mayTryAgain()
	}
	for clock := g.Clock(); *clock < end; {
		from, to := *clock, end
		for _, s := range sheets() {
			to = s.nextDue(from, to)
		}
		*clock = max(to, from+1)
		if dated {
			g.moment = *clock
		}
		for _, s := range sheets() {
			g.waste(s, from)
		}
		for _, s := range sheets() {
			g.expire(s)
		}
		g.Settle()
	}
	g.moment = 0
}

// nextDue returns when something next happens to the sheet, or latest if that is sooner.
func (s *Sheet) nextDue(now, latest Time) Time {
	for _, e := range s.Effects {
		if e.Until != 0 {
			latest = min(latest, e.Until)
		}
		if e.wastes(s) && s.HP.Now > 0 { // the sun that takes the last HP
			latest = min(latest, e.nthSun(now, s.HP.Now))
		}
	}
	if s.Temporary > 0 {
		latest = min(latest, s.TemporaryUntil)
	}
	if s.Concert != nil && s.Concert.Begun {
		latest = min(latest, s.Concert.Until)
	}
	return latest
}

// nthSun returns when a body that the effect has emptied meets its nth sun from now.
func (e Effect) nthSun(now Time, n int) Time {
	return now.Add(e.Ahead).NextSun().Add(Minutes(n-1)*Day/2 - e.Ahead)
}

// waste takes 1 HP from an empty body for each sun since from.
func (g *Game) waste(s *Sheet, from Time) {
	i := slices.IndexFunc(s.Effects, func(e Effect) bool { return e.wastes(s) })
	if i < 0 {
		return
	}
	e := s.Effects[i]
	if lost := s.Wound(from.Add(e.Ahead).suns(g.Now().Add(e.Ahead))); lost > 0 {
		moment := g.moment
		if moment != 0 { // date it by the last of those suns
			g.moment = e.nthSun(from, lost)
		}
		g.Tell(Event{Kind: Wasted, Audience: e.Secrets.Source.And(s.Audience()), Actor: s.ID, Power: e.Name, Amount: lost})
		g.moment = moment
	}
}

func (g *Game) expire(s *Sheet) {
	now := g.Now()
	g.EndEffects(s, Expired, func(e Effect) bool { return e.Until != 0 && e.Until <= now })
	if s.Temporary > 0 && s.TemporaryUntil <= now {
		g.Tell(Event{Kind: Faded, Audience: s.AudienceOf(Temporary), Actor: s.ID, Amount: s.Temporary})
		s.Temporary, s.TemporaryUntil = 0, 0
	}
	if s.Concert != nil && s.Concert.Begun && s.Concert.Until <= now {
		s.Concert.Over = true
	}
}
