package tap

import (
	"cmp"
	"slices"

	"psibot/internal/chart"
	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/gear"
	"psibot/internal/text"
)

var edges = map[string]rules.Edge{"Impaired": rules.Impaired, "Enhanced": rules.Enhanced}

func (a *actor) strikes() []choice {
	weapons := distinct(a.user.Weapons())
	if len(weapons) == 0 {
		weapons = append(weapons, rules.Unarmed)
	}
	return text.Map(weapons, a.strike)
}

// distinct keeps the first item of each name, which is the one that a command would find.
func distinct(items []gear.Item) (kept []gear.Item) {
	for _, item := range items {
		if !slices.ContainsFunc(kept, func(k gear.Item) bool { return text.Fold(k.Name) == text.Fold(item.Name) }) {
			kept = append(kept, item)
		}
	}
	return kept
}

func weaponName(weapon gear.Item) string { return cmp.Or(weapon.Name, "Unarmed") }

func (a *actor) strike(weapon gear.Item) choice {
	attack := rules.Attack{User: a.user, Weapon: weapon}
	about := weapon.Damage
	if attack.Blasts() {
		about += ", blast"
	}
	return choice{label: weaponName(weapon), key: choice{label: "strike " + weapon.Name}.id(), about: says(about),
		check: a.user.CanAct, next: func() step { return a.struck(attack) }}
}

func (a *actor) struck(attack rules.Attack) step {
	s := a.targets(true, false, func(target *rules.Sheet) choice { return a.blow(attack, target) })
	s.toggles, s.toggled = []string{"Impaired", "Enhanced"}, func(toggle string) step {
		attack.Edge = edges[toggle]
		return a.struck(attack)
	}
	s.stakes = func() []markup.Text {
		damage := cmp.Or(attack.Edge.Die(), attack.Weapon.Damage)
		return []markup.Text{markup.F("It always hits: %s, mean %s, less armour.",
			damage, chart.Decimal(rules.MeanDamage(damage), 1))}
	}
	if attack.Blasts() {
		a.addBlast(&s, attack)
	}
	return s
}

func (a *actor) blow(attack rules.Attack, targets ...*rules.Sheet) choice {
	attack.Targets = targets
	return choice{
		line: a.line("strike", "target", listOf(targets), "weapon", weaponName(attack.Weapon), "edge", string(attack.Edge)),
		check: func() (err error) {
			for _, target := range targets {
				err = cmp.Or(err, target.CanBeTargeted(), a.MayStrike(a.user, target))
			}
			return cmp.Or(err, a.Game.CanAttack(attack))
		},
	}
}

// addBlast lets a step take every foe, or any several.
func (a *actor) addBlast(s *step, attack rules.Attack) {
	foes := rules.Where(a.others(true), func(other *rules.Sheet) bool {
		return a.opposes(other) && other.Able() && len(text.Split(other.Name)) == 1
	})
	if len(foes) > 1 && a.order != nil {
		all := a.blow(attack, foes...)
		all.label, all.key = "All foes", choice{label: all.line.Options["target"]}.id() // so that it goes stale if they change
		s.extras = slices.Insert(s.extras, 0, all)
	}
	a.takeSeveral(s, func(targets ...*rules.Sheet) choice { return a.blow(attack, targets...) })
}
