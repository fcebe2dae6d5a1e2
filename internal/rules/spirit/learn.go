package spirit

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// MostModes is how many modes the character may know.
func MostModes(s *rules.Sheet) int {
	if !s.Awakened {
		return 0
	}
	return 2 + (s.Level+1)/2
}

// Picks is how many more modes the character may learn.
func Picks(s *rules.Sheet) int { return max(MostModes(s)-len(modesIn(s.Powers)), 0) }

func modesIn(powers []string) (modes []*Mode) {
	for _, name := range powers {
		if mode := Find(name); mode != nil {
			modes = append(modes, mode)
		}
	}
	return modes
}

func (n Need) metBy(m *Mode) bool { return m.Faculty == n.Faculty || slices.Contains(n.Modes, m.Name) }

// unmet returns the prerequisites that the powers do not supply.
func (m *Mode) unmet(powers []string) (missing []string) {
	known := modesIn(powers)
	for _, need := range m.Needs {
		if !slices.ContainsFunc(known, need.metBy) {
			missing = append(missing, need.String())
		}
	}
	return missing
}

// CanLearn refuses a mode that the character cannot add to what they know and
// are picking with it. A GM may exceed the count, and nothing else.
func CanLearn(g *rules.Game, s *rules.Sheet, mode *Mode, alongside []string, gm bool) error {
	if !s.Awakened {
		return canUseModes(s)
	}
	if allowance := OwnAllowance(g, s, mode.Faculty); allowance < mode.LeastAllowance() {
		return beyond(g, s, mode.Faculty, allowance, mode.LeastAllowance(), mode.Name)
	}
	if missing := mode.unmet(slices.Concat(s.Powers, alongside)); missing != nil {
		return refuse.Because("%s needs %s, which %s does not know. Learn that first, or pick them together.",
			mode.Name, text.Join(missing, "and"), s.Name)
	}
	if !gm && Picks(s) == 0 {
		return refuse.Because("%s already knows %d modes, the most at level %d, so %s is one too many. A Master gains another at each odd level, and the GM can allow more.",
			s.Name, len(modesIn(s.Powers)), s.Level, mode.Name)
	}
	return nil
}

// CheckPrerequisites refuses a list of powers in which a mode lacks what it needs.
func CheckPrerequisites(powers []string) error {
	for _, mode := range modesIn(powers) {
		if missing := mode.unmet(powers); missing != nil {
			return refuse.Because("%s needs %s.", mode.Name, text.Join(missing, "and"))
		}
	}
	return nil
}

// HasOpenFaculty reports whether any faculty's modifier is positive.
func HasOpenFaculty(g *rules.Game, s *rules.Sheet) bool {
	return slices.ContainsFunc(Faculties, func(f Faculty) bool { return g.Modifier(s, f.Score()) > 0 })
}
