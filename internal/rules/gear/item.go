// Package gear is what characters carry and strike with, as Cairn writes it.
package gear

// An Item is one kind of thing in a pack, or one of a monster's attacks.
type Item struct {
	Name    string `json:"name" cbor:"1,keyasint"`
	Count   int    `json:"count" cbor:"2,keyasint"`                      // at least 1
	Damage  string `json:"damage,omitzero" cbor:"3,keyasint,omitzero"`   // dice, such as d8, d6+d6 or 2d4+1
	Blast   bool   `json:"blast,omitzero" cbor:"4,keyasint,omitzero"`    // strikes everyone in an area
	Armor   int    `json:"armor,omitzero" cbor:"5,keyasint,omitzero"`    // given while it is carried
	Uses    int    `json:"uses,omitzero" cbor:"6,keyasint,omitzero"`     // left, of the one in use; 0 if it is not counted so
	MaxUses int    `json:"max_uses,omitzero" cbor:"7,keyasint,omitzero"` // of a fresh one
	Petty   bool   `json:"petty,omitzero" cbor:"8,keyasint,omitzero"`    // fills no slot
	Bulky   bool   `json:"bulky,omitzero" cbor:"9,keyasint,omitzero"`    // fills two
	Innate  bool   `json:"innate,omitzero" cbor:"10,keyasint,omitzero"`  // an attack from a stat line, which fills no slot
	Note    string `json:"note,omitzero" cbor:"11,keyasint,omitzero"`    // whatever else was written in its brackets
}

// Slots is how many all of them fill.
func (i Item) Slots() int {
	switch {
	case i.Petty || i.Innate:
		return 0
	case i.Bulky:
		return 2 * i.Count
	}
	return i.Count
}

// Armor is what the items give together, before any limit. Two shields give no more than one.
func Armor(items []Item) (armor int) {
	for _, item := range items {
		armor += item.Armor
	}
	return armor
}

// Slots is how many the items fill together.
func Slots(items []Item) (slots int) {
	for _, item := range items {
		slots += item.Slots()
	}
	return slots
}
