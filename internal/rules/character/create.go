// Package character makes sheets and teaches them powers, of either rule set or both.
package character

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

// LongestName is the limit on a character's name.
const LongestName = 64

// A Plan is what was asked for. Whatever is nil is rolled, or takes its default.
type Plan struct {
	Name        string
	System      rules.System
	Owner       rules.User // empty for an NPC
	Scores      map[rules.Stat]int
	HP          *int
	Level       *int
	PsionicDice *int
	Awakened    *bool
	Items       int
	Armor       int
	Powers      []string
	ByGM        bool
}

func or(given *int, otherwise int) int {
	if given != nil {
		return *given
	}
	return otherwise
}

// CheckName refuses a name that nobody could see or type.
func CheckName(name string) error {
	switch {
	case text.Fold(name) == "":
		return refuse.Because("A name needs at least one visible character.")
	case text.Length(name) > LongestName:
		return refuse.Because("A name can be %d characters long at most, not %d.", LongestName, text.Length(name))
	}
	return nil
}

// check refuses a plan that asks for what its system lacks.
func (p Plan) check() error {
	switch {
	case or(p.PsionicDice, 0) > 0 && !p.System.HasDice():
		return refuse.Because("A spirit sheet has no Psionic Dice. For both kinds of power, use system:both.")
	case !p.System.HasEnergy() && (or(p.Level, 0) > 0 || p.Awakened != nil && *p.Awakened):
		return refuse.Because("A cairn sheet has no Master level and no awakening. For both kinds of power, use system:both.")
	}
	return CheckName(p.Name)
}

// sheet returns all of the plan that takes no dice.
func (p Plan) sheet() (*rules.Sheet, error) {
	s := &rules.Sheet{Owner: p.Owner, Hidden: p.Owner == "", Fresh: true}
	s.Name, s.System, s.Slots, s.Items, s.Armor = p.Name, p.System, rules.DefaultSlots, p.Items, p.Armor
	s.PsionicDice = or(p.PsionicDice, 0)
	if p.PsionicDice == nil && p.System.HasDice() && (!s.NPC() || slices.ContainsFunc(p.Powers, IsCairn)) {
		s.PsionicDice = 1
	}
	if p.System.HasEnergy() {
		unawakened := p.Awakened != nil && !*p.Awakened
		s.Level = or(p.Level, 1)
		if p.Level == nil && (s.NPC() || unawakened) {
			s.Level = 0
		}
		if s.Level > 0 && unawakened {
			return nil, refuse.Because("A Master is always awakened. For someone who is not, use level:0.")
		}
		knowsModes := slices.ContainsFunc(p.Powers, func(name string) bool { return spirit.Find(name) != nil })
		s.Awakened = s.Level > 0 || !unawakened && (p.Awakened != nil || knowsModes)
	}
	for score, value := range p.Scores {
		*s.Scores.Of(score) = rules.Full(value)
	}
	return s, p.check()
}

// Create makes a sheet. If its scores are rolled, a mode that they turn out not
// to allow is left off, since dice are never rolled for nothing; leftOff says why.
func Create(g *rules.Game, p Plan) (s *rules.Sheet, leftOff []error, err error) {
	if s, err = p.sheet(); err != nil {
		return nil, nil, err
	}
	trial := *s
	for _, score := range s.System.Scores() {
		if _, given := p.Scores[score]; !given {
			*trial.Scores.Of(score) = rules.Full(rules.MostScore) // so that only what no roll could mend is refused
		}
	}
	if err := teach(g, &trial, p.Powers, p.ByGM); err != nil {
		return nil, nil, err
	}
	Admit(g, s)
	p.roll(g, s)
	for _, name := range inLearningOrder(p.Powers) {
		if err := teach(g, s, []string{name}, p.ByGM); err != nil {
			leftOff = append(leftOff, err)
			g.Tell(rules.Event{Actor: s.ID, Audience: s.Audience(), Fact: rules.NotLearned{Power: name}})
		}
	}
	return s, leftOff, nil
}

