package spirit

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// MostMembers is the largest concert.
const MostMembers = 25

// The members must between them know these, and pay for them.
var concertModes = []string{MindSense, Drain, Balance}

// FormConcert starts gathering one, which its founder will conduct.
func FormConcert(g *rules.Game, conductor *rules.Sheet, offer int) error {
	if conductor.Conductor != 0 {
		return alreadyInConcert(conductor)
	}
	conductor.Concert = &rules.Concert{ID: g.NewID(conductor.Hidden)}
	g.Tell(rules.Event{Actor: conductor.ID, Fact: ConcertFormed{}})
	return JoinConcert(g, conductor, conductor, offer)
}

func alreadyInConcert(s *rules.Sheet) error {
	return refuse.Because("%s is already in a concert. They can leave it with /concert leave.", s.Name)
}

// CanJoin refuses a character who cannot join the conductor's concert.
func CanJoin(conductor, s *rules.Sheet) error {
	switch {
	case conductor.Concert.Begun:
		return refuse.Because("%s's concert has already begun. To add a member, end it and form another.", conductor.Name)
	case s.Conductor != 0 && s.Conductor != conductor.ID:
		return alreadyInConcert(s)
	case s.Conductor == 0 && len(conductor.Concert.Members) >= MostMembers:
		return refuse.Because("A concert holds %d members at most.", MostMembers)
	}
	return canUseModes(s)
}

// JoinConcert adds a member, or changes their offer. Nothing is paid until it
// begins. The Usual offer is whatever costs no Fatigue.
func JoinConcert(g *rules.Game, conductor, s *rules.Sheet, offer int) error {
	if err := CanJoin(conductor, s); err != nil {
		return err
	}
	audience, spare := rules.Audience{}, offer == Usual
	if spare {
		offer, audience = Spare(g, conductor, s), s.AudienceOf(rules.Reserve)
	}
	if offer > Available(s) {
		return refuse.Because("%s has %d energy to give, not %d: a gift never comes from HP.", s.Name, Available(s), offer)
	}
	g.TakePart(append(Members(g, conductor.Concert), s)...)
	concert, member := conductor.Concert, rules.Member{ID: s.ID, Offer: offer, Spare: spare}
	if i := slices.IndexFunc(concert.Members, func(m rules.Member) bool { return m.ID == s.ID }); i >= 0 {
		concert.Members[i] = member
	} else {
		concert.Members = append(concert.Members, member)
	}
	s.Conductor = conductor.ID
	g.Tell(rules.Event{Actor: s.ID, Target: conductor.ID, Figures: audience, Fact: Offered{Energy: offer}})
	return nil
}

// Spare is how much a character can give with no Fatigue, once they have paid
// for any of the concert's three modes that no earlier member can use.
func Spare(g *rules.Game, conductor, s *rules.Sheet) int {
	spare, members := s.Temporary+s.Reserve(), append(Members(g, conductor.Concert), s)
	for _, name := range concertModes {
		if payer(g, members, name) == s {
			spare -= Find(name).Tiers[0].Cost
		}
	}
	return max(spare, 0)
}

// payer returns the first member who can use a mode, or nil.
func payer(g *rules.Game, members []*rules.Sheet, mode string) *rules.Sheet {
	for _, s := range members {
		if slices.Contains(Usable(g, s), Find(mode)) {
			return s
		}
	}
	return nil
}

// Members returns the members' sheets, the conductor first.
func Members(g *rules.Game, concert *rules.Concert) []*rules.Sheet {
	sheets := make([]*rules.Sheet, len(concert.Members))
	for i, m := range concert.Members {
		sheets[i] = g.Sheet(m.ID)
	}
	return sheets
}

// ScoresAudience is who may know the numbers that come from the members' scores.
func ScoresAudience(members []*rules.Sheet) rules.Audience {
	return rules.Audience{Secret: slices.ContainsFunc(members, (*rules.Sheet).NPC)}
}

