package campaign

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
	"psibot/internal/rules/referee"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

// An audit refuses what could not have arisen in play. It guards the two ways
// in which records arrive without being played: an import, and an undo.
type audit struct {
	rules.World
	counters Counters
	named    func(name string) (Card, bool)
	hasPower func(name string) bool
}

func (l *Ledger) audit() *audit {
	return &audit{l, l.counts().Counters, l.Named, func(name string) bool {
		power, found := l.Power(name)
		return found && power.Name == name
	}}
}

// CheckUser refuses what cannot be a user's id or, at the terminal table,
// name. One goes into a mention unescaped.
func CheckUser(user rules.User) error {
	odd := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number) && r != '_' }
	if text.Length(string(user)) > 32 || strings.ContainsFunc(string(user), odd) {
		return refuse.Because("“%s” is not a user. A user's name is one word, of up to 32 letters and digits.",
			text.Shorten(string(user), 40))
	}
	return nil
}

func (a *audit) id(id rules.ID) error {
	if !a.counters.issued(id) {
		return refuse.Because("id %d is beyond the counters.", id)
	}
	return nil
}

func (a *audit) clock(t *rules.Time) error {
	if *t < rules.Start {
		return refuse.Because("it cannot be before the game begins, at %d.", int(rules.Start))
	}
	return refuse.Outside("the day", int(*t/rules.Time(rules.Day)), 0, 2_000_000_000)
}

func (a *audit) seat(s *Seat) error {
	if s.User == "" {
		return refuse.Because("user is missing.")
	}
	return CheckUser(s.User)
}

func (a *audit) sheet(s *rules.Sheet) error {
	card, _ := a.named(s.Name)
	switch other := a.Sheet(card.ID); {
	case s.Hidden && !s.NPC():
		return refuse.Because("only an NPC can be hidden.")
	case s.Name != text.Clean(s.Name):
		return refuse.Because("name: “%s” has stray spaces or invisible characters.", text.Shorten(text.Clean(s.Name), 40))
	case other != nil && other != s && text.Fold(other.Name) == text.Fold(s.Name):
		return refuse.Because("the name %s is taken.", s.Name)
	}
	return cmp.Or(a.id(s.ID), refuse.At("owner", CheckUser(s.Owner)), character.Validate(s, a.hasPower),
		refuse.At("contacts", a.contacts(s)), refuse.At("effects", a.effects(s)), a.concert(s))
}

func (a *audit) contacts(s *rules.Sheet) error {
	for _, c := range s.Contacts {
		if c.With == s.ID || !a.Sheet(c.With).InContact(s.ID) {
			return refuse.Because("character %d has no contact back.", c.With)
		}
	}
	return refuse.Outside("their number", len(s.Contacts), 0, MostNPCs+MostPCs)
}

// Backlashes land even on a sheet that is full, and a filled-in text can outgrow its template.
const mostEffectsHeld, longestEffect = 4 * rules.MostEffects, 2000

func (a *audit) effects(s *rules.Sheet) error {
	if len(s.Effects) > mostEffectsHeld {
		return refuse.Outside("their number", len(s.Effects), 0, mostEffectsHeld)
	}
	for i, e := range s.Effects {
		switch target := a.Sheet(e.Target); {
		case text.Length(e.Name+e.Text+e.Note.Text) > longestEffect || len(e.Victims) > rules.MostInTurn ||
			len(e.Cast) > 2*cairn.MostDice:
			return refuse.Because("%s has too much text, or too many victims or dice.", text.Shorten(e.Name, 40))
		case a.id(e.ID) != nil || s.Kept(e.ID) != &s.Effects[i]:
			return refuse.Because("%s has an id that is used twice, or is beyond the counters.", e.Name)
		case target == nil || e.Source != 0 && a.Sheet(e.Source) == nil:
			return refuse.Because("%s has a source or target who is not in the campaign.", e.Name)
		case target != s && (e.Source != s.ID || !e.Tethers() || target.Kept(e.ID) == nil):
			return refuse.Because("%s belongs on its target's sheet.", e.Name)
		}
	}
	return nil
}

func (a *audit) concert(s *rules.Sheet) error {
	conductor := a.Sheet(s.Conductor)
	if s.Conductor != 0 && (conductor == nil || conductor.Concert == nil || !conductor.Concert.Has(s.ID)) {
		return refuse.Because("conductor: character %d has no concert with this member.", s.Conductor)
	}
	c := s.Concert
	if c == nil {
		return nil
	}
	stray := func(m rules.Member) bool {
		return a.Sheet(m.ID) == nil || a.Sheet(m.ID).Conductor != s.ID || min(m.Offer, m.Temporary, m.Reserve, m.Fatigue) < 0
	}
	if len(c.Members) == 0 || len(c.Members) > spirit.MostMembers || c.Members[0].ID != s.ID || c.Pool < 0 ||
		slices.ContainsFunc(c.Members, stray) {
		return refuse.Because("concert: its members, %d at most, must begin with this character and name it as their conductor, "+
			"and no amount can be negative.", spirit.MostMembers)
	}
	return nil
}

func (a *audit) order(o *rules.Order) error {
	stranger := func(id rules.ID) bool { return !slices.Contains(o.Members, id) }
	elsewhere := func(other *rules.Order) bool {
		return other != o && slices.ContainsFunc(other.Members, func(id rules.ID) bool { return !stranger(id) })
	}
	if err := cmp.Or(a.id(o.ID), refuse.Outside("the number of members", len(o.Members), 1, rules.MostInTurn),
		refuse.Outside("current", o.Current, 0, len(o.Members)-1), refuse.Outside("round", o.Round, 1, 1<<29)); err != nil {
		return err
	}
	switch f := o.Fight; {
	case slices.ContainsFunc(a.Orders(), elsewhere):
		return refuse.Because("one of its members is in another turn order.")
	case f != nil &&
		(f.Side != rules.Party && f.Side != rules.Foes || slices.ContainsFunc(slices.Concat(f.Foes, f.Waiting), stranger)):
		return refuse.Because("fight: its side must be party or foes, and it can name only members.")
	}
	return nil
}

func (a *audit) prompt(p *rules.Prompt) error {
	rival := func(other *rules.Prompt) bool { return other != p && other.Attempt(p.Actor, p.Target) }
	switch {
	case a.Sheet(p.Actor) == nil || p.Target != 0 && a.Sheet(p.Target) == nil:
		return refuse.Because("its actor or target is not in the campaign.")
	case p.Attempt(p.Actor, p.Target) && slices.ContainsFunc(a.Prompts(), rival):
		return refuse.Because("another attempt at contact is open between the same pair.")
	}
	return cmp.Or(a.id(p.ID), referee.ValidatePrompt(p))
}
