package commands

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/character"
	"psibot/internal/statblock"
	"psibot/internal/text"
	"psibot/internal/wording"
)

// soMany parts "4 Bandit" into its number and its name.
var soMany = regexp.MustCompile(`^(\d{1,3}) ?(?:[x×] )?(\D.*)?$`)

func suggestFoes(s *play.Scene, in router.Args, typed string, _ []string) (names []string) {
	number := ""
	if parts := soMany.FindStringSubmatch(typed); parts != nil {
		number, typed = parts[1]+" ", parts[2]
	}
	offer := func(name string) {
		if !slices.Contains(names, number+name) {
			names = append(names, number+name)
		}
	}
	for card := range s.Ledger.Matching(typed, true) {
		if len(names) == router.MostSuggestions/2 {
			break
		}
		switch {
		case card.Owner != "":
		case number != "":
			offer(play.Stem(card.Name))
		case isFree(s, s.Ledger.Sheet(card.ID)):
			offer(card.Name)
		}
	}
	for _, name := range suggestMonsters(s, in, typed) {
		offer(name)
	}
	return names
}

// isFree reports whether a character can act, and is in no fight, and in no turn order but the one here.
func isFree(s *play.Scene, sheet *rules.Sheet) bool {
	order := s.Game.OrderOf(sheet)
	return sheet.Able() && (order == nil || order.Fight == nil && order == s.Game.OrderHere())
}

// A muster is the gathering of a fight's foes.
type muster struct {
	*play.Move
	party, foes, made []*rules.Sheet
}

// musterFoes finds or makes all that a list names, and shows the GM any that are new.
func musterFoes(move *play.Move, list string, party []*rules.Sheet) ([]*rules.Sheet, error) {
	m := &muster{Move: move, party: party}
	for _, typed := range play.SplitNames(list, m.isName) {
		if err := m.add(typed); err != nil {
			return nil, err
		}
	}
	if m.foes == nil {
		return nil, refuse.Because("Name at least one foe, like this: 4 Bandit, Wolf.")
	}
	if m.made != nil {
		m.Private.Instead, m.Private.Lines = markup.F("%s", text.Count(len(m.made), "new NPC")), wording.Summaries(m.made)
	}
	return m.foes, nil
}

func (m *muster) isName(typed string) bool {
	if parts := soMany.FindStringSubmatch(typed); parts != nil {
		typed = parts[2]
	}
	_, found := monsterNamed(m.Scene, typed)
	return found || m.IsName(typed)
}

func (m *muster) free(sheets []*rules.Sheet) []*rules.Sheet {
	return rules.Where(sheets, func(s *rules.Sheet) bool {
		return isFree(m.Scene, s) && !slices.Contains(m.foes, s) && !slices.Contains(m.party, s)
	})
}

// add takes one item of the list. It prefers NPCs who are waiting to new ones.
func (m *muster) add(typed string) error {
	card, exact := m.Ledger.Named(typed)
	if parts := soMany.FindStringSubmatch(typed); parts != nil && !exact {
		count, _ := strconv.Atoi(parts[1]) // they are digits
		if err := refuse.Outside("The number of "+cmp.Or(parts[2], "foes"), count, 1, rules.MostInTurn); err != nil {
			return err
		}
		return m.addSoMany(count, parts[2])
	}
	if s := m.Game.Sheet(card.ID); exact && m.meansJust(s) {
		m.foes = append(m.foes, s)
		return nil
	}
	kin := m.Kin(typed)
	block, known := m.pattern(typed)
	switch waiting := m.free(kin); {
	case !known && kin == nil:
		return m.addOthers(typed)
	case text.Fold(block.Name) != text.Fold(typed) && waiting != nil:
		m.foes = append(m.foes, play.Narrow(waiting, rules.Viewer{}.Knows)...)
	case text.Fold(block.Name) != text.Fold(typed):
		return refuse.Because("No %s are waiting. For new ones, give a number, like this: 4 %s.", typed, typed)
	case waiting != nil:
		m.foes = append(m.foes, waiting[0])
	default:
		return m.make(1, block)
	}
	return nil
}

// meansJust reports whether a character's exact name means them, rather than another of their kind.
func (m *muster) meansJust(s *rules.Sheet) bool {
	return m.free([]*rules.Sheet{s}) != nil || s.Fled || !s.NPC() || play.Stem(s.Name) != s.Name
}

// addOthers takes a side, a run of names, or the start of a name, be it a character's or a monster's.
func (m *muster) addOthers(typed string) error {
	named, err := m.Several(typed)
	if err == nil && m.free(named) != nil {
		m.foes = append(m.foes, m.free(named)...)
		return nil
	}
	block, unknown := closestMonster(m.Scene, typed)
	switch {
	case unknown == nil:
		return m.make(1, block)
	case err == nil:
		return refuse.Because("Nobody that “%s” names is free to fight.", typed)
	case play.IsRun(typed):
		return err
	}
	return unknown
}

// addSoMany takes the numbered NPCs of that name whom the players have yet to meet, and makes the rest.
func (m *muster) addSoMany(count int, name string) error {
	waiting := rules.Where(m.free(m.Kin(name)), func(s *rules.Sheet) bool { return s.Hidden && play.Stem(s.Name) != s.Name })
	waiting = waiting[:min(len(waiting), count)]
	if m.foes = append(m.foes, waiting...); len(waiting) == count {
		return nil
	}
	block, known := m.pattern(name)
	if !known {
		var err error
		if block, err = closestMonster(m.Scene, name); err != nil {
			return err
		}
	}
	return m.make(count-len(waiting), block)
}

// pattern returns the monster of a name: the bestiary's, or else one like the NPCs who bear it.
func (m *muster) pattern(name string) (statblock.Block, bool) {
	block, found := monsterNamed(m.Scene, name)
	if kin := rules.Where(m.Kin(name), (*rules.Sheet).NPC); !found && kin != nil {
		return character.ToBlock(kin[0], play.Stem(kin[0].Name)), true
	}
	return block, found
}

func (m *muster) make(count int, block statblock.Block) error {
	if err := refuse.Outside("The number of foes", len(m.foes)+count, 1, rules.MostInTurn); err != nil {
		return err
	}
	sheets, err := spawn(m.Move, block, count)
	m.foes, m.made = append(m.foes, sheets...), append(m.made, sheets...)
	return err
}
