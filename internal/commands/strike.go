package commands

import (
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/gear"
	"psibot/internal/text"
)

const unarmed = "Unarmed"

var (
	struckOption   = groupOption("target", "Whom to strike; a blast can take a list").Needed().Suggesting(listOf(suggestStruck))
	weaponOption   = router.Words("weapon", "What with; the best that is carried if left out").Suggesting(among(weaponNames))
	edgeOption     = router.OneOf("edge", "Impaired rolls d4, and enhanced d12", rules.Impaired, rules.Enhanced)
	strikersOption = asOption.UpTo(listLength).
			Described("Act as another of your characters; the GM may name anyone, or a group such as Bandits")
	dyingOption = targetOption.Needed().Described("Who is dying").Suggesting(among(dyingNames))

	strikeCommand = &router.Command{Name: "strike", About: "A blow with a weapon, which always hits",
		Options: router.Options(struckOption, weaponOption, edgeOption, strikersOption),
		Repeats: true, Run: router.Writes(strike)}
	aidCommand = &router.Command{Name: "aid", About: "Keep someone from dying",
		Options: router.Options(dyingOption, asOption), Run: router.Writes(with(actor, aid))}
)

func itemName(item gear.Item) string { return item.Name }

func weaponNames(s *play.Scene, in router.Args) []string {
	if sheet := typingAs(s, in); sheet != nil {
		return append(text.Names(sheet.Weapons(), itemName), unarmed)
	}
	return nil
}

// suggestStruck offers, in a fight, the side that faces the striker.
func suggestStruck(s *play.Scene, in router.Args, typed string, before []string) []string {
	order := s.Game.OrderHere()
	if order == nil || order.Fight == nil {
		return suggestMembers(s, in, typed, before)
	}
	side := order.Fight.Side
	if striker := typingAs(s, in); striker != nil {
		side = order.Fight.SideOf(striker.ID)
	}
	facing := append(text.Names(s.Game.Standing(order, side.Other()), rules.NameOf), string(side.Other()))
	if names := text.Suggest(typed, facing); len(names) > 0 {
		return names
	}
	return suggestMembers(s, in, typed, before)
}

func dyingNames(s *play.Scene, _ router.Args) (names []string) {
	for _, id := range s.Ledger.Running() {
		if sheet := s.Ledger.Sheet(id); sheet.Dying && !sheet.Hidden {
			names = append(names, sheet.Name)
		}
	}
	return names
}

func strike(m *play.Move, in router.Args) error {
	users, err := strikers(m, strikersOption.In(in))
	if err != nil {
		return err
	}
	targets, err := m.Group(struckOption.In(in))
	if err != nil {
		return err
	}
	attacks := make([]rules.Attack, len(users))
	for i, user := range users {
		attacks[i] = rules.Attack{User: user, Targets: targets, Edge: edgeOption.In(in)}
		if attacks[i].Weapon, err = weaponOf(user, weaponOption.In(in)); err != nil {
			return err
		}
		for _, target := range targets {
			if err := m.MayStrike(user, target); err != nil {
				return err
			}
		}
	}
	return m.Game.Attack(attacks...)
}

// strikers returns one character, or for the GM any group.
func strikers(m *play.Move, as string) ([]*rules.Sheet, error) {
	if m.GM && as != "" {
		group, err := m.Group(as)
		if group = play.Narrow(group, (*rules.Sheet).Able); err != nil || len(group) > 1 {
			return group, err
		}
		as = group[0].Name
	}
	user, err := m.ActAs(as)
	return []*rules.Sheet{user}, err
}

func weaponOf(s *rules.Sheet, typed string) (gear.Item, error) {
	if typed == "" {
		return s.BestWeapon(), nil
	}
	weapons := s.Weapons()
	switch i, err := gear.Find(weapons, typed); {
	case text.Fold(typed) == text.Fold(unarmed):
		return rules.Unarmed, nil
	case len(weapons) == 0:
		return gear.Item{}, refuse.Because("%s carries no weapon. Add one with /item add, like Sword or Club (d6).", s.Name)
	case err != nil:
		return gear.Item{}, refuse.At(s.Name+"'s weapons", err)
	default:
		return weapons[i], nil
	}
}

func aid(m *play.Move, in router.Args, s *rules.Sheet) error {
	target, err := m.Met(targetOption.In(in))
	if err != nil {
		return err
	}
	return m.Game.Aid(s, target)
}
