package campaign

import (
	"bytes"
	"slices"

	"psibot/internal/rules"
)

// A Dossier is all that one campaign stores about a user.
type Dossier struct {
	Campaign   string         `json:"campaign"`
	NamedGM    bool           `json:"named_gm"`
	Active     rules.ID       `json:"active,omitzero"`
	Characters []*rules.Sheet `json:"characters"`
	Log        []*Entry       `json:"log"`
}

func (e *Entry) concerns(user rules.User) bool {
	return e.User == user || slices.ContainsFunc(e.Cast, func(c Card) bool { return c.Owner == user })
}

// Dossier returns what the campaign has on a user, less other people's secrets,
// or nil if it has nothing.
func (l *Ledger) Dossier(user rules.User, gm bool) *Dossier {
	d := &Dossier{Campaign: l.Name, NamedGM: slices.Contains(l.Users, user), Active: l.Active(user)}
	viewer := rules.Viewer{GM: gm, Plays: l.Owned(user)}
	for _, id := range viewer.Plays {
		d.Characters = append(d.Characters, viewer.Sheet(l.Sheet(id)))
	}
	for _, e := range l.logWith(string(user)) {
		// A secret that merely touched their character must not show as an entry about them.
		if seen := e.SeenBy(e.Viewer(user, gm)); seen != nil && seen.concerns(user) {
			d.Log = append(d.Log, seen)
		}
	}
	if !d.NamedGM && d.Active == 0 && d.Characters == nil && d.Log == nil {
		return nil
	}
	return d
}

// Erase removes a user from a campaign: their characters, their name and their
// words in the log, and the undo history, which holds copies of all that.
func (s *Server) Erase(l *Ledger, g *rules.Game, user rules.User) {
	theirs := l.Owned(user)
	for _, sheet := range g.Sheets(theirs) {
		g.Retire(sheet)
		l.Remove(sheet)
	}
	found, mark := false, string(user)
	if theirs != nil {
		found, mark = true, "" // their characters may be in the log under an earlier owner
	}
	for _, e := range l.logWith(mark) {
		if e.erase(user, theirs) {
			found = true
			l.dropEntry(l.entryKey(e.Number))
			if len(e.Events) > 0 {
				l.putEntry(e, nil)
			}
		}
	}
	if found {
		l.trimUndo(size{})
		eraseOrphanedNotes(g)
	}
	if slices.Contains(l.Users, user) {
		l.Users = slices.DeleteFunc(l.Users, func(gm rules.User) bool { return gm == user })
		s.Save(l.Campaign)
	}
	if l.counts().LastGM == user {
		l.NoteGM("")
	}
	l.tx.Put(l.prefix+activeKeys+string(user), nil)
	if bytes.Contains(l.get(stagedKey), fieldBytes("owner", user)) || bytes.Contains(l.get(stagedKey), fieldBytes("user", user)) {
		l.Unstage()
	}
	l.Commit(nil)
}

// EraseRolls removes a user's saved rolls.
func (s *Server) EraseRolls(user rules.User) { s.tx.Put(rollKeys+string(user), nil) }

// eraseOrphanedNotes clears the notes on effects whose source is gone, since nothing says whose words they were.
func eraseOrphanedNotes(g *rules.Game) {
	for _, sheet := range g.Sheets(g.Running()) {
		for i, e := range sheet.Effects {
			if e.Source == 0 {
				sheet.Effects[i].Note = rules.Note{}
			}
		}
	}
}

// erase leaves what happened to other people's characters, and reports whether it changed anything.
func (e *Entry) erase(user rules.User, owned []rules.ID) bool {
	gone := map[rules.ID]bool{}
	e.Cast = slices.DeleteFunc(e.Cast, func(c Card) bool {
		if c.Owner == user || slices.Contains(owned, c.ID) {
			gone[c.ID] = true
		}
		return gone[c.ID]
	})
	if len(gone) == 0 && e.User != user {
		return false
	}
	if e.User == user && len(gone) > 0 && len(e.Cast) == 0 {
		e.Events = nil
	}
	for i := range e.Events {
		event := &e.Events[i]
		if e.User == user || gone[event.Actor] || gone[event.Target] {
			event.Note = rules.Note{}
		}
		if gone[event.Actor] {
			event.Text = "" // it may be a name of theirs
		}
	}
	if e.User == user {
		e.User = ""
	}
	return true
}
