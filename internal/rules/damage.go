package rules

// burden is by how much items and Fatigue exceed the slots; at 0 they fill them.
func (s *Sheet) burden() int { return s.Items + s.Fatigue - s.Slots }

// overloaded reports whether a full pack holds a Cairn character at 0 HP.
func (s *Sheet) overloaded() bool { return s.System == Cairn && s.burden() >= 0 }

// Tire adds Fatigue, which always lands, up to the number of slots.
func (s *Sheet) Tire(fatigue int) { s.Fatigue = min(s.Fatigue+fatigue, s.Slots) }

// Sap takes HP that Balance cannot give back, and returns how much there was to take.
func (s *Sheet) Sap(hp int) int {
	lost := s.HP.lose(hp)
	s.Drained += lost
	return lost
}

// Strike deals damage that armour stops, as from a sword or a fall.
func (g *Game) Strike(target *Sheet, damage int) {
	TakePart(target)
	armor := 0
	if target.System == Cairn {
		armor = target.Armor
	}
	g.Tell(Event{Kind: Harmed, Target: target.ID, Stat: HP, Amount: damage, Passed: true, Figures: &Figures{Audience: target.Audience(), Bonus: armor}})
	g.hurt(nil, target, damage-armor)
}

// Hurt deals a power's damage to HP. Armour stops no power.
func (g *Game) Hurt(source, target *Sheet, damage int) {
	g.Tell(Event{Kind: Harmed, Target: target.ID, Stat: HP, Amount: damage})
	g.hurt(source, target, damage)
}

func (g *Game) hurt(source, target *Sheet, damage int) {
	if damage <= 0 {
		return
	}
	g.Disturb(source, target)
	overflow := damage - target.HP.lose(damage)
	if overflow == 0 || target.System != Cairn {
		return
	}
	// That an NPC saves at all would tell that its HP is gone.
	target.Scores.STR.lose(overflow)
	if target.Scores.STR.Now > 0 && !g.save(target, STR, target.Audience()) {
		target.OutOfAction = true
	}
}

// Wither takes damage off a score, after HP if hpFirst.
func (g *Game) Wither(source, target *Sheet, score Stat, damage int, hpFirst bool) {
	if damage > 0 {
		g.Disturb(source, target)
	}
	if hpFirst {
		damage -= target.HP.lose(damage)
	}
	target.Score(score).lose(damage)
}

// Disturb breaks the concentration of one damaged by someone else.
func (g *Game) Disturb(source, target *Sheet) {
	if source != target {
		g.BreakConcentration(target, Damaged)
	}
}

// Wound takes HP with no overflow and no one to blame.
func (s *Sheet) Wound(hp int) int { return s.HP.lose(hp) }
