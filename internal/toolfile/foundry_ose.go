package toolfile

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/gear"
	"psibot/internal/statblock"
	"psibot/internal/text"
)

type oseActor struct {
	Scores  *scores
	HP, AC  valued
	Saves   struct{ Spell, Breath valued }
	Config  struct{ IgnoreBonusDamage loose }
	Details struct {
		Class, Biography, Notes words
		Level                   loose
		XP                      experience
	}
}

// experience is a character's. A monster has text in its place, for what beating it earns.
type experience struct{ valued }

func (e *experience) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return nil
	}
	return e.valued.UnmarshalJSON(data)
}

type oseItem struct {
	Damage, Description words
	Type                words // of armour
	Tags                []oseTag
	Bonus, Treasure     loose
	Cost, ItemSlots     fraction
	Quantity, Counter   valued
}

type oseTag struct{ Value words }

func (c *creature) readOSE(file []byte) error {
	var a actor[oseActor, oseItem]
	if err := readJSON(file, &a); err != nil {
		return err
	}
	s, monster := a.system(), a.Type == "monster"
	c.origin, c.System = FoundryOSE, rules.Spirit
	c.SpellSave, c.BreathSave, c.XP = s.Saves.Spell.Value.n, s.Saves.Breath.Value.n, s.Details.XP.Value.n
	if err := cmp.Or(c.readOSEScores(s.Scores), gauge(&c.HP, "system.hp", s.HP)); err != nil {
		return err
	}
	// A level counts only if it is a Spirit Master's: a fighter's would give a reserve.
	if class := text.Fold(excerpt(s.Details.Class)); strings.Contains(class, "spirit") && strings.Contains(class, "master") {
		c.Level, c.Awakened = s.Details.Level.or(1), true
	}
	if monster && s.AC.Value.given { // a character's is worked out by Foundry, and the file's may be stale
		c.AddNote("AC " + strconv.Itoa(s.AC.Value.n))
	}
	for _, item := range a.Items {
		if s.Config.IgnoreBonusDamage.isTrue() {
			item.system().Bonus = loose{}
		}
		if err := c.carryOSEItem(item, monster); err != nil {
			return err
		}
	}
	c.note("", string(s.Details.Biography))
	c.note("", string(s.Details.Notes))
	return nil
}

func (c *creature) readOSEScores(s *scores) error {
	if s == nil {
		for _, stat := range c.System.Scores() {
			*c.Scores.Of(stat) = rules.Full(statblock.UsualScore)
		}
		return nil
	}
	if err := c.readScores("system.scores", *s); err != nil || c.Scores.STR.Max > 0 {
		return err
	}
	return refuse.Because("That character's scores have not been rolled yet: its STR is 0.")
}

// What the system calls gold pieces, in each of its languages.
var goldNames = []string{"gp", "po", "gm", "mo", "sz", "gold", "gold (gp)", "gold pieces", "gold coins"}

// The official compendium sorts its coins by names such as "[01.00] Gold (gp)".
var sortingPrefix = regexp.MustCompile(`^\[[\d.]+\] *`)

func (c *creature) carryOSEItem(d document[oseItem], monster bool) error {
	s, name := d.system(), sortingPrefix.ReplaceAllString(string(d.Name), "")
	count := max(s.Quantity.Value.n, 1) // the system leaves it 0 or empty on things that nobody counts
	switch {
	case d.Type == "ability" || d.Type == "spell":
		c.note(excerpt(d.Name), cmp.Or(string(s.Description), string(d.Type)))
		return nil
	case d.Type == "item" && slices.Contains(goldNames, text.Fold(excerpt(words(name)))) && (s.Cost.value == 1 || !s.Cost.given):
		c.Gold += s.Quantity.Value.n
		return nil
	case d.Type == "item" && s.Quantity.Value.n < 1 && (s.Quantity.Max.n > 0 || s.Treasure.isTrue()):
		return nil // used up
	}
	tags := s.tags(d.Type, monster)
	slots := s.slots(d.Type, count)
	if count > gear.MostCount {
		tags, count = append(tags, strconv.Itoa(count)+" of them"), 1
	}
	item, err := adopt(name, count, tags...)
	switch {
	case err != nil:
		return err
	case monster && d.Type == "weapon" && item.Damage == "": // a gaze, a web, or a formula that Foundry cannot roll either
		c.note("Attack", item.String())
		return nil
	case monster && d.Type == "weapon":
		item.Innate = true
	case slots == 2*count:
		item.Bulky = true
	case slots != count: // such as 20 arrows in one slot
		item.Petty = true
		c.Items += slots
	}
	return c.carry(item)
}

func (s *oseItem) tags(kind keyword, monster bool) (tags []string) {
	if kind != "weapon" {
		return nil
	}
	formula := summed(compact(string(s.Damage)))
	if s.Bonus.n != 0 && damageTag(formula) != "" {
		formula += fmt.Sprintf("%+d", s.Bonus.n)
	}
	if monster && s.Counter.Max.n > 1 {
		tags = append(tags, strconv.Itoa(s.Counter.Max.n)+" a round")
	}
	return append(tags, damageTag(formula))
}

// slots follows the system's item-based encumbrance, and its defaults for files from before that.
func (s *oseItem) slots(kind keyword, count int) int {
	switch {
	case kind == "item":
		return int(math.Ceil(max(s.ItemSlots.value, 0) * float64(count)))
	case s.ItemSlots.given:
		return int(math.Ceil(max(s.ItemSlots.value, 0)))
	case kind == "weapon" && slices.Contains(s.Tags, oseTag{"Two-handed"}), kind == "armor" && s.Type == "heavy":
		return 2
	}
	return 1
}

var twoPools = regexp.MustCompile(`^(\d{0,3})d(\d+)\+(\d{0,3})d(\d+)`)

// summed keeps a sum of dice from being read as Cairn's d6+d6, where only the higher counts.
func summed(formula string) string {
	if m := twoPools.FindStringSubmatch(formula); m != nil && m[2] == m[4] {
		first, _ := strconv.Atoi(cmp.Or(m[1], "1"))
		second, _ := strconv.Atoi(cmp.Or(m[3], "1"))
		return summed(strconv.Itoa(first+second) + "d" + m[2] + formula[len(m[0]):])
	}
	terms := strings.Split(formula, "+")
	seen := false
	for i, term := range terms {
		if singleDie.MatchString(term) {
			if seen {
				terms[i] += "*1"
			}
			seen = true
		}
	}
	return strings.Join(terms, "+")
}

var singleDie = regexp.MustCompile(`^1?d\d+$`)
