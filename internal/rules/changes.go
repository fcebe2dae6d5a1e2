package rules

// No rule reports the numbers that it changes. They are found here by
// comparing each sheet with its snapshot, so none can be forgotten or leaked.

var tracked = [...]Stat{STR, DEX, CON, INT, WIS, CHA, WIL, HP, Level, Temporary, Reserve, Fatigue, Items, Slots, Armor, PsionicDice, Spells, Breath}

type snapshot struct {
	numbers   [len(tracked)]Gauge
	condition Condition
	energy    Audience
	burden    int
}

func (s *Sheet) snapshot() *snapshot {
	shot := &snapshot{condition: s.Condition(), energy: s.AudienceOf(HP), burden: s.burden()}
	for i, stat := range tracked {
		shot.numbers[i] = s.Read(stat)
	}
	return shot
}

// Rebase makes the sheet as it stands the one that changes are counted from.
func (g *Game) Rebase(s *Sheet) { g.before[s.ID] = s.snapshot() }

func (g *Game) tellChanges(before *snapshot, s *Sheet) {
	var open, guarded []Change
	energy := before.energy.And(s.AudienceOf(HP))
	for i, stat := range tracked {
		change := Change{stat, before.numbers[i], s.Read(stat)}
		switch {
		case change.From == change.To:
		case energy.Secret && !s.NPC() && stat.paysEnergy():
			guarded = append(guarded, change)
		default:
			open = append(open, change)
		}
	}
	if open != nil {
		g.Tell(Event{Kind: Changed, Audience: s.Audience(), Actor: s.ID, Figures: &Figures{Changes: open}})
	}
	if guarded != nil {
		g.Tell(Event{Kind: Changed, Audience: energy, Actor: s.ID, Figures: &Figures{Changes: guarded}})
	}
	if s.overloaded() && s.burden() != before.burden {
		g.Tell(Event{Kind: Overloaded, Audience: s.Audience(), Actor: s.ID, Amount: s.burden()})
	}
	if condition := s.Condition(); condition != before.condition {
		g.Tell(Event{Kind: Fell, Actor: s.ID, Manner: string(condition)})
	}
}
