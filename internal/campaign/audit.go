package campaign

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/character"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

// An audit refuses what could not have arisen in play. It guards the two ways
// in which records arrive without being played: an import, and an undo out of order.
type audit struct {
	find    func(rules.ID) *rules.Sheet
	powers  []string
	prompts []*rules.Prompt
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

func (a audit) sheet(s *rules.Sheet) error {
	if s.Hidden && !s.NPC() {
		return refuse.Because("only an NPC can be hidden.")
	}
	return cmp.Or(refuse.At("owner", CheckUser(s.Owner)), character.Validate(s, a.powers),
		refuse.At("contacts", a.contacts(s)), refuse.At("effects", a.effects(s)), a.concert(s))
}

func (a audit) contacts(s *rules.Sheet) error {
	if len(s.Contacts) >= MostCharacters {
		return refuse.Because("there are more than there can be characters.")
	}
	for _, c := range s.Contacts {
		if other := a.find(c.With); other == nil || other == s || !slices.ContainsFunc(other.Contacts, func(back rules.Contact) bool { return back.With == s.ID }) {
			return refuse.Because("character %d has no contact back.", c.With)
		}
	}
	return nil
}

// Backlashes land even on a sheet that is full, and a filled-in text can outgrow its template.
const mostEffectsHeld, longestEffect = 3 * rules.MostEffects, 2000

func (a audit) effects(s *rules.Sheet) error {
	if len(s.Effects) > mostEffectsHeld {
		return refuse.Outside("their number", len(s.Effects), 0, mostEffectsHeld)
	}
	for _, e := range s.Effects {
		switch target := a.find(e.Target); {
		case text.Length(e.Name+e.Text+e.Note.Text) > longestEffect || len(e.Victims) > MostCharacters || e.Ahead < 0 || e.Ahead >= rules.Day:
			return refuse.Because("%s has too much text, too many victims, or an impossible “ahead”.", text.Shorten(e.Name, 40))
		case target == nil || e.Source != 0 && a.find(e.Source) == nil:
			return refuse.Because("%s has a source or target who is not in the campaign.", e.Name)
		case target != s && (e.Source != s.ID || !e.Tethers() || !slices.ContainsFunc(target.Effects, e.Is)):
			return refuse.Because("%s belongs on its target's sheet.", e.Name)
		}
	}
	return nil
}

func (a audit) concert(s *rules.Sheet) error {
	isMember := func(c *rules.Concert) bool {
		return c != nil && slices.ContainsFunc(c.Members, func(m rules.Member) bool { return m.ID == s.ID })
	}
	if conductor := a.find(s.Conductor); s.Conductor != 0 && (conductor == nil || !isMember(conductor.Concert)) {
		return refuse.Because("conductor: character %d has no concert with this member.", s.Conductor)
	}
	stray := func(m rules.Member) bool {
		return a.find(m.ID) == nil || a.find(m.ID).Conductor != s.ID || min(m.Offer, m.Temporary, m.Reserve, m.Fatigue) < 0
	}
	if c := s.Concert; c != nil && (len(c.Members) == 0 || len(c.Members) > spirit.MostMembers || c.Members[0].ID != s.ID || c.Pool < 0 || slices.ContainsFunc(c.Members, stray)) {
		return refuse.Because("concert: its members, %d at most, must begin with this character and name it as their conductor, and no amount can be negative.", spirit.MostMembers)
	}
	return nil
}

func (a audit) prompt(p *rules.Prompt) error {
	rival := func(other *rules.Prompt) bool { return other != p && other.Attempt(p.Actor, p.Target) }
	switch {
	case a.find(p.Actor) == nil || p.Target != 0 && a.find(p.Target) == nil:
		return refuse.Because("its actor or target is not in the campaign.")
	case p.Attempt(p.Actor, p.Target) && slices.ContainsFunc(a.prompts, rival):
		return refuse.Because("another attempt at contact is open between the same pair.")
	}
	return spirit.ValidatePrompt(p)
}
