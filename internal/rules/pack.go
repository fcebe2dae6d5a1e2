package rules

import (
	"cmp"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules/gear"
	"psibot/internal/text"
)

// A Pack is what a character carries. Gear and Fatigue share its slots.
type Pack struct {
	Slots   int         `json:"slots" cbor:"18,keyasint"`
	Items   int         `json:"items,omitzero" cbor:"19,keyasint,omitzero"` // slots of gear with no name
	Gear    []gear.Item `json:"gear,omitempty" cbor:"20,keyasint,omitempty"`
	Fatigue int         `json:"fatigue,omitzero" cbor:"21,keyasint,omitzero"`
	Gold    int         `json:"gold,omitzero" cbor:"22,keyasint,omitzero"`
}

// DefaultSlots is the size of a new sheet's pack.
const DefaultSlots = 10

// MostGear is how many kinds of thing a sheet may list.
const MostGear = 100

// Load is how many slots gear fills, named or not.
func (p *Pack) Load() int { return p.Items + gear.Slots(p.Gear) }

// FreeSlots is how many slots hold neither gear nor Fatigue.
func (p *Pack) FreeSlots() int { return max(-p.burden(), 0) }

// burden is by how much gear and Fatigue exceed the slots; at 0 they fill them.
func (p *Pack) burden() int { return p.Load() + p.Fatigue - p.Slots }

// Tire adds Fatigue, which always lands, up to the number of slots.
func (p *Pack) Tire(fatigue int) { p.Fatigue = min(p.Fatigue+fatigue, p.Slots) }

// overloaded reports whether a full pack holds a Cairn character at 0 HP.
func (s *Sheet) overloaded() bool { return s.System == Cairn && s.burden() >= 0 }

// TotalArmor is the sheet's own and that of its gear.
func (s *Sheet) TotalArmor() int { return min(s.Armor+gear.Armor(s.Gear), MostArmor) }

// A Deed is something done with gear.
type Deed string

// The deeds.
const (
	Took    Deed = "took"
	Dropped Deed = "dropped"
	Gave    Deed = "gave"
	Spent   Deed = "used"
)

// stow adds an item, to a stack of the same if there is one.
func (p *Pack) stow(item gear.Item) {
	for i, kept := range p.Gear {
		if kept.Count += item.Count; kept.Count <= gear.MostCount && item.Uses == item.MaxUses && sameKind(kept, item) {
			p.Gear[i] = kept
			return
		}
	}
	p.Gear = append(p.Gear, item)
}

func sameKind(a, b gear.Item) bool {
	named := gear.SameName(a.Name, b.Name)
	a.Name, a.Count, a.Uses = b.Name, b.Count, b.Uses
	return named && a == b
}

// takeOut removes so many of an item, the one in use last, and returns them.
func (p *Pack) takeOut(i, count int) gear.Item {
	taken := p.Gear[i]
	if count >= taken.Count {
		p.Gear = slices.Delete(p.Gear, i, i+1)
		return taken
	}
	p.Gear[i].Count -= count
	taken.Count, taken.Uses = count, taken.MaxUses
	return taken
}

// Take adds gear to a sheet.
func (g *Game) Take(s *Sheet, items []gear.Item) error {
	for _, item := range items {
		s.stow(item)
	}
	switch {
	case len(s.Gear) > MostGear:
		return refuse.Because("A sheet lists %d kinds of gear at most. Drop some first.", MostGear)
	case gear.Slots(items) > 0 && s.burden() > 0:
		return refuse.Because("That would fill %d slots, counting any Fatigue, and %s has %d. Drop something, or mark small things (petty).",
			s.Load()+s.Fatigue, s.Name, s.Slots)
	}
	g.Tell(Event{Actor: s.ID, Audience: s.Audience(), Fact: Packed{Deed: Took, Items: text.Names(items, gear.Item.String)}})
	return nil
}

// Unnamed stands in for an item's place in the pack, to mean gear with no name.
const Unnamed = -1

// Drop takes so many of an item off a sheet.
func (g *Game) Drop(s *Sheet, item, count int) {
	dropped := Packed{Deed: Dropped}
	if item == Unnamed {
		s.Items -= min(count, s.Items)
	} else {
		dropped.Items = []string{s.takeOut(item, count).Title()}
	}
	g.Tell(Event{Actor: s.ID, Audience: s.Audience(), Fact: dropped})
}

