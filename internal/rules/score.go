package rules

// A Stat names one of a sheet's numbers.
type Stat string

// The scores.
const (
	STR Stat = "STR"
	DEX Stat = "DEX"
	CON Stat = "CON"
	INT Stat = "INT"
	WIS Stat = "WIS"
	CHA Stat = "CHA"
	WIL Stat = "WIL"
)

// The other numbers. Spells and Breath are the save targets.
const (
	HP          Stat = "HP"
	Fatigue     Stat = "Fatigue"
	Reserve     Stat = "Reserve"
	Temporary   Stat = "Temporary"
	Armor       Stat = "Armour"
	Items       Stat = "Items"
	Slots       Stat = "Slots"
	Level       Stat = "Level"
	PsionicDice Stat = "Psionic Dice"
	Gold        Stat = "Gold"
	XP          Stat = "XP"
	Spells      Stat = "spells"
	Breath      Stat = "breath"
)

// A Gauge is a number and, where it has one, its maximum.
type Gauge struct {
	_   struct{} `cbor:",toarray"`
	Now int      `json:"now"`
	Max int      `json:"max,omitzero"`
}

// Full returns a gauge at its maximum.
func Full(n int) Gauge { return Gauge{Now: n, Max: n} }

// IsZero lets a record leave out a score that its sheet does not have.
func (g Gauge) IsZero() bool { return g == Gauge{} }

// spent reports whether a score is gone. One whose maximum is 0 was never there to lose.
func (g Gauge) spent() bool { return g.Now == 0 && g.Max > 0 }

// lose lowers the gauge, stopping at 0, and returns how much it really lost.
func (g *Gauge) lose(n int) int {
	n = min(n, g.Now)
	g.Now -= n
	return n
}

// A System is the rule set that a sheet is made for.
type System string

// The systems.
const (
	Cairn  System = "cairn"
	Spirit System = "spirit"
	Both   System = "both"
)

// Systems lists them.
var Systems = []System{Cairn, Spirit, Both}

// AllScores is every score, in the order of a sheet that has them all.
var AllScores = []Stat{STR, DEX, CON, INT, WIS, CHA, WIL}

var cairnScores = []Stat{STR, DEX, WIL}

// Scores returns the system's scores, in the order in which they are rolled.
func (s System) Scores() []Stat {
	switch s {
	case Cairn:
		return cairnScores
	case Spirit:
		return AllScores[:6:6]
	}
	return AllScores
}

// HasDice reports whether the system has Psionic Dice.
func (s System) HasDice() bool { return s != Spirit }

// HasEnergy reports whether the system has Spirit Masters' energy and saves.
func (s System) HasEnergy() bool { return s != Cairn }

// Scores holds every score; those outside a sheet's system stay zero.
type Scores struct {
	STR Gauge `json:"str,omitzero" cbor:"1,keyasint,omitzero"`
	DEX Gauge `json:"dex,omitzero" cbor:"2,keyasint,omitzero"`
	CON Gauge `json:"con,omitzero" cbor:"3,keyasint,omitzero"`
	INT Gauge `json:"int,omitzero" cbor:"4,keyasint,omitzero"`
	WIS Gauge `json:"wis,omitzero" cbor:"5,keyasint,omitzero"`
	CHA Gauge `json:"cha,omitzero" cbor:"6,keyasint,omitzero"`
	WIL Gauge `json:"wil,omitzero" cbor:"7,keyasint,omitzero"`
}

// Of returns a score, or nil if stat is not one.
func (s *Scores) Of(stat Stat) *Gauge {
	switch stat {
	case STR:
		return &s.STR
	case DEX:
		return &s.DEX
	case CON:
		return &s.CON
	case INT:
		return &s.INT
	case WIS:
		return &s.WIS
	case CHA:
		return &s.CHA
	case WIL:
		return &s.WIL
	}
	return nil
}

// StandIn returns the score that serves as stat: WIS for a missing WIL.
func (s System) StandIn(stat Stat) Stat {
	if stat == WIL && s == Spirit {
		return WIS
	}
	return stat
}