// Admit gives a new sheet its id, and tells of it.
func Admit(g *rules.Game, s *rules.Sheet) {
	s.ID, s.Hidden = g.NewID(s.NPC()), s.NPC()
	g.Tell(rules.Event{Actor: s.ID, Audience: s.Audience(), Fact: rules.Created{}})
}

func (p Plan) roll(g *rules.Game, s *rules.Sheet) {
	rolled := func(stat rules.Stat, faces dice.Faces, total int) rules.Gauge {
		g.Tell(rules.Event{Actor: s.ID, Audience: s.Audience(), Fact: rules.Generated{Stat: stat, Dice: faces, Total: total}})
		return rules.Full(total)
	}
	for _, score := range s.System.Scores() {
		if _, given := p.Scores[score]; !given {
			faces := dice.Throw(g.Dice, 3, 6)
			*s.Scores.Of(score) = rolled(score, faces, faces.Sum())
		}
	}
	var swap rules.Swap
	switch {
	case p.HP != nil:
		s.HP = rules.Full(*p.HP)
	case s.Level > 0:
		faces, hp := spirit.RollHP(g, s, 0, s.Level)
		s.HP, swap.HitDice = rolled(rules.HP, faces, hp), faces
	default:
		faces := dice.Throw(g.Dice, 1, 6)
		s.HP = rolled(rules.HP, faces, faces.Sum())
	}
	if s.Level > 0 && len(p.Scores) == 0 && !s.NPC() {
		s.Swap = &swap
	}
	if s.System.HasEnergy() && !s.Awakened && p.Awakened == nil {
		spirit.RollAwakening(g, s)
	}
}

// CanReroll refuses any sheet but a new one on which no faculty is open.
func CanReroll(g *rules.Game, s *rules.Sheet) error {
	if !s.Fresh || !s.Awakened || spirit.HasOpenFaculty(g, s) {
		return refuse.Because("Only a new character with no open faculty can be rerolled. To change a score, use /character edit.")
	}
	return nil
}

// Reroll rolls the scores and HP again.
func Reroll(g *rules.Game, s *rules.Sheet) error {
	if err := CanReroll(g, s); err != nil {
		return err
	}
	g.Tell(rules.Event{Actor: s.ID, Fact: rules.Rerolled{}})
	Plan{}.roll(g, s)
	g.Rebase(s)
	return nil
}

var (
	scoreWord  = regexp.MustCompile(`\pL+|[-+]?\d+(?:\.\d+)?`)
	scoreNames = map[string]rules.Stat{
		"strength": rules.STR, "dexterity": rules.DEX, "constitution": rules.CON, "intelligence": rules.INT,
		"wisdom": rules.WIS, "charisma": rules.CHA, "willpower": rules.WIL, "will": rules.WIL,
	}
)

// ParseScores reads "9 12 13", or "STR 9, DEX 12, WIL 13" in any order and with any left out.
func ParseScores(typed string, system rules.System) (map[rules.Stat]int, error) {
	var names []rules.Stat
	var values []int
	for _, word := range scoreWord.FindAllString(text.Fold(typed), -1) {
		score := cmp.Or(scoreNames[word], rules.Stat(strings.ToUpper(word)))
		switch value, err := strconv.Atoi(word); {
		case err == nil && value >= 1 && value <= rules.MostScore:
			values = append(values, value)
		case strings.ContainsAny(word, "0123456789"):
			return nil, refuse.Because("A score is a whole number from 1 to %d, not %s.", rules.MostScore, word)
		case !slices.Contains(system.Scores(), score):
			return nil, refuse.Because("A %s sheet has no score “%s”. Its scores are %s.",
				system, word, text.Join(system.Scores(), "and"))
		case slices.Contains(names, score):
			return nil, refuse.Because("%s is given twice.", score)
		default:
			names = append(names, score)
		}
	}
	if names == nil {
		names = system.Scores()
	}
	if len(values) != len(names) {
		return nil, refuse.Because("I need one number for each of %s, and found %d. Write them in that order, or like “STR 9, DEX 12”.",
			text.Join(names, "and"), len(values))
	}
	scores := map[rules.Stat]int{}
	for i, score := range names {
		scores[score] = values[i]
	}
	return scores, nil
}
