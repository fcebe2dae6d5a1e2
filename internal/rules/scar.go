package rules

import (
	"psibot/internal/refuse"
	"psibot/internal/rules/dice"
)

// A Scar stays on a sheet for good.
type Scar struct {
	Row   int `json:"row"`
	Where int `json:"where,omitzero"` // the d6 of a row that has places, once it is rolled
}

// A Growth is what a Scar's dice do to a maximum.
type Growth int

// The growths.
const (
	IfHigher Growth = iota
	Added
	Instead
)

// A ScarRow is the Scar of so much HP lost. Its numbers are Cairn's.
type ScarRow struct {
	Name, Text   string
	Places       []string // by a d6
	NeedsSave    bool     // of WIL, for the dice to be rolled
	Count, Sides int
	Stat         Stat // if empty, the place names it
	Growth       Growth
	deprives     bool
	fells, dooms bool
}

// ScarRows lists them, from 1 HP lost.
var ScarRows = []ScarRow{
	{Name: "Lasting Scar", Text: "It will always show. 1d6 becomes your maximum HP, if that is higher.",
		Places: []string{"neck", "hands", "eye", "chest", "legs", "ear"}, Count: 1, Sides: 6, Stat: HP},
	{Name: "Rattling Blow", Text: "The world swims: say what steadies you. 1d6 becomes your maximum HP, if that is higher.",
		Count: 1, Sides: 6, Stat: HP},
	{Name: "Walloped",
		Text:  "You land hard, with no breath in you, and are deprived until a night's rest. Then add 1d6 to your maximum HP.",
		Count: 1, Sides: 6, Stat: HP, Growth: Added, deprives: true},
	{Name: "Broken Limb", Text: "A bone goes. When it has knit, 2d6 becomes your maximum HP, if that is higher.",
		Places: []string{"leg", "leg", "arm", "arm", "rib", "skull"}, Count: 2, Sides: 6, Stat: HP},
	{Name: "Diseased", Text: "The wound turns foul. When you are well, 2d6 becomes your maximum HP, if that is higher.",
		Count: 2, Sides: 6, Stat: HP},
	{Name: "Reorienting Head Wound", Text: "You come up changed. 3d6 becomes one score, picked by a d6, if that is higher.",
		Places: []string{"STR", "STR", "DEX", "DEX", "WIL", "WIL"}, Count: 3, Sides: 6},
	{Name: "Hamstrung",
		Text:  "You hobble until you have had real care and rest. Then 3d6 becomes your maximum DEX, if that is higher.",
		Count: 3, Sides: 6, Stat: DEX},
	{Name: "Deafened", Text: "All is silent, and only some marvel will mend it. Pass a WIL save to add 1d4 to your maximum WIL.",
		NeedsSave: true, Count: 1, Sides: 4, Stat: WIL, Growth: Added},
	{Name: "Re-brained", Text: "A door in your head swings open. 3d6 becomes your maximum WIL, if that is higher.",
		Count: 3, Sides: 6, Stat: WIL},
	{Name: "Sundered", Text: "You lose a limb, or its use: the GM says which. Pass a WIL save to add 1d6 to your maximum WIL.",
		NeedsSave: true, Count: 1, Sides: 6, Stat: WIL, Growth: Added},
	{Name: "Mortal Wound",
		Text:  "You are dying, and deprived until a night's rest. If you recover, 2d6 becomes your maximum HP, high or low.",
		Count: 2, Sides: 6, Stat: HP, Growth: Instead, deprives: true, fells: true},
	{Name: "Doomed",
		Text:  "Death has your name. Fail your next critical save and you die. Pass it, and 3d6 becomes your maximum HP, if that is higher.",
		Count: 3, Sides: 6, Stat: HP, dooms: true},
}

// ScarOf returns a row by its number, or the nearest that there is.
func ScarOf(row int) ScarRow { return ScarRows[min(max(row, 1), len(ScarRows))-1] }

// Place returns where a d6 puts the Scar, or "".
func (r ScarRow) Place(face int) string {
	if face < 1 || face > len(r.Places) {
		return ""
	}
	return r.Places[face-1]
}

// mostScars is how many a sheet remembers.
const mostScars = 40

// scar applies what is certain of a Scar, and returns the effect in which its dice wait.
func (g *Game) scar(s *Sheet, blow *Blow) ID {
	number := min(blow.HP, len(ScarRows))
	row := ScarOf(number)
	e := Effect{ID: g.NewID(false), Name: row.Name, Target: s.ID, Trait: Scarring, Scar: number, Deprives: row.deprives}
	if row.dooms {
		e.Trait = Doomed
	}
	if row.fells {
		g.fell(s, blow)
	}
	if len(s.Effects) < 2*MostEffects {
		s.Effects = append(s.Effects, e)
	}
	s.Scars = append(s.Scars[max(len(s.Scars)+1-mostScars, 0):], Scar{Row: number})
	g.Tell(Event{Actor: s.ID, Fact: Scarred{Row: number, Effect: e.ID}})
	return e.ID
}

// CanRollScar refuses a Scar whose dice must wait.
func (g *Game) CanRollScar(s *Sheet, e Effect) error {
	switch blow := g.blowOn(s); {
	case e.Trait == Doomed:
		return refuse.Because("Those dice come only once %s has passed a critical save.", s.Name)
	case blow != nil && blow.Order != 0 && (blow.Scar == e.ID || blow.Doom == e.ID):
		return refuse.Because("A higher strike may yet take that one's place. Roll once this side's turn is over.")
	case e.Deprives:
		return refuse.Because("Those dice come only once %s has had a night's rest.", s.Name)
	}
	return s.CanSave(WIL)
}

// RollScar rolls the dice that a Scar was waiting for.
func (g *Game) RollScar(s *Sheet, e Effect) error {
	if err := g.CanRollScar(s, e); err != nil {
		return err
	}
	g.Remove(e)
	row, rolled := ScarOf(e.Scar), ScarRolled{Row: e.Scar}
	if row.Places != nil {
		rolled.Where = g.Dice.Roll(6)
		for i, scar := range s.Scars {
			if scar == (Scar{Row: e.Scar}) {
				s.Scars[i].Where = rolled.Where
				break
			}
		}
	}
	if !row.NeedsSave || g.Save(s, WIL) {
		rolled.Dice = dice.Throw(g.Dice, row.Count, row.Sides)
		g.grow(s, row, rolled)
	}
	g.Tell(Event{Actor: s.ID, Fact: rolled})
	return nil
}

func (g *Game) grow(s *Sheet, row ScarRow, rolled ScarRolled) {
	most, total := Field{row.Stat, true}, rolled.Dice.Sum()
	if row.Stat == "" { // this row alone speaks of the score as it now stands
		most.Stat = Stat(row.Place(rolled.Where))
		score := s.Score(most.Stat)
		score.Now = max(score.Now, total)
	}
	switch row.Growth {
	case IfHigher:
		total = max(total, s.Value(most))
	case Added:
		total += s.Value(most)
	case Instead:
	}
	g.Set(s, most, total)
}

func (s *Sheet) validateScars() error {
	for _, scar := range s.Scars {
		if err := refuse.Outside("row", scar.Row, 1, len(ScarRows)); err != nil {
			return err
		}
	}
	return refuse.Outside("their number", len(s.Scars), 0, mostScars)
}
