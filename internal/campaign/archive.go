package campaign

import (
	"cmp"
	"hash/crc32"
	"iter"
	"maps"
	"slices"
	"time"

	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// An Archive is a campaign from a file: audited, and laid out as records that are ready to store.
type Archive struct {
	Name       string
	Clock      rules.Time
	Characters int
	Players    []Card // the characters who have one
	Records    []image
	Promised   Ticket `cbor:",omitzero"` // one more ticket that claims it, given out before an upgrade
}

// memory is where an archive is put together. Its scans, like a transaction's, see none of its writes.
type memory struct {
	records map[string][]byte
	err     error
}

func (m *memory) Get(key string) []byte        { return m.records[key] }
func (m *memory) Put(key string, value []byte) { m.records[key] = value }
func (m *memory) Fail(err error)               { m.err = cmp.Or(m.err, err) }

func (m *memory) Scan(_, _ string) iter.Seq2[[]byte, []byte] {
	return func(func([]byte, []byte) bool) {}
}
func (m *memory) ScanBack(_, _ string) iter.Seq2[[]byte, []byte] { return m.Scan("", "") }

func newScratch() (*Ledger, *memory) {
	m := &memory{records: map[string][]byte{}}
	return newLedger(Campaign{}, m, "", time.Time{}), m
}

// sorted returns what has been written, in the order of its keys.
func (m *memory) sorted() (records []image) {
	for _, key := range slices.Sorted(maps.Keys(m.records)) {
		if m.records[key] != nil {
			records = append(records, image{Key: byteString(key), Was: m.records[key]})
		}
	}
	return records
}

// Stage keeps an archive until the GM confirms it, in place of any other, and returns the ticket by which to claim it.
func (l *Ledger) Stage(a *Archive) Ticket {
	packed := encode(l.tx, a)
	l.tx.Put(l.prefix+stagedKey, packed)
	return Ticket(crc32.ChecksumIEEE(packed))
}

// Unstage throws away the archive that is waiting, if any.
func (l *Ledger) Unstage() {
	if l.get(stagedKey) != nil {
		l.tx.Put(l.prefix+stagedKey, nil)
	}
}

// Staged returns the archive that is waiting under the ticket.
func (l *Ledger) Staged(ticket Ticket) (*Archive, error) {
	packed := l.get(stagedKey)
	a := new(Archive)
	decode(l.tx, packed, a)
	if packed == nil || Ticket(crc32.ChecksumIEEE(packed)) != ticket && (a.Promised == 0 || a.Promised != ticket) {
		return nil, refuse.Because("That import was cancelled, or a later one took its place. Use /campaign import again.")
	}
	return a, nil
}

// Replace puts an archive in the place of a campaign, which keeps its channels and GMs.
func (s *Server) Replace(c Campaign, a *Archive) Campaign {
	if s.CheckName(a.Name, c.ID) == nil {
		c.Name = a.Name
	}
	c.ID, c.Founded = s.renumber(c.ID), s.now.UnixMilli()
	s.Save(c)
	for _, record := range a.Records {
		s.tx.Put(idKey(contentKeys, c.ID)+string(record.Key), record.Was)
	}
	return c
}
