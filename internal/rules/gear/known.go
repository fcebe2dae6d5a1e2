package gear

import (
	"slices"
	"strings"
)

// The figures are those of the marketplace in Yochai Gal's Cairn, second edition.
// Its first edition gives the battleaxe, and its bestiary the short sword.
var market = []struct {
	Item
	names string
}{
	{Item{Damage: "d6"}, "Dagger, Cudgel, Sickle, Staff, Sling, Short Sword"},
	{Item{Damage: "d8"}, "Sword, Spear, Mace, Axe, Flail"},
	{Item{Damage: "d10", Bulky: true}, "Halberd, War Hammer, Long Sword, Battleaxe"},
	{Item{Damage: "d6", Bulky: true}, "Bow"},
	{Item{Damage: "d8", Bulky: true}, "Crossbow"},
	{Item{Armor: 1}, "Shield, Helmet, Gambeson"},
	{Item{Armor: 1, Bulky: true}, "Brigandine"},
	{Item{Armor: 2, Bulky: true}, "Chainmail"},
	{Item{Armor: 3, Bulky: true}, "Plate"},
	{Item{Uses: 3, MaxUses: 3}, "Rations, Torch, Bandages, Parchment"},
	{Item{Uses: 3, MaxUses: 3, Bulky: true}, "Animal Feed"},
	{Item{Uses: 6, MaxUses: 6}, "Oil Can"},
	{Item{Bulky: true}, "Tent"},
	{Item{Petty: true}, "Chalk, Gloves, Smoking Pipe, Whistle, Wilderness Clothes"},
	{Item{}, "Air Bladder, Antitoxin, Book, Caltrops, Card Deck, Chain, Chest, Chisel, Compass, Cooking Gear, Dowsing Rod"},
	{Item{}, "Fire Oil, Fishing Rod, Grappling Hook, Lantern, Mirror, Net, Pole, Repellent, Rope, Sack, Sedative"},
	{Item{}, "Sewing Kit, Spiked Boots, Spyglass, Thieving Tools, Trap, Waterskin"},
}

var otherNames = map[string]string{
	"Plate Armor": "Plate", "Plate Armour": "Plate", "Plate Mail": "Plate", "Helm": "Helmet", "Quarterstaff": "Staff",
}

var known, knownNames = func() (map[string]Item, []string) {
	byKey := map[string]Item{}
	var names []string
	for _, row := range market {
		for name := range strings.SplitSeq(row.names, ", ") {
			row.Name, row.Count = name, 1
			byKey[key(name)] = row.Item
			names = append(names, name)
		}
	}
	for other, name := range otherNames {
		byKey[key(other)] = byKey[key(name)]
	}
	return byKey, names
}()

// Known names the items that need no brackets: weapons, then armour, then the rest.
func Known() []string { return slices.Clone(knownNames) }

func lookUp(name string) (Item, bool) {
	if len(name) > LongestName {
		return Item{}, false
	}
	item, found := known[key(name)]
	return item, found
}

// isKnown also allows a count, as in "a sword" or "2 torches".
func isKnown(words string) bool {
	if len(words) > LongestName {
		return false
	}
	name, _, _ := readHead(words)
	_, found := lookUp(name)
	return found
}
