package campaign

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
	"psibot/internal/rules/spirit"
	"psibot/internal/statblock"
	"psibot/internal/text"
)

// How much homebrew a campaign holds.
const (
	MostPowers   = 200
	MostMonsters = 500
)

// Homebrew is a GM's own powers, backlash rows and monsters.
type Homebrew struct {
	Powers   []cairn.Power
	Rows     []cairn.Backlash
	Monsters []statblock.Block
}

var reserved = text.Names(append(character.Powers(), spirit.Blaze), text.Fold)

func tidyPower(power *cairn.Power) error {
	if err := power.Tidy(); err != nil {
		return err
	}
	if slices.Contains(reserved, text.Fold(power.Name)) {
		return refuse.Because("The name %s already belongs to a built-in power. Choose another.", power.Name)
	}
	return nil
}

// Tidy cleans the powers and rows from a command or a file, and refuses any that is unsound.
// With numbered, a refusal says which it is about.
func (h *Homebrew) Tidy(numbered bool) error {
	at := func(kind string, i int, name string, err error) error {
		if !numbered {
			return err
		}
		return refuse.At(fmt.Sprintf("%s no. %d%s", kind, i+1, name), err)
	}
	if len(h.Powers) > MostPowers {
		return errTooManyPowers
	}
	taken := map[string]bool{}
	for i := range h.Powers {
		power := &h.Powers[i]
		err := tidyPower(power)
		if err == nil && taken[text.Fold(power.Name)] {
			err = refuse.Because("The name %s already belongs to an earlier power in this file. Choose another.", power.Name)
		}
		if taken[text.Fold(power.Name)] = true; err != nil {
			return at("power", i, " (“"+text.Shorten(power.Name, 40)+"”)", err)
		}
	}
	for i := range h.Rows {
		row := &h.Rows[i]
		err := row.Tidy()
		if err == nil && slices.ContainsFunc(h.Rows[:i], func(b cairn.Backlash) bool { return b.Sum == row.Sum }) {
			err = refuse.Because("sum %d is there twice.", row.Sum)
		}
		if err != nil {
			return at("backlash", i, "", err)
		}
	}
	return nil
}

var errTooManyPowers = refuse.Because("A campaign holds %d homebrew powers at most.", MostPowers)

// Homebrew returns all of the campaign's.
func (l *Ledger) Homebrew() Homebrew {
	return Homebrew{all[cairn.Power](l.tx, l.prefix+powerKeys), l.Rows(), all[statblock.Block](l.tx, l.prefix+monsterKeys)}
}

// Rows returns the GM's own backlash rows.
func (l *Ledger) Rows() []cairn.Backlash { return all[cairn.Backlash](l.tx, l.prefix+rowKeys) }

// OwnPowers names the GM's.
func (l *Ledger) OwnPowers() []string {
	type named struct {
		Name string `json:"name"`
	}
	return text.Names(all[named](l.tx, l.prefix+powerKeys), func(p named) string { return p.Name })
}

// PowerNames names the Cairn powers for use outside combat: the GM's, then the house ones.
func (l *Ledger) PowerNames() []string { return withHouse(l.OwnPowers(), character.HousePowers()) }

func withHouse(own, house []string) []string {
	return append(own, slices.DeleteFunc(house, func(name string) bool { return slices.Contains(own, name) })...)
}

// Power returns the one of those with this name. The GM's wins.
func (l *Ledger) Power(name string) (cairn.Power, bool) {
	if power := powers.get(l, text.Fold(name)); power != nil {
		return *power, true
	}
	return byName(cairn.HousePowers, name, func(p cairn.Power) string { return p.Name })
}

func byName[T any](things []T, name string, nameOf func(T) string) (thing T, found bool) {
	name = text.Fold(name)
	if i := slices.IndexFunc(things, func(t T) bool { return strings.EqualFold(nameOf(t), name) }); i >= 0 {
		return things[i], true
	}
	return thing, false
}

// Row is the campaign's cairn.Table.
func (l *Ledger) Row(sum int) (cairn.Backlash, bool) {
	if row := rows.get(l, idKey("", uint32(sum))); row != nil {
		return *row, true
	}
	return cairn.Backlash{}, false
}

// OwnMonsters names the GM's that begin with what was typed, and then those that hold it, up to a limit.
func (l *Ledger) OwnMonsters(typed string, limit int) (names []string) {
	want := []byte(text.Fold(typed))
	collect := func(start string, match func(rest []byte) bool) {
		for rest, data := range l.tx.Scan(l.prefix+monsterKeys+start, "") {
			if len(names) == limit {
				return
			}
			if match(rest) {
				var named struct {
					Name string `cbor:"1,keyasint"`
				}
				decode(l.tx, data, &named)
				names = append(names, named.Name)
			}
		}
	}
	collect(string(want), func([]byte) bool { return true })
	collect("", func(name []byte) bool { return bytes.Index(name, want) > 0 })
	return names
}

// MonsterNames is OwnMonsters, followed by the house foes.
func (l *Ledger) MonsterNames(typed string, limit int) []string {
	return withHouse(l.OwnMonsters(typed, limit), text.Suggest(typed, text.Names(statblock.Foes, statblock.NameOf)))
}

// Monster returns the bestiary's monster of this name. The GM's wins.
func (l *Ledger) Monster(name string) (statblock.Block, bool) {
	if monster := monsters.get(l, text.Fold(name)); monster != nil {
		return *monster, true
	}
	return byName(statblock.Foes, name, statblock.NameOf)
}

// Brew adds homebrew that has been tidied, in place of any with the same name or sum.
func (l *Ledger) Brew(h Homebrew) error {
	for _, power := range h.Powers {
		if old, found := l.Power(power.Name); found {
			power.Name = old.Name // as the sheets that know it spell it
		}
		powers.put(l, &power)
	}
	for _, row := range h.Rows {
		rows.put(l, &row)
	}
	for _, monster := range h.Monsters {
		monsters.put(l, &monster)
	}
	switch {
	case h.Powers != nil && len(powers.all(l)) > MostPowers:
		return errTooManyPowers
	case h.Monsters != nil && len(monsters.all(l)) > MostMonsters:
		return refuse.Because("A campaign holds %d monsters at most.", MostMonsters)
	}
	return nil
}

// RemovePower deletes a homebrew power. The caller takes it off the sheets.
func (l *Ledger) RemovePower(name string) { powers.remove(l, text.Fold(name)) }

// RemoveRow deletes a homebrew backlash row.
func (l *Ledger) RemoveRow(sum int) { rows.remove(l, idKey("", uint32(sum))) }

// RemoveMonster deletes one from the bestiary.
func (l *Ledger) RemoveMonster(name string) { monsters.remove(l, text.Fold(name)) }
