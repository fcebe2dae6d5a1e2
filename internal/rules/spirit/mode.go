package spirit

import (
	"slices"
	"strconv"
	"strings"

	"psibot/internal/rules"
)

// A Mode is one row of the table of modes.
type Mode struct {
	Name     string
	Faculty  Faculty
	About    string // the rule, for looking up
	Needs    []Need
	Tiers    []Tier
	Scales   bool // takes any energy from its cost up to the allowance
	Aim      Aim
	Lasts    Lasting
	Trait    rules.Trait
	Note     string // what the user's note should say
	Memory   bool   // the note is a memory, and so a secret
	Unspoken bool   // the note is a question or an order, and so a secret if an NPC's
	Felt     bool   // its target has a symptom to play, even if it is subtle

	// Values are the numbers that a tier's {1}, {2} and so on stand for.
	Values      func(energy, allowance int) []int
	ByAllowance bool // Values would give an NPC's allowance away
	// Ruling is the part that only a GM can judge. It is shown with each use.
	Ruling string
	// AddsTo marks an add-on, and says which modes take it.
	AddsTo func(base *Mode, tier Tier) bool

	notOnSelf  bool
	onUser     bool // its effect stays on the user, whatever it is aimed at
	rolledCost bool
	work       func(act) // for a mode that does more than tell its tier and begin an effect
}

// A Tier is what a mode does for some energy.
type Tier struct {
	Cost    int
	Name    string
	Says    string
	Hostile Hostility
}

// A Need is a prerequisite: any one of Modes, or any mode of Faculty.
type Need struct {
	Modes   []string
	Faculty Faculty
}

func needs(modes ...string) []Need { return []Need{{Modes: modes}} }

func (n Need) String() string {
	if n.Faculty != "" {
		return "a " + string(n.Faculty) + " mode"
	}
	return strings.Join(n.Modes, " or ")
}

// An Aim is what a mode can take as its target.
type Aim int

// The aims.
const (
	AtNothing Aim = iota
	AtBody        // needs no contact
	AtMind        // needs contact, and can force it
)

// A Hostility is when a mode allows a save against spells.
type Hostility int

// The hostilities.
const (
	Harmless  Hostility = iota
	Hostile             // always
	Uninvited           // unless the contact was accepted
	Moving              // if the target is unwilling to be moved
)

// A Lasting is a kind of duration.
type Lasting string

// The durations.
const (
	Instant       Lasting = ""
	ScoreMinutes  Lasting = "its faculty's score in minutes"
	Concentration Lasting = "concentration"
	UntilSun      Lasting = "until the next sunrise or sunset"
	UntilEnded    Lasting = "until ended"
)

// The modes that the rules speak of by name.
const (
	Drain     = "Drain"
	Bolt      = "Bolt"
	MindSense = "Mind Sense"
	Balance   = "Balance"
	Program   = "Program"
	Support   = "Support"
	Forceful  = "Forceful"
)

// Modes lists all 27, by faculty.
var Modes []*Mode

// The rows' functions look modes up, so the table cannot be a plain initialiser.
func init() {
	tables := [][]*Mode{bindingModes(), discernmentModes(), manifestationModes(), probingModes(), transportationModes()}
	for i, modes := range tables {
		for _, mode := range modes {
			mode.Faculty = Faculties[i]
		}
	}
	Modes = slices.Concat(tables...)
}

// Find returns the mode of that name, or nil.
func Find(name string) *Mode {
	if i := slices.IndexFunc(Modes, func(m *Mode) bool { return m.Name == name }); i >= 0 {
		return Modes[i]
	}
	return nil
}

func (m *Mode) String() string { return m.Name }

// Tier returns the highest tier that the energy buys.
func (m *Mode) Tier(energy int) Tier {
	tier := m.Tiers[0]
	for _, t := range m.Tiers {
		if t.Cost <= energy {
			tier = t
		}
	}
	return tier
}

// LeastAllowance is the allowance that it takes to learn or use the mode.
func (m *Mode) LeastAllowance() int {
	if m.rolledCost {
		return 2 // the least that 2d4 can roll
	}
	return max(m.Tiers[0].Cost, 1)
}

// Cost says what the mode costs: "1 conscious, 2 unconscious".
func (m *Mode) Cost() string {
	first := strconv.Itoa(m.Tiers[0].Cost)
	switch {
	case m.rolledCost:
		return "2d4"
	case m.AddsTo != nil:
		return "+" + first
	case m.Scales:
		return first + " up to the allowance"
	}
	costs := make([]string, len(m.Tiers))
	for i, tier := range m.Tiers {
		costs[i] = strings.TrimSpace(strconv.Itoa(tier.Cost) + " " + tier.Name)
	}
	return strings.Join(costs, ", ")
}

// fewDozen is the bot's reading of "a few dozen yards".
const fewDozen = 36
