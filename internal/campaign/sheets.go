package campaign

import (
	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// How many characters a campaign holds. Each count is apart, so that none tells of another.
const (
	MostNPCs     = 1000
	MostPCs      = 1000
	MostOfPlayer = 25
)

// A Card is as much of a character as lists and the log need.
type Card struct {
	_     struct{}   `cbor:",toarray"`
	ID    rules.ID   `json:"id"`
	Name  string     `json:"name"`
	Owner rules.User `json:"owner,omitzero"`
}

// A filing is all that decides a sheet's place in the indexes.
type filing struct {
	Card
	hidden, busy bool
}

func filingOf(s *rules.Sheet) filing {
	if s == nil {
		return filing{}
	}
	return filing{Card{ID: s.ID, Name: s.Name, Owner: s.Owner}, s.Hidden, s.Busy()}
}

// records returns the index records that the filing calls for.
func (f filing) records(l *Ledger) map[string][]byte {
	records := map[string][]byte{}
	if f.ID == 0 {
		return records
	}
	names := nameKeys
	if f.hidden {
		names = hiddenKeys
	}
	records[names+text.Fold(f.Name)] = encode(l.tx, &f.Card)
	if f.Owner != "" {
		records[idKey(ownerPrefix(f.Owner), f.ID)] = []byte{1}
	}
	if f.busy {
		records[idKey(busyKeys, f.ID)] = []byte{1}
	}
	return records
}

func ownerPrefix(user rules.User) string { return ownerKeys + string(user) + "\x00" }

// refile moves a changed sheet in the indexes, which follow the sheets and so need no undo of their own.
func (l *Ledger) refile(old, now filing) filing {
	if old.busy { // its timers were set by the clock as it then stood
		l.depend(clockKey)
	}
	if old == now {
		return now
	}
	for key, data := range old.records(l) {
		if string(l.get(key)) == string(data) { // unless another has taken the name in this same move
			l.tx.Put(l.prefix+key, nil)
		}
	}
	for key, data := range now.records(l) {
		l.tx.Put(l.prefix+key, data)
	}
	return now
}

// Sheet implements rules.World.
func (l *Ledger) Sheet(id rules.ID) *rules.Sheet {
	if id == 0 {
		return nil
	}
	return sheets.get(l, idKey("", id))
}

// sheet returns the character whose sheet an image is, or 0 for any other record.
func (i image) sheet() rules.ID {
	if i.Key[0] != sheetKeys[0] {
		return 0
	}
	return idAtEnd[rules.ID]([]byte(i.Key))
}

// card returns a character as they now are, or as they were if this move deleted them.
func (l *Ledger) card(id rules.ID) Card {
	if s := l.Sheet(id); s != nil {
		return filingOf(s).Card
	}
	return l.deleted[id]
}

// HasRoom refuses more characters than an owner, or with none the GM, can have.
func (l *Ledger) HasRoom(owner rules.User, more int) error {
	pcs := count(l.tx, l.prefix+ownerKeys)
	switch {
	case owner == "" && l.Size(true)-pcs+len(l.added)+more > MostNPCs:
		return refuse.Because("A campaign holds %d NPCs, and this one has %d. /npc clear deletes the beaten.",
			MostNPCs, l.Size(true)-pcs)
	case owner != "" && len(l.Owned(owner))+more > MostOfPlayer:
		return refuse.Because("One player can have %d characters in a campaign. Delete one first.", MostOfPlayer)
	case owner != "" && pcs+more > MostPCs:
		return refuse.Because("A campaign holds %d player characters. Ask the GM to delete some.", MostPCs)
	}
	return nil
}

// Add puts in a new sheet, whose id has come from NewID.
func (l *Ledger) Add(s *rules.Sheet) {
	if l.added == nil {
		l.added = map[string]bool{}
	}
	l.added[text.Fold(s.Name)] = true
	sheets.put(l, s)
}

// Remove deletes a sheet that has been retired.
func (l *Ledger) Remove(s *rules.Sheet) {
	if l.deleted == nil {
		l.deleted = map[rules.ID]Card{}
	}
	l.deleted[s.ID] = filingOf(s).Card
	sheets.remove(l, idKey("", s.ID))
}

func (l *Ledger) ids(prefix string) (ids []rules.ID) {
	for key := range l.tx.Scan(l.prefix+prefix, "") {
		ids = append(ids, idAtEnd[rules.ID](key))
	}
	return ids
}

// Everyone returns every character.
func (l *Ledger) Everyone() []rules.ID { return l.ids(sheetKeys) }

// Running implements rules.World.
func (l *Ledger) Running() []rules.ID { return l.ids(busyKeys) }

// Party implements rules.World.
func (l *Ledger) Party() []rules.ID { return l.ids(ownerKeys) }

// Owned returns a user's characters, oldest first.
func (l *Ledger) Owned(user rules.User) []rules.ID { return l.ids(ownerPrefix(user)) }
