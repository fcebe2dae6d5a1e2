package statblock

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/gear"
	"psibot/internal/text"
)

// A Monster is a Block as a GM writes it, under [[monster]] in a homebrew file. Only Name and Stats are required.
type Monster struct {
	Name        string   `toml:"name"`
	About       string   `toml:"about,omitempty"`
	Stats       string   `toml:"stats"`
	System      string   `toml:"system,omitempty"` // by default, the least that has all that is given
	Powers      []string `toml:"powers,omitempty"`
	PsionicDice int      `toml:"psionic_dice,omitempty"`
	Level       int      `toml:"level,omitempty"`
	Awakened    bool     `toml:"awakened,omitempty"`
	SpellSave   int      `toml:"spell_save,omitempty"`
	BreathSave  int      `toml:"breath_save,omitempty"`
	Gear        string   `toml:"gear,omitempty"` // carried, unlike the attacks in Stats
	Slots       int      `toml:"slots,omitempty"`
	Items       int      `toml:"items,omitempty"`
	Fatigue     int      `toml:"fatigue,omitempty"`
	Deprived    bool     `toml:"deprived,omitempty"`
	Gold        int      `toml:"gold,omitempty"`
	XP          int      `toml:"xp,omitempty"`
	Notes       string   `toml:"notes,omitempty"`
}

// Monster returns the block for a homebrew file. Its Block method gives the same block back.
func (b Block) Monster() Monster {
	m := Monster{
		Name: b.Name, About: b.About, Stats: b.Line(), Powers: slices.Clone(b.Powers), PsionicDice: b.PsionicDice,
		Level: b.Level, Awakened: b.Awakened && b.Level == 0, SpellSave: b.SpellSave, BreathSave: b.BreathSave,
		Items: b.Items, Fatigue: b.Fatigue, Deprived: b.Deprived, Gold: b.Gold, XP: b.XP, Notes: b.Notes,
		Gear: gear.List(slices.DeleteFunc(slices.Clone(b.Gear), func(item gear.Item) bool { return item.Innate })),
	}
	if b.Slots != usualSlots {
		m.Slots = b.Slots
	}
	return m
}

// Block returns the monster, tidied. What its stat line has that is not understood goes to Notes, and is returned as unread.
func (m Monster) Block() (block Block, unread []string, err error) {
	r, err := read(m.Stats)
	if err != nil {
		return Block{}, nil, refuse.At("stats", err)
	}
	if m.Name != "" && r.Name != "" && text.Fold(m.Name) != text.Fold(r.Name) {
		r.unread = slices.Insert(r.unread, 0, r.Name)
	}
	r.setSystem(m.system(r))
	b := r.Block
	if text.Clean(m.Gear) != "" {
		carried, err := gear.Parse(m.Gear)
		if err != nil {
			return Block{}, nil, refuse.At("gear", err)
		}
		b.Gear = append(b.Gear, carried...)
	}
	for _, list := range m.Powers {
		b.Powers = append(b.Powers, text.Split(list)...)
	}
	b.Name, b.About, b.Notes = cmp.Or(m.Name, r.Name), m.About, m.Notes
	b.PsionicDice, b.Level, b.Awakened = m.PsionicDice, m.Level, m.Awakened
	b.SpellSave, b.BreathSave = m.SpellSave, m.BreathSave
	b.Slots, b.Items, b.Fatigue, b.Deprived = m.Slots, m.Items, m.Fatigue, m.Deprived
	b.Gold, b.XP = m.Gold, m.XP
	if err := b.Tidy(); err != nil {
		return Block{}, nil, err
	}
	b.AddNote(strings.Join(r.unread, ", "))
	return b, r.unread, nil
}

func (m Monster) system(r *reading) rules.System {
	if given := text.Fold(m.System); given != "" {
		return rules.System(given)
	}
	implied := r.impliedSystem()
	energy := implied.HasEnergy() || m.Level > 0 || m.Awakened || m.SpellSave > 0 || m.BreathSave > 0
	switch {
	case energy && (m.PsionicDice > 0 || slices.Contains(r.seen, rules.WIL)):
		return rules.Both
	case energy:
		return rules.Spirit
	}
	return rules.Cairn
}

// Blocks returns a file's monsters, or refuses the first that is unsound or is there twice.
func Blocks(monsters []Monster) ([]Block, error) {
	if len(monsters) > MostMonsters {
		return nil, errTooMany
	}
	var all bestiary
	for i, m := range monsters {
		block, _, err := m.Block()
		if err == nil {
			err = all.add(block)
		}
		if err != nil {
			return nil, refuse.At(fmt.Sprintf("monster no. %d (“%s”)", i+1, text.Shorten(text.Clean(m.Name), LongestName)), err)
		}
	}
	return all.blocks, nil
}

var errTooMany = refuse.Because("A file holds %d monsters at most.", MostMonsters)

// A bestiary is the monsters of one file, each with a name of its own.
type bestiary struct {
	blocks []Block
	names  []string // folded
}

func (all *bestiary) add(b Block) error {
	name := text.Fold(b.Name)
	switch {
	case slices.Contains(all.names, name):
		return refuse.Because("There are two monsters called %s. Give one another name.", b.Name)
	case len(all.blocks) == MostMonsters:
		return errTooMany
	}
	all.blocks, all.names = append(all.blocks, b), append(all.names, name)
	return nil
}
