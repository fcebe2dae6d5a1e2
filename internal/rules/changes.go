package rules

// No rule reports the numbers that it changes. They are found here by
// comparing each sheet with its snapshot, so none can be forgotten or leaked.

type snapshot struct {
	numbers   [len(numbers)]Gauge
	condition Condition
	energy    Audience
	burden    int
	fatigue   int
}

func (s *Sheet) snapshot() *snapshot {
	shot := &snapshot{condition: s.Condition(), energy: s.AudienceOf(HP), burden: s.burden(), fatigue: s.Fatigue}
	for i := range numbers {
		shot.numbers[i] = numbers[i].read(s)
	}
	return shot
}

// Rebase makes the sheet as it stands the one that changes are counted from.
func (g *Game) Rebase(s *Sheet) { g.before[s.ID] = s.snapshot() }

func (g *Game) tellChanges(before *snapshot, s *Sheet) {
	var open, guarded []Change
	energy := before.energy.And(s.AudienceOf(HP))
	for i := range numbers {
		n := &numbers[i]
		switch change := (Change{Stat: n.stat, From: before.numbers[i], To: n.read(s)}); {
		case change.From == change.To:
		case energy.Secret && !s.NPC() && n.paysEnergy:
			guarded = append(guarded, change)
		default:
			open = append(open, change)
		}
	}
	if open != nil {
		g.Tell(Event{Actor: s.ID, Audience: s.Audience(), Fact: Changed{Changes: open}})
	}
	if guarded != nil {
		g.Tell(Event{Actor: s.ID, Audience: energy, Fact: Changed{Changes: guarded}})
	}
	if s.overloaded() && s.burden() != before.burden {
		g.Tell(Event{Actor: s.ID, Audience: s.Audience(), Fact: Overloaded{Excess: s.burden()}})
	}
	if condition := s.Condition(); condition != before.condition {
		g.Tell(Event{Actor: s.ID, Fact: Fell{Condition: condition}})
	}
}
