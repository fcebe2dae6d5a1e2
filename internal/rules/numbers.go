package rules

import "slices"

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
	MostWealth      = 999_999_999 // gold or XP
)

// A number is one row of the table from which a sheet's numbers are read,
// edited, checked, hidden and reported. It is a gauge or a counter.
type number struct {
	stat        Stat
	least, most int               // of a counter, or of a gauge's maximum
	has         func(System) bool // nil if every system has it
	gauge       func(*Sheet) *Gauge
	counter     func(*Sheet) *int
	shown       func(*Sheet) Gauge // if that is not simply what is stored
	paysEnergy  bool
}

func score(stat Stat) number {
	return number{stat: stat, least: 1, most: MostScore, gauge: func(s *Sheet) *Gauge { return s.Scores.Of(stat) },
		has: func(system System) bool { return slices.Contains(system.Scores(), stat) }}
}

func saveTarget(stat Stat, edited func(*Sheet) *int) number {
	return number{stat: stat, least: 1, most: MostSaveTarget, has: System.HasEnergy, counter: edited,
		shown: func(s *Sheet) Gauge { return Gauge{Now: toSave(stat, *edited(s), s.Level)} }}
}

// In the order in which changes are told.
var numbers = [...]number{
	score(STR), score(DEX), score(CON), score(INT), score(WIS), score(CHA), score(WIL),
	{stat: HP, least: 1, most: MostHP, paysEnergy: true, gauge: func(s *Sheet) *Gauge { return &s.HP }},
	{stat: Level, most: MostLevel, has: System.HasEnergy, counter: func(s *Sheet) *int { return &s.Level }},
	{stat: Temporary, most: MostTemporary, has: System.HasEnergy, paysEnergy: true,
		counter: func(s *Sheet) *int { return &s.Temporary }},
	{stat: Reserve, most: MostLevel, has: System.HasEnergy, paysEnergy: true, counter: func(s *Sheet) *int { return &s.Spent },
		shown: func(s *Sheet) Gauge { return Gauge{Now: s.Reserve(), Max: s.Level} }},
	{stat: Fatigue, most: MostSlots, paysEnergy: true, counter: func(s *Sheet) *int { return &s.Fatigue }},
	{stat: Items, most: MostSlots, counter: func(s *Sheet) *int { return &s.Items },
		shown: func(s *Sheet) Gauge { return Gauge{Now: s.Load()} }},
	{stat: Slots, least: 1, most: MostSlots, counter: func(s *Sheet) *int { return &s.Slots }},
	{stat: Armor, most: MostArmor, counter: func(s *Sheet) *int { return &s.Armor },
		shown: func(s *Sheet) Gauge { return Gauge{Now: s.TotalArmor()} }},
	{stat: PsionicDice, most: MostPsionicDice, has: System.HasDice, counter: func(s *Sheet) *int { return &s.PsionicDice }},
	saveTarget(Spells, func(s *Sheet) *int { return &s.SpellSave }),
	saveTarget(Breath, func(s *Sheet) *int { return &s.BreathSave }),
	{stat: Gold, most: MostWealth, counter: func(s *Sheet) *int { return &s.Gold }},
	{stat: XP, most: MostWealth, counter: func(s *Sheet) *int { return &s.XP }},
}

func (s Stat) number() *number {
	for i := range numbers {
		if numbers[i].stat == s {
			return &numbers[i]
		}
	}
	panic("no such number: " + s)
}

func (n *number) read(s *Sheet) Gauge {
	switch {
	case n.shown != nil:
		return n.shown(s)
	case n.gauge != nil:
		return *n.gauge(s)
	}
	return Gauge{Now: *n.counter(s)}
}

// Read returns any of the sheet's numbers.
func (s *Sheet) Read(stat Stat) Gauge { return stat.number().read(s) }

// Has reports whether the sheet's system has the number.
func (s *Sheet) Has(stat Stat) bool {
	has := stat.number().has
	return has == nil || has(s.System)
}

// PaysEnergy reports whether energy is paid from the number, which can so betray a secret mode.
func (s Stat) PaysEnergy() bool { return s.number().paysEnergy }
