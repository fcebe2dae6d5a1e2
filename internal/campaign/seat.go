package campaign

import (
	"slices"

	"psibot/internal/rules"
)

// A Seat is what a campaign keeps for one user, apart from the game itself.
type Seat struct {
	User   rules.User `json:"user" cbor:"1,keyasint"`
	Active rules.ID   `json:"active,omitzero" cbor:"2,keyasint,omitzero"` // it may since have gone
	Away   Moment     `json:"away_until,omitzero" cbor:"20,keyasint,omitzero"`
	Unread Moment     `json:"-" cbor:"21,keyasint,omitzero"` // since when a secret has waited for their recap

	Actions  []Action `json:"-" cbor:"3,keyasint,omitempty"` // the newest first
	Spent    []Ticket `json:"-" cbor:"4,keyasint,omitempty"`
	Reminded []string `json:"-" cbor:"5,keyasint,omitempty"` // the rules that they have been told of
	Grown    int      `json:"-" cbor:"6,keyasint,omitzero"`  // the bytes that their moves have added to the game
}

// A Ticket names one offer of an action, so that a double tap takes it once.
type Ticket uint32

// An Action is a command that its user can make again.
type Action struct {
	_       struct{} `cbor:",toarray"`
	Ticket  Ticket
	Actor   rules.ID
	Command string
	Options []string // names and values in turn
}

const keptActions = 6

// Seat returns a user's, to read. It is empty if they have none.
func (l *Ledger) Seat(user rules.User) *Seat {
	if seat := seats.get(l, string(user)); seat != nil {
		return seat
	}
	return &Seat{User: user}
}

// TakeSeat returns a user's, to change.
func (l *Ledger) TakeSeat(user rules.User) *Seat {
	seat := l.Seat(user)
	seats.put(l, seat)
	return seat
}

// SaveSeat writes a seat that has changed since the move was committed.
func (l *Ledger) SaveSeat(user rules.User) { seats.slot(l, string(user)).flush(l) }

// NewTicket returns one that none of the seat's recent ones equals.
func (l *Ledger) NewTicket(s *Seat) Ticket {
	ticket := Ticket(l.now.UnixMilli())
	for slices.Contains(s.Spent, ticket) || s.Action(ticket) != nil {
		ticket++
	}
	return ticket
}

// Action returns the one that a ticket names, or nil.
func (s *Seat) Action(ticket Ticket) *Action {
	if i := slices.IndexFunc(s.Actions, func(a Action) bool { return a.Ticket == ticket }); i >= 0 {
		return &s.Actions[i]
	}
	return nil
}

// Remember keeps an action, in place of any that is the same.
func (s *Seat) Remember(a Action) {
	same := func(old Action) bool {
		return old.Actor == a.Actor && old.Command == a.Command && slices.Equal(old.Options, a.Options)
	}
	s.Actions = pushFront(slices.DeleteFunc(s.Actions, same), a)
}

// Spend reports whether a ticket was still good.
func (s *Seat) Spend(ticket Ticket) bool {
	if slices.Contains(s.Spent, ticket) {
		return false
	}
	s.Spent = pushFront(s.Spent, ticket)
	return true
}

func pushFront[T any](list []T, item T) []T {
	return slices.Insert(list[:min(len(list), keptActions-1)], 0, item)
}

// Remind reports whether this is the first time that the user meets a rule.
func (s *Seat) Remind(rule string) bool {
	if slices.Contains(s.Reminded, rule) {
		return false
	}
	s.Reminded = append(s.Reminded, rule)
	return true
}
