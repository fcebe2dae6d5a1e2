package referee

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/gear"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

// FoesAct takes the action of each foe who is still to act. Their strikes fall together, after any powers.
func FoesAct(g *rules.Game, table cairn.Table, o *rules.Order) error {
	if o.Fight == nil || o.Fight.Side != rules.Foes {
		return refuse.Because("It is not the foes' turn. /status shows whose it is.")
	}
	foes := rules.Where(g.Sheets(o.Fight.Waiting), (*rules.Sheet).NPC)
	if foes == nil {
		return refuse.Because("Every foe that is the GM's has acted.")
	}
	var strikers []*rules.Sheet
	party := g.Standing(o, rules.Party)
	for _, foe := range foes {
		if party == nil || !foe.Able() {
			continue
		}
		if slices.ContainsFunc(foe.Effects, func(e rules.Effect) bool { return e.Compels(foe) }) {
			g.Pass(foe) // what they do is for their master to say
			continue
		}
		power := choosePower(g, table, foe, party)
		if power == nil {
			strikers = append(strikers, foe)
			continue
		}
		if err := power(); err != nil {
			return err
		}
		g.Settle()
		party = g.Standing(o, rules.Party)
	}
	if party == nil {
		return nil
	}
	strike := func(foe *rules.Sheet) rules.Attack { return chooseStrike(g, foe, party) }
	return g.Attack(text.Map(rules.Where(strikers, (*rules.Sheet).Able), strike)...)
}

func oneOf[T any](g *rules.Game, things []T) T {
	if len(things) == 1 {
		return things[0]
	}
	return things[g.Dice.Roll(len(things))-1]
}

// choosePower returns one that the foe can afford, two times in three if they are armed, or else nil.
// It looks at the foe's own sheet and at who is standing, and so at no secret of a player's.
func choosePower(g *rules.Game, table cairn.Table, foe *rules.Sheet, party []*rules.Sheet) func() error {
	if len(foe.Powers) == 0 {
		return nil
	}
	target := oneOf(g, party)
	powers := append(cairnPowers(g, table, foe, target), spiritPowers(g, foe, target)...)
	if powers == nil || foe.BestWeapon() != rules.Unarmed && g.Dice.Roll(3) == 1 {
		return nil
	}
	return oneOf(g, powers)
}

// chooseStrike takes the foe's best weapon. One who has a blast and other weapons blasts one time in three.
func chooseStrike(g *rules.Game, foe *rules.Sheet, party []*rules.Sheet) rules.Attack {
	weapons, blasts := foe.Weapons(), func(w gear.Item) bool { return w.Blast }
	if others := slices.DeleteFunc(slices.Clone(weapons), blasts); len(others) > 0 && len(others) < len(weapons) {
		blasting := g.Dice.Roll(3) == 3
		weapons = slices.DeleteFunc(weapons, func(w gear.Item) bool { return w.Blast != blasting })
	}
	strike := rules.Attack{User: foe, Targets: party, Weapon: rules.Best(weapons)}
	if !strike.Blasts() {
		strike.Targets = []*rules.Sheet{oneOf(g, party)}
	}
	return strike
}

// cairnPowers invests up to three dice, one of them in a defence if there is one, and never enough to fill the pack.
func cairnPowers(g *rules.Game, table cairn.Table, foe, target *rules.Sheet) (powers []func() error) {
	count := min(cairn.DiceLeft(foe), foe.FreeSlots()-1, 3)
	defenses := cairn.Known(foe, cairn.Defenses)
	for _, attack := range cairn.Attacks {
		action := cairn.Action{User: foe, Target: target, Attack: attack, AttackDice: min(count, 2)}
		if count < 1 || action.Check() != nil {
			continue
		}
		powers = append(powers, func() error {
			if count > 1 && len(defenses) > 0 {
				action.AttackDice, action.Defense, action.DefenseDice = count-1, oneOf(g, defenses), 1
			}
			return cairn.Fight(g, table, action)
		})
	}
	return powers
}

// The modes that are of use in a fight with no more said.
var fightingModes = []rules.Use{
	{Mode: spirit.Bolt, Energy: spirit.Usual},
	{Mode: spirit.Drain, Energy: spirit.Usual},
	{Mode: spirit.Impulse, Energy: 2, Mass: 1},
	{Mode: "Disable", Energy: spirit.Usual},
	{Mode: "Lock", Energy: spirit.Usual},
}

// spiritPowers never pays in HP, and does not repeat what the table can see is running.
func spiritPowers(g *rules.Game, foe, target *rules.Sheet) (powers []func() error) {
	seen := rules.Viewer{}.Sheet(target)
	for _, use := range fightingModes {
		use.Target = target.ID
		running := slices.ContainsFunc(seen.Effects, func(e rules.Effect) bool { return e.Name == use.Mode })
		if spirit.Affords(g, foe, use) && !running && (use.Mode != "Lock" || seen.Awakened) {
			powers = append(powers, func() error { return spirit.UseMode(g, foe, use) })
		}
	}
	return powers
}
