package campaign

import (
	"strconv"
	"strings"
)

// A Stamp says in which campaign, and at which point of its history, a button was made.
// Numbers and ids are used again after a backup is restored, but not at the same instant.
type Stamp struct {
	Campaign ID
	Entry    Number
	tick     string // from when that entry was made; empty if that is not known
}

func tick(when int64) string {
	const fourDigits = 36 * 36 * 36 * 36
	return strconv.FormatInt(max(when, 0)%fourDigits, 36)
}

func (s Stamp) String() string {
	return strconv.FormatUint(uint64(s.Campaign), 10) + ":" + s.Entry.String() + ":" + s.tick
}

// ParseStamp reads what String wrote, or only a campaign's id.
func ParseStamp(written string) (s Stamp, ok bool) {
	id, rest, _ := strings.Cut(written, ":")
	entry, tick, _ := strings.Cut(rest, ":")
	n, err := strconv.ParseUint(id, 10, 32)
	s = Stamp{Campaign: ID(n), tick: tick}
	s.Entry, _ = ParseNumber(entry) // the zero Number is a campaign's founding
	return s, err == nil
}

// Stamp returns that of the latest entry which the table can see.
func (l *Ledger) Stamp() Stamp { return l.StampAt(Number{Public: l.counts().Entry.Public}) }

// StampAt returns that of one entry.
func (l *Ledger) StampAt(n Number) Stamp {
	s := Stamp{Campaign: l.ID, Entry: n}
	if n == (Number{}) {
		s.tick = tick(l.Founded)
	} else if l.logged != nil && l.logged.Number == n {
		s.tick = tick(l.logged.When)
	} else if record := l.get(logKeys + n.key()); record != nil {
		var head Head
		decode(l.tx, record, &head)
		s.tick = tick(head.When)
	}
	return s
}

// Lost reports whether a stamp of this campaign comes from a history that a restore has undone.
func (l *Ledger) Lost(s Stamp) bool {
	ours := l.StampAt(s.Entry).tick
	return s.Entry.key() > l.counts().Entry.key() || ours != "" && s.tick != "" && ours != s.tick
}
