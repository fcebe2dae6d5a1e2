package rules

import "psibot/internal/refuse"

// A Condition is what keeps a character from acting.
type Condition string

// The conditions.
const (
	Able        Condition = ""
	Dead        Condition = "dead"
	Dying       Condition = "dying"
	Paralysed   Condition = "paralysed"
	Delirious   Condition = "delirious"
	OutOfAction Condition = "out of action"
	Down        Condition = "down"
	Fled        Condition = "fled"
)

// Condition returns the worst that applies.
func (s *Sheet) Condition() Condition {
	switch {
	case s.Scores.STR.spent():
		return Dead
	case s.Dying:
		return Dying
	case s.Scores.DEX.spent():
		return Paralysed
	case s.Score(WIL).spent():
		return Delirious
	case s.OutOfAction:
		return OutOfAction
	case s.System.HasEnergy() && s.HP.Now == 0:
		return Down
	case s.Fled:
		return Fled
	}
	return Able
}

// Able reports whether the character can act.
func (s *Sheet) Able() bool { return s.Condition() == Able }

// Mindless reports whether the creature never had a will.
func (s *Sheet) Mindless() bool { return s.Score(WIL).Max == 0 }

var remedies = map[Condition]string{
	Dead:        "Only the GM can change that.",
	Dying:       "Someone must /aid them, and then any rest brings them round.",
	Paralysed:   "A week's rest restores the score.",
	Delirious:   "A week's rest restores the score.",
	OutOfAction: "Any rest brings them round.",
	Down:        "A day's rest or a Balance restores HP.",
}

// CanAct refuses a character whose condition keeps them from it.
func (s *Sheet) CanAct() error {
	switch condition := s.Condition(); condition {
	case Able:
		return nil
	case Fled:
		return refuse.Because("%s has fled. To bring them back, name them in /fight.", s.Name)
	default:
		return refuse.Because("%s is %s and cannot act. %s", s.Name, condition, remedies[condition])
	}
}

// CanUsePowers also refuses a character whom a backlash has locked out.
func (s *Sheet) CanUsePowers() error {
	if lockOut := s.Effect(LockedOut); lockOut != nil && s.Able() {
		return refuse.Because("%s can use no powers until %s ends. /character show says when; a rest or the GM's /time brings it nearer.",
			s.Name, lockOut.Name)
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
