package rules

import (
	"cmp"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules/dice"
	"psibot/internal/rules/gear"
	"psibot/internal/text"
)

// An Edge is a position of weakness or advantage, which sets the die whatever the weapon.
type Edge string

// The edges.
const (
	Impaired Edge = "impaired"
	Enhanced Edge = "enhanced"
)

var edgeDice = map[Edge]string{Impaired: "d4", Enhanced: "d12"}

// Die returns the die that an edge sets, or "" for no edge.
func (e Edge) Die() string { return edgeDice[e] }

// Unarmed is the weapon of one who has none.
var Unarmed = gear.Item{Damage: "d4", Count: 1}

// Weapons returns those that are ready to use, the one with the highest mean first.
func (p *Pack) Weapons() []gear.Item {
	weapons := slices.DeleteFunc(slices.Clone(p.Gear),
		func(i gear.Item) bool { return i.Damage == "" || i.MaxUses > 0 && i.Uses == 0 })
	means := map[string]float64{}
	mean := func(w gear.Item) float64 {
		if _, known := means[w.Damage]; !known {
			means[w.Damage] = MeanDamage(w.Damage)
		}
		return means[w.Damage]
	}
	slices.SortStableFunc(weapons, func(a, b gear.Item) int { return cmp.Compare(mean(b), mean(a)) })
	return weapons
}

// BestWeapon returns the best that is carried, passing over any with uses to spend while there is another.
func (p *Pack) BestWeapon() gear.Item { return Best(p.Weapons()) }

// Best is BestWeapon among some of a pack's Weapons.
func Best(weapons []gear.Item) gear.Item {
	if i := slices.IndexFunc(weapons, func(w gear.Item) bool { return w.MaxUses == 0 }); i >= 0 {
		return weapons[i]
	}
	return append(weapons, Unarmed)[0]
}

func damageDice(notation string) *dice.Expression {
	amount, _ := dice.ParseAmount(notation) // checked when the weapon was written
	return amount.Best()
}

// MeanDamage is the average roll of a weapon's dice, or for vast ones, which are slow to count, the middle of their range.
func MeanDamage(notation string) float64 {
	const vast = 100
	amount := damageDice(notation)
	low, high := amount.Bounds()
	if high-low < vast {
		if odds, err := amount.Odds(); err == nil {
			return odds.Mean()
		}
	}
	return float64(low+high) / 2
}

// An Attack is one character's strike. Only a blast has several targets.
type Attack struct {
	User    *Sheet
	Targets []*Sheet
	Weapon  gear.Item
	Edge    Edge
}

// EdgeOn returns the attack's edge against a target. Where size gives one and
// the position gives the other, they cancel.
func (a Attack) EdgeOn(target *Sheet) Edge {
	var bySize Edge
	switch {
	case a.User.Detachment && !target.Detachment:
		bySize = Enhanced
	case !a.User.Detachment && target.Detachment && !a.Weapon.Blast:
		bySize = Impaired
	}
	if a.Edge != "" && bySize != "" && a.Edge != bySize {
		return ""
	}
	return cmp.Or(a.Edge, bySize)
}

// Blasts reports whether the attack can reach several targets.
func (a Attack) Blasts() bool { return a.Weapon.Blast || a.User.Detachment }

// CanAttack refuses a strike that cannot be made.
func (g *Game) CanAttack(a Attack) error {
	switch {
	case slices.Contains(a.Targets, a.User):
		return refuse.Because("%s cannot strike themself. For a fall or a mishap, use /damage.", a.User.Name)
	case len(a.Targets) > 1 && !a.Blasts():
		return refuse.Because("Only a blast strikes several at once, and %s has none in hand. Name one target.", a.User.Name)
	}
	for _, target := range a.Targets {
		if err := target.CanBeTargeted(); err != nil && g.blowOn(target) == nil { // a side strikes all at once
			return err
		}
	}
	return a.User.CanAct()
}

