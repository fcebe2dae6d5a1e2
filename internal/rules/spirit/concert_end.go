package spirit

import (
	"cmp"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// Shares is energy by member.
type Shares map[rules.ID]int

// Upkeep ends a concert whose time is up, or whose conductor has fallen or been Locked.
func Upkeep(g *rules.Game, s *rules.Sheet) {
	if s.Concert != nil && (s.Concert.Over || !s.Able() || s.Effect(rules.Locked) != nil) {
		dissolve(g, s, nil)
	}
}

// LeaveConcert takes a member out. That ends a concert that has begun, and
// calls off one that loses its conductor.
func LeaveConcert(g *rules.Game, s *rules.Sheet) error {
	concert := g.ConcertOf(s)
	if concert == nil {
		return refuse.Because("%s is not in a concert.", s.Name)
	}
	g.Tell(rules.Event{Actor: s.ID, Fact: ConcertLeft{}})
	g.DropMember(s)
	return nil
}

// Returned is how much of a pool comes back at the end.
func Returned(pool int) int { return 3 * pool / 4 }

// EndConcert shares out what comes back. Whatever shares leaves over goes to
// the members that it does not name, in proportion to their gifts.
func EndConcert(g *rules.Game, conductor *rules.Sheet, shares Shares) error {
	total := 0
	for id, share := range shares {
		if s := g.Sheet(id); s.Conductor != conductor.ID {
			return refuse.Because("%s is not in this concert, and can have no share.", s.Name)
		}
		total += share
	}
	if back := Returned(conductor.Concert.Pool); total > back {
		return refuse.Because("Those shares come to %d, and only %d comes back: three quarters of the %d left in the pool.",
			total, back, conductor.Concert.Pool)
	}
	dissolve(g, conductor, shares)
	return nil
}

func dissolve(g *rules.Game, conductor *rules.Sheet, named Shares) {
	concert := conductor.Concert
	conductor.Concert = nil
	back, audience := Returned(concert.Pool), conductor.AudienceOf(rules.Reserve)
	members := Members(g, concert)
	if ScoresAudience(members).Secret { // the minute of its end is a member's WIS
		g.Undate()
	}
	g.Tell(rules.Event{Actor: conductor.ID, Figures: audience,
		Fact: ConcertEnded{Begun: concert.Begun, Left: concert.Pool, Returned: back}})
	shares := apportion(back, concert.Members, named)
	for i, s := range members {
		s.Conductor = 0
		if m := concert.Members[i]; shares[m.ID] > 0 {
			g.Tell(rules.Event{Actor: s.ID, Audience: audience, Fact: Shared{Energy: shares[m.ID]}})
			restore(g, s, m, shares[m.ID])
		}
	}
}

// apportion gives the odd points to the largest remainders, then to the earliest to join.
func apportion(back int, members []rules.Member, named Shares) Shares {
	shares, given := Shares{}, 0
	var others []rules.Member
	for _, m := range members {
		if share, ok := named[m.ID]; ok {
			shares[m.ID], back = share, back-share
		} else if m.Given() > 0 {
			others, given = append(others, m), given+m.Given()
		}
	}
	slices.SortStableFunc(others, func(a, b rules.Member) int { return cmp.Compare(back*b.Given()%given, back*a.Given()%given) })
	odd := back
	for _, m := range others {
		shares[m.ID] = back * m.Given() / given
		odd -= shares[m.ID]
	}
	for _, m := range others[:min(odd, len(others))] {
		shares[m.ID]++
	}
	return shares
}

// restore gives back Fatigue, then reserve, up to what the member gave of each.
func restore(g *rules.Game, s *rules.Sheet, gave rules.Member, share int) {
	if s.Effect(rules.Projected) == nil {
		fatigue := min(share, gave.Fatigue, s.Fatigue)
		reserve := min(share-fatigue, gave.Reserve, s.Spent)
		s.Fatigue, s.Spent, share = s.Fatigue-fatigue, s.Spent-reserve, share-fatigue-reserve
	}
	gain(g, s, share)
}
