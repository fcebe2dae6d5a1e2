package campaign

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

// ReadArchive reads an exported campaign, and refuses one that could not have
// arisen in play, naming the field.
func ReadArchive(file []byte) (*Archive, error) {
	var head struct {
		Format  string
		Version int
	}
	switch err := text.ReadJSON(file, &head, false); {
	case err != nil:
		return nil, err
	case head.Format != ArchiveFormat:
		return nil, refuse.Because("That is not a file from /campaign export: its “format” is not “%s”. For one character, use /character import.", ArchiveFormat)
	case head.Version != 1:
		return nil, refuse.Because("The file's “version” is %d, and this psibot reads version 1. Ask whoever hosts the bot to upgrade it.", head.Version)
	}
	a := new(Archive)
	if err := text.ReadJSON(file, a, true); err != nil {
		return nil, err
	}
	a.Name = text.Clean(a.Name)
	err := cmp.Or(
		refuse.At("settings", a.Settings.Validate()),
		refuse.Outside("clock", int(a.Clock/rules.Time(rules.Day)), 0, 2_000_000_000),
		refuse.Outside("the number of characters", len(a.Characters), 0, MostCharacters),
		refuse.Outside("the number of prompts", len(a.Prompts), 0, 2*rules.MostPrompts),
		refuse.Outside("the number of log entries", len(a.Log), 0, 2*KeptEntries),
		refuse.Outside("counters", int(max(a.Counters.Public, a.Counters.Secret, a.Counters.Entry.Public, a.Counters.Entry.Aside)/2), 0, 1<<29),
		refuse.At("homebrew", a.Homebrew.Tidy(true)))
	if err != nil {
		return nil, err
	}
	if a.Clock < rules.Start {
		return nil, refuse.Because("clock cannot be before the game begins, at %d.", int(rules.Start))
	}
	check := audit{Archive: a, sheets: map[rules.ID]*rules.Sheet{}, names: map[string]bool{}, prompts: map[rules.ID]bool{},
		powers: append(character.Powers(), text.Names(a.Homebrew.Powers, func(p cairn.Power) string { return p.Name })...)}
	if err := each("characters", a.Characters, check.sheet); err != nil {
		return nil, err
	}
	return a, cmp.Or(each("characters", a.Characters, check.ties), each("prompts", a.Prompts, check.prompt), each("log", a.Log, check.entry), check.table())
}

func each[T any](field string, items []*T, check func(*T) error) error {
	for i, item := range items {
		err := refuse.Because("it is null.")
		if item != nil {
			err = check(item)
		}
		if err != nil {
			return refuse.At(fmt.Sprintf("%s[%d]", field, i), err)
		}
	}
	return nil
}

type audit struct {
	*Archive
	powers    []string
	sheets    map[rules.ID]*rules.Sheet
	names     map[string]bool
	prompts   map[rules.ID]bool
	lastEntry Number
}

// CheckUser refuses what cannot be a user's id or, at the terminal table,
// name. One goes into a mention unescaped.
func CheckUser(user rules.User) error {
	odd := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number) && r != '_' }
	if text.Length(string(user)) > 32 || strings.ContainsFunc(string(user), odd) {
		return refuse.Because("“%s” is not a user. A user's name is one word, of up to 32 letters and digits.", text.Shorten(string(user), 40))
	}
	return nil
}

func (a *audit) sheet(s *rules.Sheet) error {
	s.Name = text.Clean(s.Name)
	switch {
	case !a.Counters.issued(s.ID) || a.sheets[s.ID] != nil:
		return refuse.Because("id %d is used twice, or is beyond the counters.", s.ID)
	case a.names[text.Fold(s.Name)]:
		return refuse.Because("the name %s is used twice.", s.Name)
	case s.Hidden && !s.NPC():
		return refuse.Because("only an NPC can be hidden.")
	}
	a.sheets[s.ID], a.names[text.Fold(s.Name)] = s, true
	return cmp.Or(refuse.At("owner", CheckUser(s.Owner)), character.Validate(s, a.powers))
}

func (a *audit) ties(s *rules.Sheet) error {
	for _, c := range s.Contacts {
		if other := a.sheets[c.With]; other == nil || other == s || !slices.ContainsFunc(other.Contacts, func(back rules.Contact) bool { return back.With == s.ID }) {
			return refuse.Because("contacts: character %d has no contact back.", c.With)
		}
	}
	for _, e := range s.Effects {
		if a.sheets[e.Target] == nil || e.Source != 0 && a.sheets[e.Source] == nil || s.ID != e.Target && s.ID != e.Source {
			return refuse.Because("effects: %s has a source or target that is not in the file.", e.Name)
		}
	}
	return a.concert(s)
}

func (a *audit) concert(s *rules.Sheet) error {
	isMember := func(c *rules.Concert) bool {
		return c != nil && slices.ContainsFunc(c.Members, func(m rules.Member) bool { return m.ID == s.ID })
	}
	if conductor := a.sheets[s.Conductor]; s.Conductor != 0 && (conductor == nil || !isMember(conductor.Concert)) {
		return refuse.Because("conductor: character %d has no concert with this member.", s.Conductor)
	}
	if c := s.Concert; c != nil && (len(c.Members) == 0 || c.Members[0].ID != s.ID || c.Pool < 0 || slices.ContainsFunc(c.Members, func(m rules.Member) bool {
		return a.sheets[m.ID] == nil || a.sheets[m.ID].Conductor != s.ID || min(m.Offer, m.Temporary, m.Reserve, m.Fatigue) < 0
	})) {
		return refuse.Because("concert: its members must begin with this character and name it as their conductor, and no amount can be negative.")
	}
	return nil
}

func (a *audit) prompt(p *rules.Prompt) error {
	switch {
	case !a.Counters.issued(p.ID) || a.prompts[p.ID]:
		return refuse.Because("id %d is used twice, or is beyond the counters.", p.ID)
	case a.sheets[p.Actor] == nil || p.Target != 0 && a.sheets[p.Target] == nil:
		return refuse.Because("its actor or target is not in the file.")
	}
	a.prompts[p.ID] = true
	return spirit.ValidatePrompt(p)
}

func (a *audit) entry(e *Entry) error {
	if key := e.Number.key(); key <= a.lastEntry.key() || key > a.Counters.Entry.key() {
		return refuse.Because("number %s is out of order, or beyond the counters.", e.Number)
	}
	a.lastEntry = e.Number
	return refuse.At("user", CheckUser(e.User))
}

func (a *audit) table() error {
	for user := range a.Active {
		if err := CheckUser(user); err != nil {
			return refuse.At("active", err)
		}
	}
	return cmp.Or(refuse.Outside("the length of turns.order", len(a.Turns.Order), 0, rules.MostInTurn),
		refuse.Outside("turns.current", a.Turns.Current, 0, max(len(a.Turns.Order)-1, 0)))
}
