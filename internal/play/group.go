package play

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/gear"
	"psibot/internal/text"
)

var run = regexp.MustCompile(`^(.*\S) (\d{1,4}) ?(?:-|–|—|to) ?(\d{1,4})$`)

// Group reads a list of names, in which "Bandits", "Bandit 1-3", "party" and "foes" each stand for several.
func (s *Scene) Group(list string) (sheets []*rules.Sheet, err error) {
	if _, found := s.Ledger.Named(list); found { // a name may hold commas
		return s.Several(list)
	}
	parts := SplitNames(list, s.IsName)
	if list != "" && parts == nil {
		return nil, refuse.Because("Name at least one character, like this: Ilse, Monk.")
	}
	for _, part := range parts {
		some, err := s.Several(part)
		if err != nil {
			return nil, err
		}
		for _, sheet := range some {
			if !slices.Contains(sheets, sheet) {
				sheets = append(sheets, sheet)
			}
		}
		if len(sheets) > rules.MostInTurn {
			return nil, refuse.Because("A list can name %d characters at most.", rules.MostInTurn)
		}
	}
	return sheets, nil
}

// SplitNames parts a list at its commas, but keeps together a name that holds one, as "Bear, Cave" does.
func SplitNames(list string, isName func(string) bool) []string {
	parts := text.Split(list)
	for i := 0; i+1 < min(len(parts), 2*rules.MostInTurn); i++ {
		if joined := parts[i] + ", " + parts[i+1]; isName(joined) {
			parts = slices.Replace(parts, i, i+2, joined)
		}
	}
	return parts
}

// IsName reports whether the words are a character's name, or a group's.
func (s *Scene) IsName(typed string) bool {
	if parts := run.FindStringSubmatch(typed); parts != nil {
		typed = parts[1]
	}
	return s.Kin(Stem(typed)) != nil
}

// Several reads one item of such a list.
func (s *Scene) Several(typed string) ([]*rules.Sheet, error) {
	card, exact := s.Ledger.Named(typed)
	side := rules.Side(strings.TrimPrefix(text.Fold(typed), "the "))
	// No player can take a side's word from the others by naming a character so.
	if (side == rules.Party || side == rules.Foes) && (!exact || card.Owner != s.User && (card.Owner != "" || !s.GM)) {
		return s.side(side)
	}
	if !exact {
		if parts := run.FindStringSubmatch(typed); parts != nil {
			return s.numbers(parts[1], parts[2], parts[3])
		}
		if kin := s.Kin(typed); kin != nil && text.Fold(Stem(kin[0].Name)) != text.Fold(typed) {
			return s.present(kin), nil
		}
	}
	sheet, err := s.Named(typed)
	return []*rules.Sheet{sheet}, err
}

// Stem returns a name without its number.
func Stem(name string) string {
	stem, _ := rules.SplitName(name)
	return stem
}

// IsRun reports whether the words are a run of names, such as Bandit 1-3.
func IsRun(typed string) bool { return run.MatchString(typed) }

// Kin returns all who share a name, typed in the singular or the plural, oldest first.
// A player character is no kin of NPCs.
func (s *Scene) Kin(typed string) []*rules.Sheet {
	var ids []rules.ID
	start := []rune(text.Fold(typed))
	for card := range s.Ledger.Starting(string(start[:min(len(start), max(len(start)-4, 1))]), s.GM) {
		if gear.SameName(Stem(card.Name), typed) {
			ids = append(ids, card.ID)
		}
	}
	if slices.Sort(ids); ids == nil {
		return nil
	}
	return Narrow(s.Game.Sheets(ids), (*rules.Sheet).NPC)
}

// present narrows kin to those in the order here, then to those whom the players have met, then to those still standing.
func (s *Scene) present(kin []*rules.Sheet) []*rules.Sheet {
	if order := s.Game.OrderHere(); order != nil {
		kin = Narrow(kin, func(sheet *rules.Sheet) bool { return slices.Contains(order.Members, sheet.ID) })
	}
	return Narrow(Narrow(kin, rules.Viewer{}.Knows), (*rules.Sheet).Able)
}

// Narrow returns those of a group who pass a test, or all if none does, so that a refusal can say why.
func Narrow(group []*rules.Sheet, test func(*rules.Sheet) bool) []*rules.Sheet {
	if some := rules.Where(group, test); some != nil {
		return some
	}
	return group
}

func (s *Scene) numbers(stem, first, last string) (sheets []*rules.Sheet, err error) {
	from, _ := strconv.Atoi(first) // they are digits
	to, _ := strconv.Atoi(last)
	if kin := s.Kin(stem); kin != nil {
		stem = Stem(kin[0].Name)
	}
	if to < from || to-from >= rules.MostInTurn {
		return nil, refuse.Because("Write a run of names from low to high, like Bandit 1-3, and of %d at most.", rules.MostInTurn)
	}
	for n := from; n <= to; n++ {
		card, found := s.Ledger.Named(fmt.Sprint(stem, " ", n))
		if !found || !s.GM && s.Ledger.IsHidden(card) {
			return nil, refuse.Because("There is no character called “%s %d”.", stem, n)
		}
		sheets = append(sheets, s.Game.Sheet(card.ID))
	}
	return Narrow(sheets, living), nil
}

func living(sheet *rules.Sheet) bool { return sheet.Condition() != rules.Dead }

// side returns the living of the party, or the foes who are standing. With no fight here, the party is every player character.
func (s *Scene) side(side rules.Side) (sheets []*rules.Sheet, err error) {
	switch order := s.Game.OrderHere(); {
	case order != nil && order.Fight != nil && side == rules.Foes:
		sheets = s.Game.Standing(order, side)
	case order != nil && order.Fight != nil:
		sheets = rules.Where(s.Game.OnSide(order, side), living)
	case order != nil && side == rules.Foes:
		sheets = rules.Where(s.Game.Sheets(order.Members), func(sheet *rules.Sheet) bool { return sheet.NPC() && sheet.Able() })
	case side == rules.Party:
		sheets = s.party()
	}
	if sheets == nil {
		return nil, refuse.Because("“%s” stands for nobody here just now. Name the characters instead.", side)
	}
	return sheets, nil
}

// party returns the living player characters, oldest first.
func (s *Scene) party() []*rules.Sheet {
	return rules.Where(s.Game.Sheets(slices.Sorted(slices.Values(s.Ledger.Party()))), living)
}

// PartyHere returns those of them who are in no other place's order.
func (s *Scene) PartyHere() []*rules.Sheet { return rules.Where(s.party(), s.AtHand) }

// AtHand reports whether a character is in no other place's order.
func (s *Scene) AtHand(sheet *rules.Sheet) bool {
	order := s.Game.OrderOf(sheet)
	return order == nil || order == s.Game.OrderHere()
}
