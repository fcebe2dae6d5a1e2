package rules

import "slices"

// MeetTies brings into the move everyone to whom a character is tied.
func (g *Game) MeetTies(s *Sheet) {
	g.Sheet(s.Conductor)
	for _, c := range s.Contacts {
		g.Sheet(c.With)
	}
	for _, e := range s.Effects {
		g.Sheets([]ID{e.Source, e.Target})
	}
	if s.Concert != nil {
		for _, m := range s.Concert.Members {
			g.Sheet(m.ID)
		}
	}
}

// Mend cuts each tie that is not returned. An undo can bring back one side of a
// tie whose other side has been erased, or has changed too often to be put back.
func (g *Game) Mend() {
	for i := 0; i < len(g.met); i++ {
		if s := g.Sheet(g.met[i].ID); s != nil {
			g.mend(s)
		}
	}
	for _, s := range g.met {
		if concert := g.ConcertOf(s); concert == nil || !concert.Has(s.ID) {
			s.Conductor = 0
		}
	}
	g.ClosePrompts(func(p *Prompt) bool {
		return g.World.Sheet(p.Actor) == nil || p.Target != 0 && g.World.Sheet(p.Target) == nil
	})
}

func (g *Game) mend(s *Sheet) {
	g.MeetTies(s)
	s.Contacts = slices.DeleteFunc(s.Contacts, func(c Contact) bool { return !g.Sheet(c.With).InContact(s.ID) })
	s.Effects = slices.DeleteFunc(s.Effects, func(e Effect) bool {
		source, target := g.Sheet(e.Source), g.Sheet(e.Target)
		if e.Tethers() {
			return source == nil || target == nil || source.Kept(e.ID) == nil || target.Kept(e.ID) == nil
		}
		return e.Trait == Programmed && source == nil
	})
	for i, e := range s.Effects {
		s.Effects[i].Source = IDOf(g.Sheet(e.Source))
	}
	if s.Concert != nil {
		s.Concert.Members = slices.DeleteFunc(s.Concert.Members, func(m Member) bool {
			return g.Sheet(m.ID) == nil || g.Sheet(m.ID).Conductor != s.ID
		})
	}
}

// InContact reports whether the character, who may be nil, is in contact with another, aware of it or not.
func (s *Sheet) InContact(with ID) bool {
	return s != nil && slices.ContainsFunc(s.Contacts, func(c Contact) bool { return c.With == with })
}
