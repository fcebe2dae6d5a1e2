package tap

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/text"
)

const characterMark = "@"

func keyOf(id rules.ID) string { return characterMark + strconv.FormatUint(uint64(id), 36) }

func characterOf(key string) (rules.ID, bool) {
	digits, marked := strings.CutPrefix(key, characterMark)
	id, err := strconv.ParseUint(digits, 36, 32)
	return rules.ID(id), marked && err == nil
}

// A picker makes the choice of one character.
type picker func(*rules.Sheet) choice

// named labels a choice with its character.
func (p Panel) named(s *rules.Sheet, c choice) choice {
	c.label, c.key = s.Name, keyOf(s.ID)
	c.about = func() markup.Text { return p.vitals(s) }
	return c
}

// vitals is the board's line on a character, without their name.
func (p Panel) vitals(s *rules.Sheet) markup.Text {
	_, rest, _ := strings.Cut(strings.TrimPrefix(string(p.Reader().Vitals(s)), string(markup.Bold(s.Name))), "· ")
	return markup.Text(rest)
}

// among asks for one of some characters, and keeps everyone else a tap away.
// A path that only passes through it opens no sheet but the one chosen.
func (p Panel) among(ask markup.Text, near func() []*rules.Sheet, pick picker) step {
	find := func(key string) (choice, bool) {
		id, isCharacter := characterOf(key)
		if s, err := p.Known(id); isCharacter && err == nil {
			return pick(s), true
		}
		return choice{}, false
	}
	others := choice{label: "Someone else", key: "else", quiet: true, next: func() step {
		return step{ask: ask, choices: p.roster(near(), pick), find: find, stays: true}
	}}
	return step{ask: ask, extras: []choice{others}, find: find, choices: func(yield func(choice) bool) {
		for _, s := range near() {
			if !yield(pick(s)) {
				return
			}
		}
	}}
}

// takeSeveral lets a step that asks for one character take any several.
func (p Panel) takeSeveral(s *step, pick func(...*rules.Sheet) choice) {
	findOne := s.find
	s.several, s.find = true, func(keys string) (choice, bool) {
		if !strings.Contains(keys, listDivider) {
			return findOne(keys)
		}
		var targets []*rules.Sheet
		for key := range strings.SplitSeq(keys, listDivider) {
			id, _ := characterOf(key)
			target, err := p.Known(id)
			if targets = append(targets, target); err != nil {
				return choice{}, false
			}
		}
		return pick(targets...), true
	}
}

func listOf(sheets []*rules.Sheet) string {
	return strings.Join(text.Names(sheets, rules.NameOf), ", ")
}

// roster yields all whom the caller knows, by name.
func (p Panel) roster(except []*rules.Sheet, pick picker) iter.Seq[choice] {
	return func(yield func(choice) bool) {
		for card := range p.Ledger.Roster(p.GM, 0) {
			excepted := slices.ContainsFunc(except, func(s *rules.Sheet) bool { return s.ID == card.ID })
			if !excepted && !yield(pick(p.Game.Sheet(card.ID))) {
				return
			}
		}
	}
}

// present returns who is in an order, or with none the first of the roster.
func (p Panel) present(order *rules.Order) []*rules.Sheet {
	if order != nil {
		return p.Game.Sheets(order.Members)
	}
	var ids []rules.ID
	for card := range p.Ledger.Roster(p.GM, 0) {
		if ids = append(ids, card.ID); len(ids) == reply.MostEntries {
			break
		}
	}
	return p.Game.Sheets(ids)
}

// firstThose moves the sheets that pass a test to the front.
func firstThose(sheets []*rules.Sheet, test func(*rules.Sheet) bool) []*rules.Sheet {
	return append(rules.Where(sheets, test), rules.Where(sheets, func(s *rules.Sheet) bool { return !test(s) })...)
}

func (p Panel) actAs(s *rules.Sheet) choice {
	return p.named(s, choice{check: func() error { return p.MayControl(s) }, next: func() step { return p.deeds(s) }})
}

// likelyActors returns the GM's NPCs at hand, or a player's characters in the fight, or else the active one.
func (p Panel) likelyActors() (near []*rules.Sheet) {
	order := p.Game.OrderHere()
	switch {
	case p.GM:
		near = rules.Where(p.present(order), func(s *rules.Sheet) bool { return s.NPC() && s.Able() || s.Owner == p.User })
	case order != nil:
		near = rules.Where(p.own(), func(s *rules.Sheet) bool { return slices.Contains(order.Members, s.ID) && s.Able() })
	}
	if active := p.Active(); active != nil && near == nil {
		near = append(near, active)
	}
	if order == nil {
		return near
	}
	return firstThose(near, func(s *rules.Sheet) bool { return slices.Contains(order.Awaited(), s.ID) })
}

func (p Panel) own() []*rules.Sheet { return p.Game.Sheets(p.Ledger.Owned(p.User)) }

// who is the first step. A player's is skipped, unless several of theirs are in the fight.
func (p Panel) who() step {
	s := p.among("Who acts?", p.likelyActors, p.actAs)
	if s.change = "Change character"; !p.GM { // the roster has nobody else for a player
		s.extras[0].next = func() step {
			near := p.likelyActors()
			rest := rules.Where(p.own(), func(other *rules.Sheet) bool { return !slices.Contains(near, other) })
			return step{ask: s.ask, choices: list(text.Map(rest, p.actAs)...), stays: true}
		}
	}
	return s
}

// HasNobody reports whether the caller has no character to act as.
func (p Panel) HasNobody() bool {
	for range p.Ledger.Roster(true, 0) {
		return !p.GM && p.Active() == nil
	}
	return true
}
