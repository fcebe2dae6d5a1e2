package statblock

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/gear"
	"psibot/internal/text"
)

const (
	labelForm = `(hp|hit protection|hit points?|armou?r|str(?:ength)?|dex(?:terity)?|wil(?:l|lpower)?|con|int|wis|cha)`
	valueForm = `(\d+)(?: ?/ ?(\d+))?`
	statForm  = `(?:\+?` + valueForm + ` ?` + labelForm + `|` + labelForm + ` ?[:=]? ?\+?` + valueForm + `)(?:[ ./:]+|$|\b)`
	example   = "4 HP, 1 Armor, 12 STR, 12 DEX, 9 WIL, short sword (d6)"
)

var (
	leadingStat = regexp.MustCompile(`(?i)^` + statForm)
	firstStat   = regexp.MustCompile(`(?i)(?:^|[ :(])(` + statForm + `)`)
	// A number that is negative, a range, a fraction or dice: taking a piece of it would be a wrong reading.
	unsoundStat = regexp.MustCompile(`(?i)(?:^|[ :(])(?:(?:[-−]|\d*d|\d+ ?[-–.+] ?|\d*d\d+ ?[-+] ?)\d+ ?` + labelForm + `\b|` +
		labelForm + `:? ?(?:[-−]|\d*d|\d+[-–.+])\d+)`)
	detachment = regexp.MustCompile(`(?i)(?:^|\)) ?((?:(?:treat(?:ed)? as )?(?:a )?detachment|\(detachment\))\.?)$`)
	noArmor    = regexp.MustCompile(`(?i)^(?:no armou?r|unarmou?red)$`)
	attacksAre = regexp.MustCompile(`(?i)^(?:attacks?|weapons?): ?`)
	bullet     = regexp.MustCompile(`^\s*[-*>]\s+`)
)

// A reading is a stat line part way through.
type reading struct {
	Block
	seen   []rules.Stat
	unread []string
}

// Parse reads a stat line, such as "4 HP, 1 Armor, 12 STR, 12 DEX, 9 WIL, short sword (d6)". Words before the
// first number become the Name. What it does not understand goes to Notes, and is returned as unread.
func Parse(line string) (block Block, unread []string, err error) {
	r, err := read(line)
	if err != nil {
		return Block{}, nil, err
	}
	r.setSystem(r.impliedSystem())
	r.AddNote(strings.Join(r.unread, ", "))
	return r.Block, r.unread, nil
}

func read(line string) (*reading, error) {
	if err := fits("The stat line", line, gear.LongestList); err != nil {
		return nil, err
	}
	r := &reading{Block: Block{Slots: usualSlots}}
	line = r.readName(bullet.ReplaceAllString(line, ""))
	parts, err := gear.Split(line)
	if err != nil {
		return nil, err
	}
	// The line is searched whole, since Split takes a minus sign for a bullet.
	found := unsoundStat.FindString(gear.Plain(withoutBrackets(line)))
	if found != "" && !slices.ContainsFunc(parts, isProse(found)) {
		return nil, refuse.Because("“%s” must be one whole number, 0 or more, as in: %s.", strings.Trim(found, " :("), example)
	}
	for _, part := range parts {
		if err := r.readPart(part); err != nil {
			return nil, err
		}
	}
	if !slices.Contains(r.seen, rules.HP) {
		return nil, refuse.Because("The stat line gives no HP. It should read like this: %s.", example)
	}
	return r, fits("The name", r.Name, LongestName)
}

// readName takes the name from "Bandit: 4 HP, …" or "Bandit (4 HP, …)", and returns the rest.
func (r *reading) readName(line string) string {
	lines := text.Names(text.SplitOn(line, "\r\n"), gear.Plain)
	line = strings.Join(lines, "\n")
	at := firstStat.FindStringSubmatchIndex(strings.ReplaceAll(line, "\n", " "))
	if at == nil {
		return line
	}
	name, rest := strings.TrimSpace(line[:at[2]]), line[at[2]:]
	if bare, opens := strings.CutSuffix(name, "("); opens {
		last := strings.LastIndex(rest, ")")
		if last < 0 {
			return line
		}
		name, rest = bare, rest[:last]+", "+strings.TrimLeft(rest[last+1:], ".")
	}
	attackFirst := hasDice.MatchString(name) && strings.ContainsAny(name, "([")
	if attackFirst || unsoundStat.MatchString(name+" "+rest[:min(len(rest), 12)]) {
		return line
	}
	r.Name = text.Clean(strings.Trim(name, " #:,;.|-–—\n"))
	return rest
}

var (
	hasDice   = regexp.MustCompile(`(?i)\b\d*d\d`)
	bracketed = regexp.MustCompile(`\([^()]*\)`)
)

func withoutBrackets(line string) string { return bracketed.ReplaceAllString(line, "") }