// Attack makes strikes that fall together. They always hit, and on each target only the highest counts.
func (g *Game) Attack(attacks ...Attack) error {
	for _, a := range attacks {
		if err := g.CanAttack(a); err != nil {
			return err
		}
	}
	var targets []*Sheet
	swings := map[*Sheet][]swing{}
	for _, a := range attacks {
		g.TakePart(append([]*Sheet{a.User}, a.Targets...)...)
		g.Act(a.User)
		for _, target := range a.Targets {
			if swings[target] == nil {
				targets = append(targets, target)
			}
			swings[target] = append(swings[target], g.swing(a, target))
		}
	}
	for _, target := range targets {
		g.tellSwings(target, swings[target])
		g.land(target, text.Map(swings[target], swing.rolled))
	}
	for _, a := range attacks {
		if a.Weapon.MaxUses > 0 {
			g.spendUse(a.User, slices.Index(a.User.Gear, a.Weapon))
		}
	}
	return nil
}

// A swing is one attack's roll against one target.
type swing struct {
	user *Sheet
	Attacked
}

func (g *Game) swing(a Attack, target *Sheet) swing {
	edge := a.EdgeOn(target)
	notation := cmp.Or(edge.Die(), a.Weapon.Damage)
	result := damageDice(notation).Roll(g.Dice)[0].Trimmed(ShownDice / 10)
	return swing{a.User, Attacked{Weapon: a.Weapon.Name, Edge: edge, Notation: notation, Result: result}}
}

func (s swing) rolled() int { return int(min(max(s.Result.Total, 0), 1e9)) }

// tellSwings tells as one those that numbered NPCs of one name made alike, so that a mob's turn fits in a message.
func (g *Game) tellSwings(target *Sheet, swings []swing) {
	type likeness struct {
		stem, weapon, notation string
		edge                   Edge
	}
	var told []*swing
	first := map[likeness]*swing{}
	for _, s := range swings {
		stem, number := SplitName(s.user.Name)
		like := likeness{stem, s.Weapon, s.Notation, s.Edge}
		switch {
		case number == 0 || !s.user.NPC():
			told = append(told, &s)
		case first[like] == nil:
			told, first[like] = append(told, &s), &s
		default:
			first[like].Fellows = append(first[like].Fellows, Fellow{number, s.rolled()})
		}
	}
	for _, s := range told {
		g.Tell(Event{Actor: s.user.ID, Target: target.ID, Fact: s.Attacked})
	}
}

// land deals the highest of some rolls, unless a higher has landed in this side's turn.
func (g *Game) land(target *Sheet, rolls []int) {
	blow, earlier := &Blow{Rolled: slices.Max(rolls)}, g.blowOn(target)
	order := g.OrderOf(target)
	if order != nil && order.Fight != nil {
		blow.Order, blow.Turn = order.ID, order.turn()
	}
	switch {
	case earlier != nil && earlier.Rolled >= blow.Rolled:
		g.Tell(Event{Target: target.ID, Fact: Outdone{Highest: earlier.Rolled}})
		return
	case earlier != nil:
		g.Tell(Event{Target: target.ID, Fact: Outdone{Highest: blow.Rolled, Replaces: true}})
		g.takeBack(target, earlier)
		blow.Face = earlier.Face
	case len(rolls) > 1:
		g.Tell(Event{Target: target.ID, Fact: Outdone{Highest: blow.Rolled}})
	}
	g.strike(target, blow)
	if target.Blow = nil; blow.Order != 0 || earlier != nil {
		target.Blow = blow
	}
}

// blowOn returns the strike that has landed on a character in this side's turn, or nil.
// The turn in which a fight ends stays open on those that it felled, until time passes.
func (g *Game) blowOn(s *Sheet) *Blow {
	blow, order := s.Blow, g.OrderOf(s)
	if blow == nil {
		return nil
	}
	if order != nil && order.ID == blow.Order && order.turn() == blow.Turn || order == nil && blow.Order == 0 && !s.Able() {
		return blow
	}
	return nil
}
