package gear

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/text"
)

var (
	counted    = regexp.MustCompile(`^(\d+) ?× ?(.+)$`) // what follows is the name, whatever it looks like
	countFirst = regexp.MustCompile(`(?i)^(\d+)(?: ?x)? (.+)$`)
	countLast  = regexp.MustCompile(`(?i)^(.+?)(?: x| ?×) ?(\d+)$`)
	measure    = regexp.MustCompile(`(?i)^\d+ (?:ft|foot|feet|inch|inches|yd|yards?|m|met(?:er|re)s?|` +
		`lbs?|pounds?|oz|days?|handed)\b`)
	coins    = regexp.MustCompile(`(?i)^\d+ ?(?:gp|gold|gold (?:pieces?|coins?))$`)
	bareDice = regexp.MustCompile(`(?i)^(.+?):? (` + diceForm + `(?: damage| dmg| bulky| blast)*)$`)
)

var numberWords = map[string]int{
	"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
}

// Parse reads gear as Cairn writes it: "Chainmail (2 Armor, bulky), Sword, 2 Torches".
// A Known item has its usual figures unless its brackets give any.
func Parse(list string) ([]Item, error) {
	parts, err := Split(list)
	if err != nil {
		return nil, err
	}
	var written []string
	for _, part := range parts {
		if len(written) > 0 && isFigure(part) { // Halberd d10, bulky
			written[len(written)-1] += " (" + part + ")"
		} else {
			written = append(written, Unjoin(part)...)
		}
		if len(written) > MostItems {
			return nil, refuse.Because("A list holds %d kinds of item at most.", MostItems)
		}
	}
	if len(written) == 0 {
		return nil, refuse.Because("Name at least one item, as in: Sword (d8), Rations (3 uses), 2 Torches.")
	}
	items := make([]Item, len(written))
	for i, one := range written {
		if coins.MatchString(one) {
			return nil, refuse.Because("“%s” is not an item: a sheet keeps gold as a number of its own.", excerpt(one))
		}
		if items[i], err = ParseItem(one); err != nil {
			return nil, err
		}
	}
	return items, nil
}

// ParseItem reads one item that Split and Unjoin have parted from the rest.
func ParseItem(written string) (Item, error) {
	head, tags, after := unbracket(written)
	if after = strings.Trim(after, ". "); after != "" {
		tags = append(tags, after)
	}
	if tags == nil && !counted.MatchString(head) {
		head = strings.TrimRight(head, ". ")
	}
	name, count, figures := readHead(head)
	d := draft{Item: Item{Name: name, Count: count}}
	err := d.readAll(slices.Insert(tags, 0, figures))
	if usual, found := lookUp(name); found && !d.plain && !d.hasFigures() && usual.hasFigures() {
		usual.Count, usual.Note = d.Count, d.Note
		d.Item = usual
	}
	if err == nil {
		d.Name = d.nameAlone()
		err = d.check()
	}
	return d.Item, refuse.At("“"+excerpt(written)+"”", err)
}

// readHead reads what comes before an item's brackets.
func readHead(head string) (name string, count int, figures string) {
	if m := counted.FindStringSubmatch(head); m != nil {
		return m[2], number(m[1]), ""
	}
	if m := bareDice.FindStringSubmatch(head); m != nil {
		head, figures = m[1], m[2]
	}
	if m := countLast.FindStringSubmatch(head); m != nil {
		return m[1], number(m[2]), figures
	}
	if m := countFirst.FindStringSubmatch(head); m != nil && !measure.MatchString(head) {
		return m[2], number(m[1]), figures
	}
	word, rest, _ := strings.Cut(head, " ")
	if n := numberWords[strings.ToLower(word)]; n > 0 {
		if _, found := lookUp(rest); found { // but not "Two handed sword"
			return rest, n, figures
		}
	}
	return head, 1, figures
}

// number reads digits. Too many of them give the largest int, which every limit refuses.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// Adopt makes an item of what another tool calls it, with the tool's tags. Whatever the name
// has in brackets or after a comma becomes a note, and no figure: the tool counts none of it.
func Adopt(name string, count int, tags ...string) (Item, error) {
	name = Plain(text.Shorten(name, LongestName+LongestNote))
	var remarks []string
	if at := strings.IndexAny(name, separators+openers+closers); at >= 0 {
		remarks = text.SplitOn(name[at:], separators+openers+closers)
		name = strings.TrimSpace(name[:at])
	}
	if name == "" && len(remarks) > 0 {
		name, remarks = remarks[0], remarks[1:]
	}
	d := draft{Item: Item{Name: text.Shorten(name, LongestName), Count: count}}
	for _, tag := range tags {
		if d.readAll([]string{text.Shorten(tag, LongestNote)}) != nil {
			remarks = append(remarks, text.SplitOn(tag, separators+openers+closers)...)
		}
	}
	for _, remark := range remarks {
		d.quote(Plain(remark))
	}
	if text.Length(d.Note) > LongestNote {
		d.Note = text.Shorten(strings.Join(text.SplitOn(d.Note, openers+closers), " "), LongestNote)
	}
	err := d.Tidy()
	return d.Item, err
}
