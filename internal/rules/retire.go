package rules

// Retire cuts every tie between a character and the rest of the game, so that
// the sheet can be deleted. Timed effects that it caused run on, with no source.
func (g *Game) Retire(s *Sheet) {
	g.DropMember(s)
	for len(s.Contacts) > 0 {
		g.Part(s, s.Contacts[0])
	}
	g.EndEffects(s, Severed, Effect.Tethers)
	g.ClosePrompts(func(p *Prompt) bool { return p.Concerns(s.ID) })
	for _, other := range Where(g.Sheets(g.Running()), func(other *Sheet) bool { return other != s }) {
		g.EndEffects(other, Severed, func(e Effect) bool { return e.Source == s.ID && e.Trait == Programmed })
		for i, e := range other.Effects {
			if e.Source == s.ID {
				other.Effects[i].Source = 0
			}
		}
	}
	g.Rebase(s)
}
