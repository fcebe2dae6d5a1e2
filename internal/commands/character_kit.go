package commands

import (
	"cmp"
	"slices"

	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/gear"
	"psibot/internal/text"
)

// A kit is a rolled character's first gear. Each fills five slots, which leaves as many for Fatigue.
type kit struct{ name, gear string }

var kits = []kit{
	{"Soldier's kit", "Sword, Shield, Rope, Rations, Torch"},
	{"Hunter's kit", "Bow, Dagger, Rations, Torch"},
	{"Burglar's kit", "Dagger, Gambeson, Thieving Tools, Rations, Torch, Chalk"},
	{"Pilgrim's kit", "Staff, Bandages, Book, Rations, Torch"},
}

var (
	kitOption = router.OneOf("kit", "", text.Names(kits, func(k kit) string { return k.name })...).Needed()
	kitMenu   = &router.Command{Name: "kit", Options: router.Options(characterID, kitOption), Run: setsUp(takeKit)}
)

func canTakeKit(s *rules.Sheet) error {
	if len(s.Gear) > 0 || s.Items > 0 {
		return refuse.Because("%s already has gear. For more, use Item on the Act panel.", s.Name)
	}
	return nil
}

func offerKits(m *play.Move, s *rules.Sheet) {
	if s.NPC() || !s.Fresh || canTakeKit(s) != nil {
		return
	}
	entries := text.Map(kits, func(k kit) reply.Entry { return reply.Entry{Label: k.name, Value: k.name, About: k.gear} })
	menu := reply.Menu{ID: reply.ID("kit", reply.Digits(s.ID)), Hint: "Pick gear", Entries: entries, Most: 1}
	m.Public.Menus = append(m.Public.Menus, menu)
}

func takeKit(m *play.Move, in router.Args, s *rules.Sheet) error {
	items, err := gear.Parse(kits[slices.Index(kitOption.Choices, kitOption.In(in))].gear)
	if err := cmp.Or(m.MayShape(s), canTakeKit(s), err); err != nil {
		return err
	}
	return m.Game.Take(s, items)
}
