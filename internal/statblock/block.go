// Package statblock is a creature apart from any campaign: read from a stat
// line, a bestiary or another tool's file, or shipped with the bot.
package statblock

import (
	"cmp"
	"slices"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/gear"
	"psibot/internal/text"
)

// The limits on a block. Lengths are in characters.
const (
	LongestName  = 64
	LongestNotes = 1000
	LongestAbout = 100 // as much as a line of a menu holds
	MostGold     = 9_999_999
	MostXP       = 9_999_999
	MostPowers   = 250
	MostMonsters = 500 // in one file
)

// UsualScore stands for a score that is left out.
const UsualScore = 10

// A Block is a monster or a character. A score whose maximum is 0 is one that the creature never had.
type Block struct {
	Name   string       `json:"name" cbor:"1,keyasint,omitzero"`
	System rules.System `json:"system" cbor:"2,keyasint,omitzero"`
	Scores rules.Scores `json:"scores" cbor:"3,keyasint,omitzero"`
	HP     rules.Gauge  `json:"hp" cbor:"4,keyasint,omitzero"`
	Armor  int          `json:"armor,omitzero" cbor:"5,keyasint,omitzero"` // its own, not its gear's

	Slots      int         `json:"slots" cbor:"6,keyasint,omitzero"`
	Items      int         `json:"items,omitzero" cbor:"7,keyasint,omitzero"` // slots of gear with no name
	Fatigue    int         `json:"fatigue,omitzero" cbor:"8,keyasint,omitzero"`
	Deprived   bool        `json:"deprived,omitzero" cbor:"9,keyasint,omitzero"`
	Detachment bool        `json:"detachment,omitzero" cbor:"10,keyasint,omitzero"`
	Gear       []gear.Item `json:"gear,omitempty" cbor:"11,keyasint,omitzero"` // Innate attacks first
	Gold       int         `json:"gold,omitzero" cbor:"12,keyasint,omitzero"`
	XP         int         `json:"xp,omitzero" cbor:"13,keyasint,omitzero"`
	Notes      string      `json:"notes,omitzero" cbor:"14,keyasint,omitzero"` // may have several lines

	PsionicDice int      `json:"psionic_dice,omitzero" cbor:"15,keyasint,omitzero"`
	Level       int      `json:"level,omitzero" cbor:"16,keyasint,omitzero"`
	Awakened    bool     `json:"awakened,omitzero" cbor:"17,keyasint,omitzero"`
	SpellSave   int      `json:"spell_save,omitzero" cbor:"18,keyasint,omitzero"`  // 0 follows the level
	BreathSave  int      `json:"breath_save,omitzero" cbor:"19,keyasint,omitzero"` // likewise
	Powers      []string `json:"powers,omitempty" cbor:"20,keyasint,omitzero"`

	About string `json:"about,omitzero" cbor:"21,keyasint,omitzero"` // one line
}

// Clone returns a block that shares nothing with b.
func (b Block) Clone() Block {
	b.Gear, b.Powers = slices.Clone(b.Gear), slices.Clone(b.Powers)
	return b
}

// SetSystem changes the system. Scores that it lacks go, and those that it adds are 10.
func (b *Block) SetSystem(system rules.System) {
	for _, stat := range rules.AllScores {
		switch {
		case !slices.Contains(system.Scores(), stat):
			*b.Scores.Of(stat) = rules.Gauge{}
		case !slices.Contains(b.System.Scores(), stat):
			*b.Scores.Of(stat) = rules.Full(UsualScore)
		}
	}
	b.System = system
}

// AddNote adds a line to the notes, as much of it as there is room for.
func (b *Block) AddNote(line string) {
	if line = text.Clean(text.Shorten(line, 2*LongestNotes)); line != "" {
		b.Notes = text.Shorten(strings.TrimPrefix(b.Notes+"\n"+line, "\n"), LongestNotes)
	}
}

