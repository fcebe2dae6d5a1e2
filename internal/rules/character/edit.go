package character

import (
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

// CheckHas refuses a number that the sheet's system lacks.
func CheckHas(s *rules.Sheet, field rules.Field) error {
	if !s.Has(field.Stat) {
		return refuse.Because("%s has a %s sheet, which has no %s.", s.Name, s.System, field.Stat)
	}
	return nil
}

// EditNumber sets a number, or with a sign changes it. One that the field cannot hold is refused.
// A change, or a roll, that would overshoot stops at the limit instead, as damage and healing do.
func EditNumber(g *rules.Game, s *rules.Sheet, field rules.Field, typed string, note rules.Note) error {
	amount, err := dice.ParseAmount(typed)
	if err != nil {
		return err
	}
	if err := CheckHas(s, field); err != nil {
		return err
	}
	from := 0
	low, high := amount.Bounds()
	if strings.HasPrefix(text.Fold(typed), "+") || strings.HasPrefix(amount.String(), "-") {
		from = s.Value(field)
	} else if err := s.CanHold(field, int(min(max(low, -1e9), 1e9))); low == high && err != nil {
		return err
	}
	if field.Stat == rules.Level && int64(from)+low > rules.MostLevel {
		return refuse.Because("A Master's level goes no higher than %d.", rules.MostLevel)
	}
	g.Tell(rules.Event{Actor: s.ID, Audience: s.Audience(), Note: note, Fact: rules.Edited{Field: field.String()}})
	if value := from + g.Roll(amount, s.Audience()); field.Stat == rules.Level {
		spirit.SetLevel(g, s, min(max(value, 0), rules.MostLevel))
	} else {
		g.Set(s, field, value)
	}
	return nil
}

// A Switch is a field that is true or false.
type Switch struct {
	Name string
	in   func(*rules.Sheet) *bool
}

// Switches lists them.
var Switches = []Switch{
	{"deprived", func(s *rules.Sheet) *bool { return &s.Deprived }},
	{"out_of_action", func(s *rules.Sheet) *bool { return &s.OutOfAction }},
	{"awakened", func(s *rules.Sheet) *bool { return &s.Awakened }},
	{"detachment", func(s *rules.Sheet) *bool { return &s.Detachment }},
	{"fled", func(s *rules.Sheet) *bool { return &s.Fled }},
	{"hidden", func(s *rules.Sheet) *bool { return &s.Hidden }},
}

// Set turns the switch on or off.
func (w Switch) Set(g *rules.Game, s *rules.Sheet, on bool, note rules.Note) error {
	*w.in(s) = on
	switch {
	case s.Hidden && !s.NPC():
		return refuse.Because("Only an NPC can be hidden.")
	case s.Hidden && g.OrderOf(s) != nil:
		return refuse.Because("%s is in a turn order, for all to see. Take them out with /turn remove first.", s.Name)
	case s.Awakened && !s.System.HasEnergy():
		return refuse.Because("A cairn sheet has no faculties to awaken. Give it Psionic Dice instead.")
	case !s.Awakened && s.Level > 0:
		return refuse.Because("A Master is always awakened. Set level to 0 first.")
	}
	g.Tell(rules.Event{Actor: s.ID, Audience: s.Audience(), Note: note, Fact: rules.Edited{Field: w.Name, To: &on}})
	return nil
}

// Rename changes a name that is known to be free.
func Rename(g *rules.Game, s *rules.Sheet, name string) error {
	g.Tell(rules.Event{Actor: s.ID, Fact: rules.Renamed{From: s.Name}})
	s.Name = name
	return CheckName(name)
}

// Annotate writes a sheet's notes, which are for its player and the GM. A leading + adds to them, and "none" clears them.
func Annotate(g *rules.Game, s *rules.Sheet, notes string) error {
	if more, adds := strings.CutPrefix(notes, "+"); adds {
		notes = text.Clean(s.Notes + " " + more)
	} else if text.Fold(notes) == "none" {
		notes = ""
	}
	s.Notes = notes
	g.Tell(rules.Event{Actor: s.ID, Audience: rules.Only(s.ID), Fact: rules.Edited{Field: "notes"}})
	return refuse.Outside("The length of the notes", text.Length(notes), 0, rules.LongestNotes)
}

// Reassign gives a sheet to a player, or with none to the GM.
func Reassign(g *rules.Game, s *rules.Sheet, owner rules.User) {
	s.Owner, s.Hidden = owner, s.Hidden && owner == ""
	if s.NPC() && s.Standing == rules.Accept {
		s.Standing = ""
	}
	g.Tell(rules.Event{Actor: s.ID, Fact: rules.Reassigned{ToGM: s.NPC()}})
}
