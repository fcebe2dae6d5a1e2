package campaign

import (
	"github.com/fxamacker/cbor/v2"

	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// ArchiveFormat marks an exported campaign.
const ArchiveFormat = "psibot-campaign"

// An Archive is a whole campaign, and the shape of its exported file. It leaves
// out the channels and GMs, which belong to a server, and the undo history.
type Archive struct {
	Format     string                  `json:"format"`
	Version    int                     `json:"version"`
	Name       string                  `json:"name"`
	Settings   rules.Settings          `json:"settings"`
	Clock      rules.Time              `json:"clock"`
	Turns      rules.Turns             `json:"turns"`
	Counters   Counters                `json:"counters"`
	Homebrew   Homebrew                `json:"homebrew"`
	Characters []*rules.Sheet          `json:"characters"`
	Active     map[rules.User]rules.ID `json:"active"`
	Prompts    []*rules.Prompt         `json:"prompts"`
	Log        []*Entry                `json:"log"`
}

// Archive returns the campaign as it stands.
func (l *Ledger) Archive() *Archive {
	a := &Archive{
		Format: ArchiveFormat, Version: 1, Name: l.Name, Settings: *l.Settings(), Clock: *l.now(), Turns: *l.Turns(),
		Counters: l.counts().Counters, Homebrew: l.Homebrew(), Characters: all[*rules.Sheet](l.tx, l.prefix+sheetKeys),
		Active: map[rules.User]rules.ID{}, Prompts: l.Prompts(), Log: l.logWith(""),
	}
	for user := range l.tx.Scan(l.prefix+activeKeys, "") {
		a.Active[rules.User(user)] = l.Active(rules.User(user))
	}
	return a
}

// Pack encodes an archive for Stage. It is slow, so it needs no transaction.
func (a *Archive) Pack() ([]byte, error) { return cbor.Marshal(a) }

// Stage keeps a packed archive until the GM confirms it, in place of any other,
// and returns the ticket by which to claim it.
func (l *Ledger) Stage(packed []byte) rules.ID {
	ticket := l.NewID(true)
	l.tx.Put(l.prefix+stagedKey, append(encode(l.tx, &ticket), packed...))
	return ticket
}

// Unstage throws away the archive that is waiting, if any.
func (l *Ledger) Unstage() {
	if l.get(stagedKey) != nil {
		l.tx.Put(l.prefix+stagedKey, nil)
	}
}

// Staged returns the archive that is waiting under the ticket.
func (l *Ledger) Staged(ticket rules.ID) (*Archive, error) {
	var waiting rules.ID
	packed := decode(l.tx, l.get(stagedKey), &waiting)
	if packed == nil || waiting != ticket {
		return nil, refuse.Because("That import was cancelled, or a later one took its place. Use /campaign import again.")
	}
	a := new(Archive)
	decode(l.tx, packed, a)
	return a, nil
}

// Replace puts an archive in the place of a campaign, which keeps its channels and GMs.
func (s *Server) Replace(c Campaign, a *Archive) Campaign {
	if s.CheckName(a.Name, c.ID) == nil {
		c.Name = a.Name
	}
	c.ID = s.succeed(c.ID)
	s.Save(c)
	l := s.Open(c)
	*l.Settings(), *l.now(), *l.Turns(), l.counts().Counters = a.Settings, a.Clock, a.Turns, a.Counters
	l.tx.Fail(l.Brew(a.Homebrew))
	for _, sheet := range a.Characters {
		l.Add(sheet)
	}
	for user, id := range a.Active {
		l.Use(user, id)
	}
	for _, prompt := range a.Prompts {
		l.AddPrompt(prompt)
	}
	for _, entry := range a.Log {
		l.putEntry(entry, nil)
	}
	l.counts().UndoFrom = a.Counters.Entry
	l.Commit(nil)
	return c
}
