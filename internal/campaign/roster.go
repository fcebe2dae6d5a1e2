package campaign

import (
	"bytes"
	"iter"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// Hidden NPCs are filed apart, so nothing done for a player even passes over them.
func rosters(withHidden bool) []string {
	if withHidden {
		return []string{nameKeys, hiddenKeys}
	}
	return []string{nameKeys}
}

// Size counts the characters.
func (l *Ledger) Size(withHidden bool) (size int) {
	for _, roster := range rosters(withHidden) {
		size += count(l.tx, l.prefix+roster)
	}
	return size
}

// Named returns the character with exactly this name, hidden or not.
func (l *Ledger) Named(name string) (Card, bool) {
	name = text.Fold(name)
	for _, roster := range rosters(true) {
		if card, found := get[Card](l.tx, l.prefix+roster+name); found {
			return card, true
		}
	}
	return Card{}, false
}

// CheckFree refuses a name that anyone but the character id has.
func (l *Ledger) CheckFree(name string, id rules.ID) error {
	if card, taken := l.Named(name); taken && card.ID != id {
		return refuse.Because("The name %s is taken in this campaign. Choose another.", name)
	}
	return nil
}

// cards yields, by name, the characters whose folded names begin with start and pass match.
func (l *Ledger) cards(withHidden bool, start string, match func(rest []byte) bool) iter.Seq[Card] {
	return func(yield func(Card) bool) {
		for _, roster := range rosters(withHidden) {
			for rest, data := range l.tx.Scan(l.prefix+roster+start, "") {
				if match != nil && !match(rest) {
					continue
				}
				var card Card
				decode(l.tx, data, &card)
				if !yield(card) {
					return
				}
			}
		}
	}
}

// Roster yields the characters by name, after passing over the first skip of them.
func (l *Ledger) Roster(withHidden bool, skip int) iter.Seq[Card] {
	return l.cards(withHidden, "", func([]byte) bool {
		skip--
		return skip < 0
	})
}

// Matching yields the characters whose names begin with what was typed, then those that contain it.
func (l *Ledger) Matching(typed string, withHidden bool) iter.Seq[Card] {
	want := []byte(text.Fold(typed))
	return func(yield func(Card) bool) {
		for card := range l.cards(withHidden, string(want), nil) {
			if !yield(card) {
				return
			}
		}
		l.cards(withHidden, "", func(name []byte) bool { return bytes.Index(name, want) > 0 })(yield)
	}
}

// Find returns the character that was meant. A hidden NPC is found by its exact
// name even without withHidden, but never by part of it.
func (l *Ledger) Find(typed string, withHidden bool) (Card, error) {
	if card, found := l.Named(typed); found {
		return card, nil
	}
	const enoughToAskWhich = 8
	var cards []Card
	for card := range l.cards(withHidden, text.Fold(typed), nil) {
		cards = append(cards, card)
		if len(cards) == enoughToAskWhich {
			break
		}
	}
	if cards == nil {
		for card := range l.Roster(withHidden, 0) {
			cards = append(cards, card)
		}
	}
	return text.PickFrom("character", typed, cards, func(c Card) string { return c.Name })
}