// isProse tells "drains d4 STR", which is a note, from "d4 STR" alone.
func isProse(found string) func(part string) bool {
	found = strings.Trim(found, " :(-−")
	return func(part string) bool {
		return strings.Index(part, found) > 0 && !strings.Contains(strings.ToUpper(found), "HP") && !leadingStat.MatchString(part)
	}
}

func (r *reading) readPart(part string) error {
	for m := leadingStat.FindStringSubmatch(part); m != nil; m = leadingStat.FindStringSubmatch(part) {
		stat, rest := statNamed(m[3]+m[4]), strings.TrimLeft(part[len(m[0]):], "-– ")
		if harm.MatchString(rest) {
			break
		}
		if err := r.set(stat, m[1]+m[5], m[2]+m[6]); err != nil {
			return refuse.At("“"+text.Shorten(strings.TrimSpace(m[0]), 40)+"”", err)
		}
		part = rest
	}
	if at := detachment.FindStringSubmatchIndex(part); at != nil {
		r.Detachment, part = true, strings.TrimSpace(part[:at[2]])
	}
	if part == "" || noArmor.MatchString(part) {
		return nil
	}
	for _, piece := range gear.Unjoin(attacksAre.ReplaceAllString(part, "")) {
		if err := r.readAttack(piece); err != nil {
			return err
		}
	}
	return nil
}

// "1 STR damage" is no score.
var harm = regexp.MustCompile(`(?i)^(?:damage|dmg|loss|drain)\b`)

func statNamed(label string) rules.Stat {
	switch label = strings.ToUpper(label); label[0] {
	case 'H':
		return rules.HP
	case 'A':
		return rules.Armor
	}
	return rules.Stat(label[:3])
}

func (r *reading) set(stat rules.Stat, now, most string) error {
	if slices.Contains(r.seen, stat) {
		return refuse.Because("The stat line gives %s twice.", stat)
	}
	r.seen = append(r.seen, stat)
	var g rules.Gauge
	g.Now, _ = strconv.Atoi(now) // too many digits give the largest int, which is refused below
	g.Max, _ = strconv.Atoi(cmp.Or(most, now))
	switch stat {
	case rules.HP:
		r.HP = g
		return checkGauge(stat, g, rules.MostHP)
	case rules.Armor:
		r.Armor = g.Now
		return refuse.Outside("Armour", g.Now, 0, rules.MostArmor)
	}
	*r.Scores.Of(stat) = g
	return checkGauge(stat, g, rules.MostScore)
}

func (r *reading) readAttack(piece string) error {
	attack, err := gear.ParseItem(piece)
	switch {
	case err != nil && brokenAttack.MatchString(piece):
		return err
	case err != nil || !isAttack(attack):
		r.unread = append(r.unread, piece)
	case len(r.Gear) == gear.MostItems:
		return refuse.Because("A stat line has %d attacks at most.", gear.MostItems)
	default:
		attack.Innate = true
		r.Gear = append(r.Gear, attack)
	}
	return nil
}

// A name and then dice in brackets are surely meant as an attack, so a fault in them is refused and not kept as a note.
var brokenAttack = regexp.MustCompile(`(?i)^[^(]{1,60}\(\d*d\d`)

func (r *reading) impliedSystem() rules.System {
	lacks := func(system rules.System) bool {
		return slices.ContainsFunc(r.seen, func(stat rules.Stat) bool {
			return slices.Contains(rules.AllScores, stat) && !slices.Contains(system.Scores(), stat)
		})
	}
	switch {
	case !lacks(rules.Cairn):
		return rules.Cairn
	case !lacks(rules.Spirit):
		return rules.Spirit
	}
	return rules.Both
}

// setSystem gives the reading a system, and 10 for each of its scores that the line left out.
func (r *reading) setSystem(system rules.System) {
	r.System = system
	for _, stat := range system.Scores() {
		if !slices.Contains(r.seen, stat) {
			*r.Scores.Of(stat) = rules.Full(UsualScore)
		}
	}
}

// Line writes the block's HP, own armour, scores and innate attacks as a stat line.
func (b Block) Line() string {
	write := func(g rules.Gauge, stat rules.Stat) string {
		if g.Now != g.Max {
			return strconv.Itoa(g.Now) + "/" + strconv.Itoa(g.Max) + " " + string(stat)
		}
		return strconv.Itoa(g.Max) + " " + string(stat)
	}
	parts := []string{write(b.HP, rules.HP)}
	if b.Armor > 0 {
		parts = append(parts, strconv.Itoa(b.Armor)+" Armor")
	}
	for _, stat := range b.System.Scores() {
		parts = append(parts, write(*b.Scores.Of(stat), stat))
	}
	for _, item := range b.Gear {
		if !item.Innate {
			continue
		}
		written := item.String()
		if leadingStat.MatchString(written) || attacksAre.MatchString(written) { // a name that would be read as something else
			written = strconv.Itoa(item.Count) + " × " + item.Name + strings.TrimPrefix(written, item.Title())
		}
		parts = append(parts, written)
	}
	if b.Detachment {
		parts = append(parts, "detachment")
	}
	return strings.Join(parts, ", ")
}
