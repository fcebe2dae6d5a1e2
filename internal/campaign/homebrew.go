package campaign

import (
	"fmt"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

// MostPowers is how many homebrew powers a campaign may hold.
const MostPowers = 200

// Homebrew is a GM's own powers and backlash rows, and the shape of their TOML file.
type Homebrew struct {
	Powers []cairn.Power    `json:"powers,omitempty" toml:"power,omitempty"`
	Rows   []cairn.Backlash `json:"backlash,omitempty" toml:"backlash,omitempty"`
}

// Tidy cleans homebrew from a command or a file, and refuses any that is unsound.
// With numbered, a refusal says which power or row it is about.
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
	taken := map[string]string{text.Fold(spirit.Blaze): "a built-in effect"}
	for _, name := range character.Powers() {
		taken[text.Fold(name)] = "a built-in power"
	}
	for i := range h.Powers {
		power := &h.Powers[i]
		err := power.Tidy()
		if by := taken[text.Fold(power.Name)]; err == nil && by != "" {
			err = refuse.Because("The name %s already belongs to %s. Choose another.", power.Name, by)
		}
		taken[text.Fold(power.Name)] = "an earlier power in this file"
		if err != nil {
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
	return Homebrew{all[cairn.Power](l.tx, l.prefix+powerKeys), all[cairn.Backlash](l.tx, l.prefix+rowKeys)}
}

// PowerNames names the homebrew powers.
func (l *Ledger) PowerNames() []string {
	type named struct {
		Name string `json:"name"`
	}
	return text.Names(all[named](l.tx, l.prefix+powerKeys), func(p named) string { return p.Name })
}

// Power returns the homebrew power with exactly this name.
func (l *Ledger) Power(name string) (cairn.Power, bool) {
	key := powerKeys + text.Fold(name)
	power, found := get[cairn.Power](l.tx, l.prefix+key)
	if found {
		l.depend(key)
	}
	return power, found
}

// Row is the campaign's cairn.Table.
func (l *Ledger) Row(sum int) (cairn.Backlash, bool) {
	return get[cairn.Backlash](l.tx, l.prefix+idKey(rowKeys, uint32(sum)))
}

// Brew adds homebrew that has been tidied, in place of any with the same name or sum.
func (l *Ledger) Brew(h Homebrew) error {
	have := count(l.tx, l.prefix+powerKeys)
	for i := range h.Powers {
		power := &h.Powers[i]
		if old, found := l.Power(power.Name); found {
			power.Name = old.Name // as the sheets that know it spell it
		} else {
			have++
		}
		if have > MostPowers {
			return errTooManyPowers
		}
		l.replace(powerKeys+text.Fold(power.Name), encode(l.tx, power))
	}
	for _, row := range h.Rows {
		l.replace(idKey(rowKeys, uint32(row.Sum)), encode(l.tx, &row))
	}
	return nil
}

// RemovePower deletes a homebrew power. The caller takes it off the sheets.
func (l *Ledger) RemovePower(name string) { l.replace(powerKeys+text.Fold(name), nil) }

// RemoveRow deletes a homebrew backlash row.
func (l *Ledger) RemoveRow(sum int) { l.replace(idKey(rowKeys, uint32(sum)), nil) }
