package rules

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/text"
)

// A Value is what a campaign setting is set to.
type Value string

// The settings' values.
const (
	HouseRows Value = "house"
	GMRows    Value = "gm"

	PerMode  Value = "per-mode"
	Pooled   Value = "pooled"
	NoSeries Value = "none"

	ScoreFirst Value = "score"
	HPFirst    Value = "hp-first"

	Thirds Value = "thirds"
	Halves Value = "halves"
	BX     Value = "bx"

	Open   Value = "open"
	Strict Value = "strict"
)

// Settings are a campaign's choices of rule.
type Settings struct {
	Backlash  Value `json:"backlash"`
	Series    Value `json:"series"`
	Unguarded Value `json:"unguarded"`
	Modifiers Value `json:"modifiers"`
	Trust     Value `json:"trust"`
	// Pace is how long a prompt or a turn waits before the bot takes its default; with 0, for ever.
	Pace Seconds `json:"pace,omitzero"`
}

// A Setting describes one of the Settings.
type Setting struct {
	Name, About string
	Values      []Value // the default first
	In          func(*Settings) *Value
}

// AllSettings lists them.
var AllSettings = []Setting{
	{"backlash", "Rows 6 to 24: the bot's house rows, or left to the GM", []Value{HouseRows, GMRows},
		func(s *Settings) *Value { return &s.Backlash }},
	{"series", "In combat: look for a series in each mode's dice, in all the dice together, or not at all",
		[]Value{PerMode, Pooled, NoSeries}, func(s *Settings) *Value { return &s.Series }},
	{"unguarded", "Attacks on those with no Psionic Dice: straight to the score, or through HP first",
		[]Value{ScoreFirst, HPFirst}, func(s *Settings) *Value { return &s.Unguarded }},
	{"modifiers", "Modifiers: score / 3 - 3, score / 2 - 5, or the B/X table", []Value{Thirds, Halves, BX},
		func(s *Settings) *Value { return &s.Modifiers }},
	{"trust", "Who may rest and edit a player's sheet: the player too, or only the GM", []Value{Open, Strict},
		func(s *Settings) *Value { return &s.Trust }},
}

// DefaultSettings returns those of a new campaign.
func DefaultSettings() (settings Settings) {
	for _, setting := range AllSettings {
		*setting.In(&settings) = setting.Values[0]
	}
	return settings
}

// Validate refuses a value that a setting does not have.
func (s Settings) Validate() error {
	for _, setting := range AllSettings {
		if value := *setting.In(&s); !slices.Contains(setting.Values, value) {
			return refuse.Because("%s must be %s, not “%s”.", setting.Name, text.Join(setting.Values, "or"), value)
		}
	}
	if s.Pace != 0 {
		return refuse.Outside("pace, in seconds,", int(s.Pace), int(QuickestPace), int(SlowestPace))
	}
	return nil
}

// The scores at which the B/X modifier rises by one, from -3.
var bxSteps = []int{4, 6, 9, 13, 16, 18}

// Modifier returns a score's modifier.
func (s Settings) Modifier(score int) int {
	switch s.Modifiers {
	case Halves:
		return score/2 - 5
	case BX:
		steps, _ := slices.BinarySearch(bxSteps, score+1)
		return steps - 3
	}
	return score/3 - 3
}

// Modifier returns the modifier of a sheet's current score.
func (g *Game) Modifier(s *Sheet, score Stat) int { return g.Settings.Modifier(s.Score(score).Now) }
