// Package spirit is Spirit Masters: five faculties, 27 modes, energy, mental
// contact and concert.
package spirit

import (
	"math/bits"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// A Faculty is a family of modes.
type Faculty string

// The faculties.
const (
	Binding        Faculty = "Binding"
	Discernment    Faculty = "Discernment"
	Manifestation  Faculty = "Manifestation"
	Probing        Faculty = "Probing"
	Transportation Faculty = "Transportation"
)

// Faculties lists them.
var Faculties = []Faculty{Binding, Discernment, Manifestation, Probing, Transportation}

var scores = map[Faculty]rules.Stat{
	Binding: rules.CHA, Discernment: rules.WIS, Manifestation: rules.DEX, Probing: rules.INT, Transportation: rules.CON,
}

// Score is the score that the faculty draws on.
func (f Faculty) Score() rules.Stat { return scores[f] }

// MostAllowance keeps the eightfold masses within an int64. It takes a score far
// above 18 to get near it.
const MostAllowance = 18

// OwnAllowance is the most energy that a character alone may put into one use.
func OwnAllowance(g *rules.Game, s *rules.Sheet, f Faculty) int {
	if !s.Awakened || g.Modifier(s, f.Score()) <= 0 {
		return 0
	}
	return min(max(g.Modifier(s, f.Score()), s.Level/2), MostAllowance)
}

// Allowance is OwnAllowance, raised for the conductor of a concert.
func Allowance(g *rules.Game, s *rules.Sheet, f Faculty) int {
	own, total := OwnAllowance(g, s, f), 0
	for _, member := range voices(g, s) {
		total += OwnAllowance(g, member, f)
	}
	if own == 0 {
		return min(bits.Len(uint(total)), MostAllowance) // 1 + floor(log2 T), or 0
	}
	return min(own+bits.Len(uint(max(total/own, 1)))-1, MostAllowance)
}

// voices returns those whose modes and allowances the character draws on:
// themself and, if they conduct, every member who is able to lend.
func voices(g *rules.Game, s *rules.Sheet) []*rules.Sheet {
	sheets := []*rules.Sheet{s}
	if s.Concert != nil && s.Concert.Begun {
		for _, m := range s.Concert.Members[1:] {
			if member := g.Sheet(m.ID); member != nil && canUseModes(member) == nil {
				sheets = append(sheets, member)
			}
		}
	}
	return sheets
}

// Known returns the modes that the character knows or conducts, in the table's order.
func Known(g *rules.Game, s *rules.Sheet) (known []*Mode) {
	sheets := voices(g, s)
	for _, mode := range Modes {
		if slices.ContainsFunc(sheets, func(voice *rules.Sheet) bool { return voice.Knows(mode.Name) }) {
			known = append(known, mode)
		}
	}
	return known
}

// Usable returns the known modes whose lowest cost the character's allowances cover.
func Usable(g *rules.Game, s *rules.Sheet) []*Mode {
	if canUseModes(s) != nil {
		return nil
	}
	return slices.DeleteFunc(Known(g, s), func(m *Mode) bool { return Allowance(g, s, m.Faculty) < m.LeastAllowance() })
}

func canUseModes(s *rules.Sheet) error {
	switch {
	case !s.System.HasEnergy():
		return refuse.Because("%s has a Cairn sheet, with no Spirit Masters faculties. Make a character with system:spirit or system:both.",
			s.Name)
	case !s.Awakened:
		return refuse.Because("%s is not awakened, and so has no faculties. A level as a Master would awaken them.", s.Name)
	case s.Effect(rules.Locked) != nil && s.Effect(rules.Locked).Known.Secret:
		return refuse.Because("%s reaches for their faculties, and nothing answers.", s.Name)
	case s.Effect(rules.Locked) != nil:
		return refuse.Because("%s is Locked, and can use no faculty until the Lock ends.", s.Name)
	}
	return s.CanUsePowers()
}

// beyond explains why a faculty's allowance does not stretch to energy.
func beyond(g *rules.Game, s *rules.Sheet, f Faculty, allowance, energy int, what string) error {
	score := s.Score(f.Score()).Now
	enough := score
	for g.Settings.Modifier(enough) < max(energy, 1) && enough <= rules.MostScore {
		enough++
	}
	if allowance == 0 {
		return refuse.Because("%s needs %s, which is closed to %s: %s %d gives a modifier of %+d, and a faculty opens only at +1 or more.",
			what, f, s.Name, f.Score(), score, g.Settings.Modifier(score))
	}
	if len(voices(g, s)) > 1 && allowance == Allowance(g, s, f) {
		return refuse.Because("%s needs an allowance of %d in %s, and %s's is %d even with the concert.",
			what, energy, f, s.Name, allowance)
	}
	refusal := "%s needs an allowance of %d in %s, and %s's is %d: the higher of the %s modifier (%+d) and half the Master level (%d)."
	args := []any{what, energy, f, s.Name, allowance, f.Score(), g.Settings.Modifier(score), s.Level / 2}
	if enough <= 18 {
		return refuse.Because(refusal+" %s %d or level %d would do it.", append(args, f.Score(), enough, 2*energy)...)
	}
	return refuse.Because(refusal, args...)
}
