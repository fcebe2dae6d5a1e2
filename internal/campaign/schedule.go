package campaign

import (
	"slices"
	"time"

	"psibot/internal/rules"
)

// A Moment is a real time, in Unix milliseconds. 0 is none.
type Moment int64

// At returns a time as a Moment.
func At(t time.Time) Moment { return Moment(t.UnixMilli()) }

// Add returns the moment so much later.
func (m Moment) Add(s rules.Seconds) Moment { return m + Moment(s)*1000 }

// Unix returns it in seconds.
func (m Moment) Unix() int64 { return int64(m) / 1000 }

// A Schedule is what a campaign with a pace is waiting for. It is outside undo:
// whatever an undo brings back is simply waited for afresh.
type Schedule struct {
	Pace  rules.Seconds `cbor:"1,keyasint,omitzero"` // by which the waits were set
	Waits []*Wait       `cbor:"2,keyasint,omitempty"`
	// Passed is whose turns the bot has passed since anyone played.
	Passed []rules.ID `cbor:"3,keyasint,omitempty"`
	Place  Channel    `cbor:"4,keyasint,omitzero"` // where someone last did
}

// A Need is one character's answer to a prompt, or their turn.
type Need struct {
	Prompt    rules.ID `cbor:"1,keyasint,omitzero"` // 0 for a turn
	Serial    rules.ID `cbor:"2,keyasint,omitzero"` // the prompt's revision, or the turn's serial
	Character rules.ID `cbor:"3,keyasint,omitzero"` // 0 for the GM
}

// A Wait is a Need with its deadline.
type Wait struct {
	Need
	Place    Channel `cbor:"4,keyasint"`
	Due      Moment  `cbor:"5,keyasint,omitzero"` // 0 while deadlines rest
	Next     Moment  `cbor:"6,keyasint,omitzero"` // when the bot has something to do about it
	Reminded bool    `cbor:"7,keyasint,omitzero"`
	Notice   PostID  `cbor:"8,keyasint,omitzero"` // the reminder, until it has left the outbox
	Restored bool    `cbor:"9,keyasint,omitzero"` // by an undo, which being away must not overrule
}

// Schedule returns the campaign's, to read or to change.
func (l *Ledger) Schedule() *Schedule { return schedule.get(l, "") }

// Find returns the first wait that passes a test, or nil.
func (s *Schedule) Find(test func(*Wait) bool) *Wait {
	if i := slices.IndexFunc(s.Waits, test); i >= 0 {
		return s.Waits[i]
	}
	return nil
}

// SaveSchedule writes it, and sets the campaign's alarm for the first thing in it.
func (l *Ledger) SaveSchedule() {
	var first Moment
	for _, w := range l.Schedule().Waits {
		if w.Next != 0 && (first == 0 || w.Next < first) {
			first = w.Next
		}
	}
	schedule.slot(l, "").flush(l)
	l.setAlarm(scheduleKey, first)
}

// alarms is the part of a server's transaction that a campaign from a file has no use for.
type alarms interface {
	SetAlarm(key string, at time.Time)
	ClearAlarm(key string)
}

// An alarm has the key of the record that it is for, and so goes when its campaign does.
func (l *Ledger) setAlarm(key string, at Moment) {
	if at == 0 {
		l.alarms.ClearAlarm(l.prefix + key)
	} else {
		l.alarms.SetAlarm(l.prefix+key, time.UnixMilli(int64(at)))
	}
}

// ReadAlarm says whose alarm has that key, and whether it is for the outbox or else the schedule.
func ReadAlarm(key string) (id ID, forOutbox bool) {
	last := len(key) - 1
	return idAtEnd[ID]([]byte(key[:last])), key[last:] == outboxKey
}
