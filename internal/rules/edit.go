package rules

import (
	"cmp"
	"slices"
	"strings"

	"psibot/internal/refuse"
)

// The limits on a sheet's numbers.
const (
	MostScore       = 99
	MostHP          = 9999
	MostArmor       = 3
	MostSlots       = 99
	MostLevel       = 14
	MostPsionicDice = 20
	MostTemporary   = 9999
	MostSaveTarget  = 30
)

// A Field is a number that can be edited: a Stat, or its maximum.
type Field struct {
	Stat Stat
	Max  bool
}

// Fields lists them.
func Fields() []Field {
	fields := []Field{{HP, false}, {HP, true}}
	for _, stat := range []Stat{Fatigue, Items, Slots, Armor, Level, PsionicDice, Reserve, Temporary, Spells, Breath} {
		fields = append(fields, Field{Stat: stat})
	}
	for _, score := range AllScores {
		fields = append(fields, Field{score, false}, Field{score, true})
	}
	return fields
}

// String is the field's name as it is typed: "max_wil".
func (f Field) String() string {
	name := strings.NewReplacer(" ", "_", "armour", "armor").Replace(strings.ToLower(string(f.Stat)))
	if f.Max {
		return "max_" + name
	}
	return name
}

// Has reports whether the sheet's system has the number.
func (s *Sheet) Has(stat Stat) bool {
	switch stat {
	case Level, Reserve, Temporary, Spells, Breath:
		return s.System.HasEnergy()
	case PsionicDice:
		return s.System.HasDice()
	case Armor:
		return s.System == Cairn
	}
	return !slices.Contains(AllScores, stat) || slices.Contains(s.System.Scores(), stat)
}

// Value returns what the field holds.
func (s *Sheet) Value(f Field) int {
	if f.Max {
		return s.Read(f.Stat).Max
	}
	return s.Read(f.Stat).Now
}

// Range returns the least and the most that the field can hold.
func (s *Sheet) Range(f Field) (low, high int) {
	switch f.Stat {
	case Fatigue:
		return 0, s.Slots
	case Items:
		return 0, MostSlots
	case Slots:
		return 1, MostSlots
	case Armor:
		return 0, MostArmor
	case Level:
		return 0, MostLevel
	case PsionicDice:
		return 0, MostPsionicDice
	case Temporary:
		return 0, MostTemporary
	case Spells, Breath:
		return 1, MostSaveTarget
	}
	switch {
	case !f.Max:
		return 0, s.Read(f.Stat).Max
	case f.Stat == HP:
		return 1, MostHP
	}
	return 1, MostScore
}

// CanHold refuses a value outside the field's range.
func (s *Sheet) CanHold(f Field, value int) error {
	low, high := s.Range(f)
	if raise := (Field{f.Stat, true}); value > high && !f.Max && slices.Contains(Fields(), raise) {
		return refuse.Because("%s cannot be %d, above its maximum of %d. Raise %s first.", f, value, high, raise)
	}
	return refuse.Outside(f.String(), value, low, high)
}

// Set gives a field a value, or the nearest that it can hold.
func (g *Game) Set(s *Sheet, f Field, value int) {
	low, high := s.Range(f)
	value = min(max(value, low), high)
	gauge := s.Scores.Of(f.Stat)
	if f.Stat == HP {
		gauge = &s.HP
	}
	switch {
	case gauge != nil && f.Max:
		*gauge = Gauge{min(gauge.Now, value), value}
	case gauge != nil:
		gauge.Now = value
	case f.Stat == Reserve:
		s.Spent = s.Level - value
	default:
		*s.counter(f.Stat) = value
	}
	s.Fatigue = min(s.Fatigue, s.Slots)
	if f.Stat == Temporary {
		s.TemporaryUntil = g.Now().NextSun()
	}
}

// ValidateNumbers refuses a sheet from a file whose system or numbers could not arise in play.
func (s *Sheet) ValidateNumbers() error {
	if !slices.Contains(Systems, s.System) {
		return refuse.Because("system must be cairn, spirit or both, not “%s”.", s.System)
	}
	fields := Fields()
	// Maximums and slots first: the other ranges depend on them.
	slices.SortStableFunc(fields, func(a, b Field) int { return cmp.Compare(b.rank(), a.rank()) })
	for _, f := range fields {
		if f.Stat == Spells || f.Stat == Breath { // these always read as something
			if s.Value(f) < 1 || s.Value(f) > MostSaveTarget {
				return s.CanHold(f, s.Value(f))
			}
		} else if !s.Has(f.Stat) && s.Value(f) != 0 {
			return refuse.Because("a %s sheet has no %s.", s.System, f)
		} else if err := s.CanHold(f, s.Value(f)); s.Has(f.Stat) && err != nil {
			return err
		}
	}
	return cmp.Or(refuse.Outside("spent", s.Spent, 0, MostLevel), refuse.Outside("drained", s.Drained, 0, MostHP))
}

func (f Field) rank() int {
	if f.Max || f.Stat == Slots || f.Stat == Level {
		return 1
	}
	return 0
}
