// Package rules is the game that both rule sets share: sheets, damage, saves,
// effects, contact, the clock and rests. A rule changes sheets and tells events;
// it knows nothing of Discord, storage, wording or real time.
package rules

import (
	"slices"

	"psibot/internal/refuse"
)

// An ID names a character, a prompt or the like within a campaign. It is never reused.
type ID uint32

// A User is a person at the table.
type User string

// A Sheet is one character.
type Sheet struct {
	ID     ID     `json:"id,omitzero"`
	Name   string `json:"name"`
	System System `json:"system"`
	Owner  User   `json:"owner,omitzero"`  // empty for an NPC
	Hidden bool   `json:"hidden,omitzero"` // an NPC that has not yet taken part
	Fresh  bool   `json:"fresh,omitzero"`  // not yet played, so still being made

	Scores  Scores   `json:"scores"`
	HP      Gauge    `json:"hp"`
	Armor   int      `json:"armor,omitzero"`
	Slots   int      `json:"slots"`
	Items   int      `json:"items,omitzero"`
	Fatigue int      `json:"fatigue,omitzero"`
	Powers  []string `json:"powers,omitempty"`

	Deprived    bool `json:"deprived,omitzero"`
	OutOfAction bool `json:"out_of_action,omitzero"`

	PsionicDice int      `json:"psionic_dice,omitzero"`
	Defense     *Defense `json:"defense,omitzero"`

	Level          int  `json:"level,omitzero"`
	Awakened       bool `json:"awakened,omitzero"`
	Spent          int  `json:"spent,omitzero"` // of the reserve, so that changing a level refills nothing
	Temporary      int  `json:"temporary,omitzero"`
	TemporaryUntil Time `json:"temporary_until,omitzero"`
	Drained        int  `json:"drained,omitzero"`     // HP lost to Drain or paid as energy, which Balance cannot heal
	SpellSave      int  `json:"spell_save,omitzero"`  // 0 follows the level
	BreathSave     int  `json:"breath_save,omitzero"` // likewise

	Standing  Choice    `json:"standing,omitzero"` // the standing answer to forced contact
	Unseen    int       `json:"unseen,omitzero"`   // payments of energy that the table has not been shown
	Concert   *Concert  `json:"concert,omitzero"`  // the one that this character conducts
	Conductor ID        `json:"conductor,omitzero"`
	Contacts  []Contact `json:"contacts,omitempty"`
	Effects   []Effect  `json:"effects,omitempty"`
}

// A Defense is a raised Cairn defence. It is secret until it is struck.
type Defense struct {
	Mode   string `json:"mode"`
	Dice   []int  `json:"dice"`
	Struck bool   `json:"struck,omitzero"`
}

// DefaultSlots is the size of a new sheet's pack.
const DefaultSlots = 10

// NPC reports whether the sheet is the GM's.
func (s *Sheet) NPC() bool { return s.Owner == "" }

// Knows reports whether the power is on the sheet.
func (s *Sheet) Knows(power string) bool { return slices.Contains(s.Powers, power) }

// Score returns one of the sheet's scores, or its stand-in.
func (s *Sheet) Score(stat Stat) *Gauge { return s.Scores.Of(s.System.StandIn(stat)) }

// FreeSlots is how many slots hold neither an item nor Fatigue.
func (s *Sheet) FreeSlots() int { return max(s.Slots-s.Items-s.Fatigue, 0) }

// Reserve is what is left of a Master's energy for the day.
func (s *Sheet) Reserve() int { return max(s.Level-s.Spent, 0) }

// Busy reports whether anything is running that the clock or /status must visit.
func (s *Sheet) Busy() bool {
	return len(s.Effects)+len(s.Contacts) > 0 || s.Defense != nil || s.Concert != nil ||
		s.Temporary > 0 || s.Standing != "" || s.Condition() != Able && s.Condition() != Dead
}

// Read returns any of the sheet's numbers.
func (s *Sheet) Read(stat Stat) Gauge {
	switch stat {
	case HP:
		return s.HP
	case Reserve:
		return Gauge{s.Reserve(), s.Level}
	case Spells, Breath:
		return Gauge{Now: s.saveTarget(stat)}
	}
	if n := s.counter(stat); n != nil {
		return Gauge{Now: *n}
	}
	return *s.Scores.Of(stat)
}

// counter returns a number that has no maximum of its own, or nil.
func (s *Sheet) counter(stat Stat) *int {
	switch stat {
	case Fatigue:
		return &s.Fatigue
	case Temporary:
		return &s.Temporary
	case Armor:
		return &s.Armor
	case Items:
		return &s.Items
	case Slots:
		return &s.Slots
	case Level:
		return &s.Level
	case PsionicDice:
		return &s.PsionicDice
	case Spells:
		return &s.SpellSave
	case Breath:
		return &s.BreathSave
	}
	return nil
}

// A Condition is what keeps a character from acting.
type Condition string

// The conditions.
const (
	Able        Condition = ""
	Dead        Condition = "dead"
	Paralysed   Condition = "paralysed"
	Delirious   Condition = "delirious"
	OutOfAction Condition = "out of action"
	Down        Condition = "down"
)

// Condition returns the worst that applies.
func (s *Sheet) Condition() Condition {
	switch {
	case s.Scores.STR.Now == 0:
		return Dead
	case s.Scores.DEX.Now == 0:
		return Paralysed
	case s.Score(WIL).Now == 0:
		return Delirious
	case s.OutOfAction:
		return OutOfAction
	case s.System.HasEnergy() && s.HP.Now == 0:
		return Down
	}
	return Able
}

var remedies = map[Condition]string{
	Dead:        "Only the GM can change that.",
	Paralysed:   "A week's rest restores the score.",
	Delirious:   "A week's rest restores the score.",
	OutOfAction: "Any rest brings them round.",
	Down:        "A day's rest or a Balance restores HP.",
}

// CanAct refuses a character whose condition keeps them from it.
func (s *Sheet) CanAct() error {
	if condition := s.Condition(); condition != Able {
		return refuse.Because("%s is %s and cannot act. %s", s.Name, condition, remedies[condition])
	}
	return nil
}

// CanUsePowers also refuses a character whom a backlash has locked out.
func (s *Sheet) CanUsePowers() error {
	if lockOut := s.Effect(LockedOut); lockOut != nil && s.Condition() == Able {
		return refuse.Because("%s can use no powers until %s ends. /character show says when; a rest or the GM's /time brings it nearer.", s.Name, lockOut.Name)
	}
	return s.CanAct()
}

// CanBeTargeted refuses the dead.
func (s *Sheet) CanBeTargeted() error {
	if s.Condition() == Dead {
		return refuse.Because("%s is dead. Choose another target.", s.Name)
	}
	return nil
}
