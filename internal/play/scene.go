// Package play is one user at one campaign: who they are there, whom they can
// name, what they may do, and the move that they make.
package play

import (
	"slices"
	"time"

	"psibot/internal/campaign"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
	"psibot/internal/rules/referee"
	"psibot/internal/store"
	"psibot/internal/wording"
)

// A Table is what every game is played with. It is safe for concurrent use if its Dice are.
type Table struct {
	Store *store.Store
	Dice  dice.Roller
	Now   func() time.Time
	// InviteLink is for a caller who lacks CanPost.
	InviteLink func() string
}

// A Caller is someone in a channel. With no User it is the bot itself, which is nobody's player and no GM.
type Caller struct {
	Server  store.Server // 0 where there is no campaign
	Channel campaign.Channel
	Place   campaign.Channel
	User    rules.User
	Roles   []campaign.Role
	Manager bool
	CanPost bool
	// Campaign, if set, is played in place of the channel's.
	Campaign *campaign.ID
}

// A Scene is a campaign as one caller finds it. It is good only within its transaction.
type Scene struct {
	Caller
	Campaigns *campaign.Server
	Ledger    *campaign.Ledger
	Game      *rules.Game
	GM        bool
	Now       time.Time

	actor    rules.ID // whom the caller was last found to act as
	actedFor rules.ID
}

// Look shows a caller their campaign. It changes nothing, and never waits for a move.
func (t Table) Look(caller Caller, look func(*Scene) error) error {
	return t.Store.View(caller.Server, func(tx *store.Tx) error { return look(t.enter(tx, caller)) })
}

func (t Table) enter(tx *store.Tx, caller Caller) *Scene {
	s := &Scene{Caller: caller, Now: t.Now()}
	s.Campaigns = campaign.OpenServer(tx, s.Now)
	listing := s.Campaigns.At(caller.Channel)
	if caller.Campaign != nil {
		listing, _ = s.Campaigns.Find(*caller.Campaign)
	}
	s.GM = caller.Runs(listing)
	s.open(listing, t.Dice)
	return s
}

// open gives the scene a ledger and a game of its own.
func (s *Scene) open(listing campaign.Campaign, roller dice.Roller) {
	s.Ledger = s.Campaigns.Open(listing)
	s.Game = referee.NewGame(s.Ledger, *s.Ledger.Settings(), roller)
	s.Game.Mover, s.Game.Place = s.User, rules.Place(s.Place)
}

// Viewer is the caller, as the filter on secrets knows them.
func (s *Scene) Viewer() rules.Viewer { return rules.Viewer{GM: s.GM, Plays: s.Ledger.Owned(s.User)} }

// Reader words sheets as the caller may know them.
func (s *Scene) Reader() wording.Reader { return wording.Reader{Game: s.Game, Viewer: s.Viewer()} }

// TableReader words them as everyone may.
func (s *Scene) TableReader() wording.Reader { return wording.Reader{Game: s.Game} }

// Prompts returns the open ones that a viewer can see.
func (s *Scene) Prompts(viewer rules.Viewer) []*rules.Prompt {
	return slices.DeleteFunc(s.Ledger.Prompts(), func(p *rules.Prompt) bool { return !viewer.Sees(p.Audience) })
}

// PlayerOf returns who answers for a character: their player, or for an NPC or none the GM, if one is known.
func (s *Scene) PlayerOf(character rules.ID) rules.User {
	if sheet := s.Ledger.Sheet(character); sheet != nil && !sheet.NPC() {
		return sheet.Owner
	}
	return s.Ledger.GMToPing()
}
