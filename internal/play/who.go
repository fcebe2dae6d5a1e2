package play

import (
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// ErrNoCharacter refuses a player who has none.
var ErrNoCharacter = refuse.Because("You have no character in this campaign. Make one with a few taps in /help, or with /character create.")

// Named returns the character that was meant, or nil if nothing was typed. A player
// can aim at a hidden NPC by its exact name, which only the GM can have told them.
func (s *Scene) Named(typed string) (*rules.Sheet, error) {
	if card, found := s.Ledger.Named(typed); found && !s.isSlip(card) || typed == "" {
		return s.Game.Sheet(card.ID), nil
	}
	return s.Met(typed)
}

// isSlip reports whether a player who names a hidden NPC more likely means its kin whom they
// have met: with Bandit for Bandit 1, or in a fight, whose board shows all who are there.
func (s *Scene) isSlip(card campaign.Card) bool {
	if s.GM || !s.Ledger.IsHidden(card) {
		return false
	}
	stem, order := Stem(card.Name), s.Game.OrderHere()
	return (stem == card.Name || order != nil && order.Fight != nil) && s.Kin(stem) != nil
}

// Met is Named among those whom the caller knows.
func (s *Scene) Met(typed string) (*rules.Sheet, error) {
	card, err := s.Ledger.Find(typed, s.GM, s.actor)
	return s.Game.Sheet(card.ID), err
}

// Active returns the character that the caller last chose, or else their newest, or nil.
func (s *Scene) Active() *rules.Sheet {
	if sheet := s.Game.Sheet(s.Ledger.Seat(s.User).Active); sheet != nil && s.Controls(sheet) {
		return sheet
	}
	if owned := s.Ledger.Owned(s.User); len(owned) > 0 {
		return s.Game.Sheet(owned[len(owned)-1])
	}
	return nil
}

// Usual is whom the caller acts as by default: for the GM, the one NPC whose turn it is.
func (s *Scene) Usual() *rules.Sheet {
	if !s.GM {
		return s.Active()
	}
	if order := s.Game.OrderHere(); order != nil && len(order.Awaited()) == 1 {
		if sheet := s.Game.Sheet(order.Awaited()[0]); sheet != nil && sheet.NPC() {
			return sheet
		}
	}
	return s.Active()
}

// ActAs returns who is acting, if the caller may act for them.
func (s *Scene) ActAs(typed string) (*rules.Sheet, error) {
	sheet, err := s.controlled("as", typed, s.Usual)
	s.actor = rules.IDOf(sheet)
	return sheet, err
}

// Subject returns whose sheet is meant, if it is the caller's to handle.
func (s *Scene) Subject(typed string) (*rules.Sheet, error) {
	return s.controlled("name", typed, s.Active)
}

func (s *Scene) controlled(option, typed string, otherwise func() *rules.Sheet) (*rules.Sheet, error) {
	sheet, err := s.Chosen(option, typed, otherwise)
	if err != nil {
		return nil, err
	}
	return sheet, s.MayControl(sheet)
}

// Chosen returns the character that an option names, or else the default.
func (s *Scene) Chosen(option, typed string, otherwise func() *rules.Sheet) (*rules.Sheet, error) {
	if typed != "" {
		return s.Met(typed)
	}
	switch sheet := otherwise(); {
	case sheet != nil:
		return sheet, nil
	case s.GM:
		return nil, refuse.Because("Say which character, with “%s”, or choose one with /character use.", option)
	}
	return nil, ErrNoCharacter
}

// Known returns the character that a button names, if they are there for the caller.
func (s *Scene) Known(id rules.ID) (*rules.Sheet, error) {
	if sheet := s.Game.Sheet(id); (rules.Viewer{GM: s.GM}).Knows(sheet) {
		return sheet, nil
	}
	return nil, refuse.Because("That character has been deleted, or their making was undone.")
}

// PressedFor is Known, if the caller may also act for them.
func (s *Scene) PressedFor(id rules.ID) (*rules.Sheet, error) {
	sheet, err := s.Known(id)
	if err != nil {
		return nil, err
	}
	return sheet, s.MayControl(sheet)
}

// CouldBeUser reports whether someone could be at this table: on Discord a user is a number, and at the terminal a name.
func (s *Scene) CouldBeUser(user rules.User) bool {
	isID := func(u rules.User) bool { return strings.Trim(string(u), "0123456789") == "" }
	return isID(user) || !isID(s.User)
}
