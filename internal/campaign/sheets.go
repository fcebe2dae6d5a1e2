package campaign

import (
	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// MostCharacters is how many one campaign may hold.
const MostCharacters = 1000

// A Card is as much of a character as lists and the log need.
type Card struct {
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
	return filing{Card{s.ID, s.Name, s.Owner}, s.Hidden, s.Busy()}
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

type heldSheet struct {
	held[rules.Sheet]
	filed filing
	card  Card // outlasts deletion, for the log
}

func (h *heldSheet) flush(l *Ledger) {
	if !h.held.flush(l) {
		return
	}
	if h.filed.busy { // its timers were set by the clock as it then stood
		l.depend(clockKey)
	}
	filing := filingOf(h.value)
	if filing == h.filed {
		return
	}
	old, now := h.filed.records(l), filing.records(l)
	for key := range old {
		if now[key] == nil {
			l.replace(key, nil)
		}
	}
	for key, data := range now {
		if string(old[key]) != string(data) {
			l.replace(key, data)
		}
	}
	if filing.Name != h.filed.Name { // a name is taken whether it is hidden or not
		for _, name := range []string{filing.Name, h.filed.Name} {
			if name != "" {
				l.depend(nameKeys + text.Fold(name))
				l.depend(hiddenKeys + text.Fold(name))
			}
		}
	}
}

// Sheet implements rules.World.
func (l *Ledger) Sheet(id rules.ID) *rules.Sheet {
	if l.sheets[id] == nil {
		l.loadSheet(id, nil)
		l.depend(l.sheets[id].key)
	}
	return l.sheets[id].value
}

// loadSheet reads a sheet, into the one already handed out if there is one.
func (l *Ledger) loadSheet(id rules.ID, into *rules.Sheet) {
	h := &heldSheet{}
	h.key = idKey(sheetKeys, id)
	if old := l.sheets[id]; old != nil {
		h.card = old.card
	}
	h.loaded = l.get(h.key)
	if h.loaded != nil {
		h.value = into
		if into != nil {
			*into = rules.Sheet{}
		}
		decode(l.tx, h.loaded, &h.value)
		h.filed = filingOf(h.value)
		h.card = h.filed.Card
	}
	if l.sheets == nil {
		l.sheets = map[rules.ID]*heldSheet{}
	}
	l.sheets[id] = h
}

// card returns a character as they now are, or as they were if this move deleted them.
func (l *Ledger) card(id rules.ID) Card {
	if s := l.Sheet(id); s != nil {
		return filingOf(s).Card
	}
	return l.sheets[id].card
}

// HasRoom refuses more characters than the campaign can take.
func (l *Ledger) HasRoom(more int) error {
	if have := l.Size(true); have+more > MostCharacters {
		return refuse.Because("A campaign holds %d characters, and this one has %d. Delete some first.", MostCharacters, have)
	}
	return nil
}

// Add puts in a new sheet, whose id has come from NewID.
func (l *Ledger) Add(s *rules.Sheet) {
	l.Sheet(s.ID)
	l.sheets[s.ID].value = s
}

// Remove deletes a sheet that has been retired.
func (l *Ledger) Remove(s *rules.Sheet) {
	l.sheets[s.ID].card, l.sheets[s.ID].value = filingOf(s).Card, nil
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

// Active returns the character that a user last chose to play, or 0. It may since have gone.
func (l *Ledger) Active(user rules.User) rules.ID {
	id, _ := get[rules.ID](l.tx, l.prefix+activeKeys+string(user))
	return id
}

// Use makes a character a user's active one. That is no move in the game, so it is outside undo.
func (l *Ledger) Use(user rules.User, id rules.ID) { put(l.tx, l.prefix+activeKeys+string(user), id) }