// CanGive refuses a gift that would harm whoever got it, since they are not asked.
func CanGive(s, to *Sheet, item, count int) error {
	gift := handedTo(to, s.Gear[item])
	gift.Count = min(count, gift.Count)
	switch {
	case s == to:
		return refuse.Because("%s already has it. Choose someone else.", s.Name)
	case gift.Slots() > 0 && gift.Slots() >= to.seemsFree(), len(to.Gear) >= MostGear/2:
		return refuse.Because("That would fill %s's pack. Drop it, and they can take it up with /item add.", to.Name)
	}
	return to.CanBeTargeted()
}

// seemsFree is FreeSlots as the table would count them, so that a refused gift betrays no secret Fatigue.
func (s *Sheet) seemsFree() int {
	if !s.NPC() && s.AudienceOf(Fatigue).Secret {
		return s.Slots - s.Load()
	}
	return s.FreeSlots()
}

// handedTo returns an item as it will be carried: a bandit's sword weighs something in a player's pack.
func handedTo(s *Sheet, item gear.Item) gear.Item {
	item.Innate = item.Innate && s.NPC()
	return item
}

// Give moves so many of an item to another sheet.
func (g *Game) Give(s, to *Sheet, item, count int) error {
	if err := CanGive(s, to, item, count); err != nil {
		return err
	}
	g.TakePart(s, to)
	gift := handedTo(to, s.takeOut(item, count))
	to.stow(gift)
	g.Tell(Event{Actor: s.ID, Target: to.ID, Fact: Packed{Deed: Gave, Items: []string{gift.Title()}}})
	return nil
}

// CanUseItem refuses an item that has no use to spend.
func CanUseItem(s *Sheet, item gear.Item) error {
	switch {
	case item.MaxUses > 0 && item.Uses == 0:
		return refuse.Because("%s has no uses left. To recharge it, drop it and add it again.", item.Name)
	case item.MaxUses == 0 && (item.Damage != "" || item.Armor > 0):
		return refuse.Because("%s has no uses to spend. A weapon is for /strike, and armour counts while it is carried.",
			item.Name)
	}
	return s.CanAct()
}

// UseItem spends one use. A thing with none counted is used up.
func (g *Game) UseItem(s *Sheet, item int) error {
	if err := CanUseItem(s, s.Gear[item]); err != nil {
		return err
	}
	g.TakePart(s)
	g.Act(s)
	g.spendUse(s, item)
	return nil
}

// spendUse leaves an empty item on the sheet if it has a note, which may say how it is recharged.
func (g *Game) spendUse(s *Sheet, i int) {
	item := &s.Gear[i]
	item.Uses = max(item.Uses-1, 0)
	left := item.Uses + (item.Count-1)*max(item.MaxUses, 1)
	g.Tell(Event{Actor: s.ID, Figures: s.Audience(), Fact: Packed{Deed: Spent, Items: []string{item.Name}, Left: left}})
	if item.Uses == 0 && item.Count > 1 {
		item.Count, item.Uses = item.Count-1, item.MaxUses
	} else if left == 0 && (item.Note == "" || item.MaxUses == 0) {
		s.takeOut(i, 1)
	}
}

// askWhatToDrop opens the question when Fatigue, or a gift on top of it, has overfilled a pack, and closes it once all fits.
func (g *Game) askWhatToDrop(before *snapshot, s *Sheet) {
	asks := func(p *Prompt) bool { return p.Question == WhatToDrop && p.Actor == s.ID }
	grew := s.Fatigue > before.fatigue || s.Fatigue > 0 && s.burden() > before.burden
	switch {
	case before.burden > 0 && s.burden() <= 0:
		g.ClosePrompts(asks)
	case !g.Replaying && s.burden() > 0 && grew && !s.NPC() && !slices.ContainsFunc(g.Prompts(), asks):
		g.Ask(Prompt{Question: WhatToDrop, Actor: s.ID, Audience: s.AudienceOf(Fatigue)})
	}
}

// AskAgainWhatToDrop repeats the open question, if what was dropped was not enough.
func (g *Game) AskAgainWhatToDrop(s *Sheet) {
	for _, p := range g.Prompts() {
		if p.Question == WhatToDrop && p.Actor == s.ID && s.burden() > 0 {
			g.Tell(p.Asking())
		}
	}
}

func (p *Pack) validateGear() (err error) {
	for i := range p.Gear {
		err = cmp.Or(err, p.Gear[i].Tidy())
	}
	return cmp.Or(err, refuse.Outside("the number of kinds", len(p.Gear), 0, MostGear))
}
