package spirit

import (
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

// A Master rolls a hit die for each level up to this one, and gains 1 HP for each after.
const lastHitDie = 9

// RollHP rolls the HP of the levels above from, up to and including to.
func RollHP(g *rules.Game, s *rules.Sheet, from, to int) (faces dice.Faces, hp int) {
	faces = dice.Throw(g.Dice, max(min(to, lastHitDie)-from, 0), 4)
	return faces, HPFrom(g, s, faces) + to - from - len(faces)
}

// HPFrom returns what some hit dice give the character.
func HPFrom(g *rules.Game, s *rules.Sheet, faces dice.Faces) (hp int) {
	for _, face := range faces {
		hp += max(face+g.Modifier(s, rules.CON), 1)
	}
	return hp
}

// SetLevel changes a level. Gaining one rolls its HP; losing one takes none back.
func SetLevel(g *rules.Game, s *rules.Sheet, level int) {
	from := s.Level
	s.Level = level
	if level <= from {
		return
	}
	faces, hp := RollHP(g, s, from, level)
	s.Awakened = true
	s.HP = rules.Gauge{Now: min(s.HP.Now+hp, rules.MostHP), Max: min(s.HP.Max+hp, rules.MostHP)}
	g.Tell(rules.Event{Actor: s.ID, Audience: s.Audience(),
		Fact: Leveled{Level: level, Dice: faces, Bonus: g.Modifier(s, rules.CON), HP: hp, Picks: Picks(s)}})
}

// RollAwakening awakens a character on a d20 at or under the sum of their penalties.
func RollAwakening(g *rules.Game, s *rules.Sheet) {
	penalties := 0
	for _, score := range rules.Spirit.Scores() {
		penalties += max(-g.Modifier(s, score), 0)
	}
	face := g.Dice.Roll(20)
	s.Awakened = face <= penalties
	g.Tell(rules.Event{Actor: s.ID, Audience: s.Audience(), Fact: Awakening{Face: face, Against: penalties}})
}

// XPForLevel is what a B/X magic-user needs for each level, from the second.
var XPForLevel = []int{2500, 5000, 10_000, 20_000, 40_000, 80_000, 150_000, 300_000, 450_000, 600_000, 750_000,
	900_000, 1_050_000}

// NextLevelAt returns the XP at which a Master's next level is due, or 0 if there is none.
func NextLevelAt(level int) int {
	if level < 1 || level > len(XPForLevel) {
		return 0
	}
	return XPForLevel[level-1]
}
