package gear

import (
	"fmt"
	"strconv"
	"strings"

	"psibot/internal/text"
)

// String writes the item as Parse reads it: "2 Torches (3 uses)". Only Innate is left
// out, since it is a stat line that makes an attack so.
func (i Item) String() string {
	if tags := i.tags(); len(tags) > 0 {
		return i.Title() + " (" + strings.Join(tags, ", ") + ")"
	}
	return i.Title()
}

// Title is the count and the name: "Sword", "2 Torches", "3 × Skull".
func (i Item) Title() string {
	title := i.Name
	if i.Count > 1 {
		title = strconv.Itoa(i.Count) + " " + pluralIfKnown(i.Name)
	}
	if i.Count > 1 && !strings.HasSuffix(title, "s") || !i.isTitled(title) {
		return strconv.Itoa(i.Count) + " × " + i.Name
	}
	return title
}

// isTitled reports whether a title reads back as this item's, and as no more than that.
func (i Item) isTitled(title string) bool {
	name, count, _ := readHead(strings.Trim(title, "-–—. "))
	read := Item{Name: name, Count: count}
	return read.nameAlone() == i.Name && count == i.Count && Unjoin(title + " ()")[0] == title+" ()" &&
		!isFigure(title) && !coins.MatchString(title)
}

func (i Item) tags() (tags []string) {
	add := func(when bool, tag string) {
		if when {
			tags = append(tags, tag)
		}
	}
	usual, _ := lookUp(i.Name)
	simple := simpleDice.MatchString(i.Damage)
	add(usual.hasFigures() && !i.hasFigures(), plainTag)
	add(simple, i.Damage)
	add(i.Damage != "" && !simple, i.Damage+" damage")
	add(i.Blast, "blast")
	add(i.Armor > 0, strconv.Itoa(i.Armor)+" Armor")
	add(i.MaxUses > 0 && i.Uses == i.MaxUses, text.Count(i.Uses, "use"))
	add(i.Uses < i.MaxUses, fmt.Sprintf("%d/%d uses", i.Uses, i.MaxUses))
	add(i.Bulky, "bulky")
	add(i.Petty, "petty")
	add(i.Note != "", i.Note)
	return tags
}

// List writes items as Parse reads them.
func List(items []Item) string { return strings.Join(text.Names(items, Item.String), ", ") }
