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

// IsHidden reports whether a character is an NPC that the players have not met.
func (l *Ledger) IsHidden(card Card) bool { return l.get(hiddenKeys+text.Fold(card.Name)) != nil }

// CheckFree refuses a name that anyone but the character id has.
func (l *Ledger) CheckFree(name string, id rules.ID) error {
	if card, taken := l.Named(name); taken && card.ID != id || l.added[text.Fold(name)] {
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

// Starting yields the characters whose names begin so.
func (l *Ledger) Starting(start string, withHidden bool) iter.Seq[Card] {
	return l.cards(withHidden, text.Fold(start), nil)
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

// Find returns the character that was meant. Its refusal does not suggest except.
func (l *Ledger) Find(typed string, withHidden bool, except rules.ID) (Card, error) {
	if card, found := l.Named(typed); found && (withHidden || !l.IsHidden(card)) {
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
			if card.ID != except { // whom it would be no help to suggest
				cards = append(cards, card)
			}
		}
	}
	return text.PickFrom("character", typed, cards, func(c Card) string { return c.Name })
}