// payersOf returns the first member who can use each of concertModes.
func payersOf(g *rules.Game, members []*rules.Sheet) ([]*rules.Sheet, error) {
	var found []*rules.Sheet
	var missing []string
	owed := map[*rules.Sheet]int{}
	for _, name := range concertModes {
		s := payer(g, members, name)
		if s == nil {
			missing = append(missing, name)
			continue
		}
		found = append(found, s)
		owed[s] += Find(name).Tiers[0].Cost
		if owed[s] > Available(s) {
			return nil, refuse.Because("%s cannot pay for %s short of HP, and a concert never draws on HP. They need a rest or a free slot.",
				s.Name, name)
		}
	}
	if missing != nil {
		return nil, refuse.Because("A concert needs Mind Sense, Drain and Balance among its members, and none of them can use %s.",
			text.Join(missing, "or"))
	}
	return found, nil
}

// BeginConcert takes the costs and the gifts, and makes the pool.
func BeginConcert(g *rules.Game, conductor *rules.Sheet) error {
	concert := conductor.Concert
	members := Members(g, concert)
	switch {
	case concert.Begun:
		return refuse.Because("The concert has already begun. /status shows its pool.")
	case len(members) < 2:
		return refuse.Because("A concert needs at least two members. Others come in with Join or /concert join.")
	}
	for _, s := range members {
		if err := canUseModes(s); err != nil {
			return refuse.Because("%s They must leave the concert before it can begin.", err)
		}
	}
	payers, err := payersOf(g, members)
	if err != nil {
		return err
	}
	g.Tell(rules.Event{Actor: conductor.ID, Fact: ConcertBegan{}})
	for i, name := range concertModes {
		pay(g, payers[i], Find(name).Tiers[0].Cost, Reason(name), rules.Audience{})
	}
	if slices.ContainsFunc(members, func(s *rules.Sheet) bool { return s.Knows(rules.Subtlety) }) {
		conductor.Unseen++ // the pool would show a subtle use
	}
	given := collect(g, concert, members)
	lasts := rules.Minutes(payers[0].Score(rules.WIS).Now)
	concert.Begun, concert.Pool, concert.Until = true, 4*given/3, g.Now().Add(lasts)
	g.Tell(rules.Event{Actor: conductor.ID, Audience: conductor.Audience(), Fact: PoolMade{Given: given, Pool: concert.Pool}})
	g.Tell(rules.Event{Actor: conductor.ID, Audience: ScoresAudience(members),
		Fact: Raised{Allowances: Openings(g, conductor, Allowance), Lasts: lasts}})
	return nil
}

// An Opening is an open faculty, with its allowance.
type Opening struct {
	Faculty   Faculty `json:"faculty"`
	Allowance int     `json:"allowance"`
}

// Openings returns the character's open faculties, by Allowance or OwnAllowance.
func Openings(g *rules.Game, s *rules.Sheet, by func(*rules.Game, *rules.Sheet, Faculty) int) (open []Opening) {
	for _, f := range Faculties {
		if allowance := by(g, s, f); allowance > 0 {
			open = append(open, Opening{f, allowance})
		}
	}
	return open
}

// collect takes each offer, or as much of it as the member still has.
func collect(g *rules.Game, concert *rules.Concert, members []*rules.Sheet) (given int) {
	for i, s := range members {
		m := &concert.Members[i]
		gift := Bill(s, min(m.Offer, Available(s)))
		if m.Spare {
			gift.Fatigue = 0
		}
		gift.takeFrom(s)
		m.Temporary, m.Reserve, m.Fatigue = gift.Temporary, gift.Reserve, gift.Fatigue
		given += m.Given()
		g.Tell(rules.Event{Actor: s.ID, Figures: s.Audience(), Fact: Gave{Energy: m.Given(), Offered: m.Offer}})
	}
	return given
}
