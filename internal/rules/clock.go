package rules

import (
	"cmp"
	"slices"
)

// Advance moves the clock, applying every expiry, sunrise and sunset in order.
func (g *Game) Advance(skip Minutes) {
	start := g.Now()
	end := start.Add(skip)
	g.Tell(Event{Fact: TimePassed{Skip: skip, To: end}})
	g.Sheets(g.Running())
	for _, s := range g.met {
		g.renew(s)
		s.Blow = nil
	}
	g.elapse(end)
	for _, s := range g.met {
		g.starve(s, skip)
	}
}

// Undate leaves the time off whatever else is told at this moment of a skip.
func (g *Game) Undate() { g.moment = 0 }

// An appointment is when something next happens to a sheet.
type appointment struct {
	at    Time
	place int // among the sheets met, which breaks a tie
}

func latestFirst(a, b appointment) int {
	return cmp.Or(cmp.Compare(b.at, a.at), cmp.Compare(b.place, a.place))
}

// elapse goes from each moment at which something is due straight to the next,
// and visits only the sheet that it is due to, so a skip costs what happens in it.
func (g *Game) elapse(end Time) {
	clock, start := g.Clock(), g.Now()
	var diary []appointment
	visited := map[*Sheet]Time{}
	book := func(place int) {
		s := g.met[place]
		next := appointment{max(s.nextDue(cmp.Or(visited[s], start), end), *clock), place}
		if i, booked := slices.BinarySearchFunc(diary, next, latestFirst); !booked {
			diary = slices.Insert(diary, i, next)
		}
	}
	for place := range g.met {
		book(place)
	}
	for len(diary) > 0 {
		due := diary[len(diary)-1]
		diary = diary[:len(diary)-1]
		s := g.met[due.place]
		concert := s.Concert
		*clock, g.moment = due.at, due.at
		g.waste(s, cmp.Or(visited[s], start))
		g.expire(s)
		g.settle(s)
		if visited[s] = due.at; due.at < end {
			book(due.place)
		}
		if concert != s.Concert { // the members' shares will fade in their turn
			for _, m := range concert.Members {
				book(slices.Index(g.met, g.Sheet(m.ID)))
			}
		}
	}
	*clock, g.moment = end, 0
}

// nextDue returns when something next happens to the sheet, or latest if that is sooner.
func (s *Sheet) nextDue(now, latest Time) Time {
	by := func(due bool, at Time) {
		if due {
			latest = min(latest, at)
		}
	}
	for i := range s.Effects {
		by(s.Effects[i].Until != 0, s.Effects[i].Until)
	}
	by(s.away() != nil && s.HP.Now > 0, now.nthSun(s.HP.Now)) // the sun that takes the last HP
	by(s.Temporary > 0, s.TemporaryUntil)
	by(s.DiesAt != 0, s.DiesAt)
	if s.Concert != nil {
		by(s.Concert.Begun, s.Concert.Until)
	}
	return latest
}

func (t Time) nthSun(n int) Time { return t.NextSun().Add(Minutes(n-1) * Day / 2) }

// waste takes 1 HP from an empty body for each sun since from.
func (g *Game) waste(s *Sheet, from Time) {
	e := s.away()
	if e == nil {
		return
	}
	sunrises, sunsets := from.Suns(g.Now())
	if lost := s.Wound(sunrises + sunsets); lost > 0 {
		g.moment = from.nthSun(lost)
		g.Tell(Event{Actor: s.ID, Audience: e.Known.And(s.Audience()), Fact: Wasted{Power: e.Name, HP: lost}})
		g.moment = g.Now()
	}
}

func (g *Game) expire(s *Sheet) {
	now := g.Now()
	g.EndEffects(s, Expired, func(e Effect) bool { return e.Until != 0 && e.Until <= now })
	g.fade(s)
	if s.Concert != nil && s.Concert.Begun && s.Concert.Until <= now {
		s.Concert.Over = true
	}
	if s.DiesAt != 0 && s.DiesAt <= now {
		s.DiesAt = 0
		g.Ask(Prompt{Question: DiesOrTended, Actor: s.ID})
	}
}

func (g *Game) fade(s *Sheet) {
	if s.Temporary > 0 && s.TemporaryUntil <= g.Now() {
		g.Tell(Event{Actor: s.ID, Audience: s.AudienceOf(Temporary), Fact: Faded{Energy: s.Temporary}})
		s.Temporary, s.TemporaryUntil = 0, 0
	}
}

// IsDeprived reports whether the character is, by the GM's word or by a Scar.
func (s *Sheet) IsDeprived() bool {
	return s.Deprived || slices.ContainsFunc(s.Effects, func(e Effect) bool { return e.Deprives })
}

// starve gives the deprived one Fatigue for each full day.
func (g *Game) starve(s *Sheet, length Minutes) {
	if !s.IsDeprived() || s.Condition() == Dead {
		return
	}
	days := int((s.Hunger + length) / Day)
	s.Hunger = (s.Hunger + length) % Day
	if days > 0 {
		s.Tire(days)
		g.Tell(Event{Actor: s.ID, Audience: s.Audience(), Fact: Starved{Days: days}})
	}
}