// Tidy cleans a block from a file, and refuses one that could not be played.
// Whether its powers exist is for a campaign to say.
func (b *Block) Tidy() error {
	b.Name, b.About = text.Clean(b.Name), text.Clean(b.About)
	switch {
	case text.Fold(b.Name) == "":
		return refuse.Because("The name is missing.")
	case len(b.Gear) > gear.MostItems:
		return refuse.Because("It has %d kinds of item; the limit is %d.", len(b.Gear), gear.MostItems)
	case len(b.Powers) > MostPowers:
		return refuse.Because("It has %d powers; the limit is %d.", len(b.Powers), MostPowers)
	}
	err := cmp.Or(
		fits("The name", b.Name, LongestName),
		fits("about", b.About, LongestAbout),
		fits("notes", b.Notes, LongestNotes))
	if err != nil {
		return err
	}
	b.Notes = strings.Join(text.Names(text.SplitOn(b.Notes, "\r\n"), text.Clean), "\n")
	for i := range b.Powers {
		b.Powers[i] = text.Clean(b.Powers[i])
	}
	var attacks, carried []gear.Item
	for _, item := range b.Gear {
		if err := item.Tidy(); err != nil {
			return err
		}
		switch {
		case !item.Innate:
			carried = append(carried, item)
		case isAttack(item):
			attacks = append(attacks, item)
		default:
			return refuse.Because("“%s” is innate, so it must have damage and no armour.", item.Name)
		}
	}
	b.Gear = slices.Concat(attacks, carried)
	b.Slots, b.Awakened = cmp.Or(b.Slots, usualSlots), b.Awakened || b.Level > 0
	return cmp.Or(b.checkSystem(), b.checkNumbers())
}

const usualSlots = 10

func isAttack(item gear.Item) bool { return item.Damage != "" && item.Armor == 0 }

func fits(what, value string, most int) error {
	if length := text.Length(value); length > most {
		return refuse.Because("%s has %d characters; the limit is %d.", what, length, most)
	}
	return nil
}

func (b *Block) checkSystem() error {
	switch {
	case !slices.Contains(rules.Systems, b.System):
		return refuse.Because("system must be cairn, spirit or both, not “%s”.", text.Shorten(string(b.System), LongestName))
	case !b.System.HasDice() && b.PsionicDice != 0:
		return refuse.Because("A spirit sheet has no Psionic Dice. For both kinds of power, the system is both.")
	case !b.System.HasEnergy() && (b.Awakened || b.SpellSave != 0 || b.BreathSave != 0):
		return refuse.Because("A cairn sheet has no level or save targets, and is never awakened. The system must be spirit or both.")
	}
	for _, stat := range rules.AllScores {
		if *b.Scores.Of(stat) != (rules.Gauge{}) && !slices.Contains(b.System.Scores(), stat) {
			return refuse.Because("A %s sheet has no %s.", b.System, stat)
		}
	}
	return nil
}

func (b *Block) checkNumbers() error {
	for _, stat := range b.System.Scores() {
		if err := checkGauge(stat, *b.Scores.Of(stat), rules.MostScore); err != nil {
			return err
		}
	}
	return cmp.Or(
		checkGauge(rules.HP, b.HP, rules.MostHP),
		refuse.Outside("Armour", b.Armor, 0, rules.MostArmor),
		refuse.Outside("slots", b.Slots, 1, rules.MostSlots),
		refuse.Outside("items", b.Items, 0, rules.MostSlots),
		refuse.Outside("fatigue", b.Fatigue, 0, b.Slots),
		refuse.Outside("gold", b.Gold, 0, MostGold),
		refuse.Outside("xp", b.XP, 0, MostXP),
		refuse.Outside("psionic_dice", b.PsionicDice, 0, rules.MostPsionicDice),
		refuse.Outside("level", b.Level, 0, rules.MostLevel),
		refuse.Outside("spell_save", b.SpellSave, 0, rules.MostSaveTarget),
		refuse.Outside("breath_save", b.BreathSave, 0, rules.MostSaveTarget))
}

func checkGauge(stat rules.Stat, g rules.Gauge, most int) error {
	return cmp.Or(refuse.Outside(string(stat), g.Max, 0, most), refuse.Outside(string(stat), g.Now, 0, g.Max))
}

// NameOf returns a block's name.
func NameOf(b Block) string { return b.Name }
