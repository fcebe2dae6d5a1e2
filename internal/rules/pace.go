package rules

import (
	"math"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/text"
)

// Seconds is a length of real time.
type Seconds int64

const (
	secondsAMinute = 60
	realDay        = Seconds(Day) * secondsAMinute
)

// The limits on real time.
const (
	QuickestPace Seconds = 10
	SlowestPace          = 14 * realDay
	LongestWait          = 365 * realDay
)

// Defaulted is the bot answering, or passing, for the actor. What it chose follows.
type Defaulted struct {
	Told
	Away bool `json:"away,omitzero"` // at their player's own wish, and not for being late
}

func (s Seconds) String() string {
	switch minutes, rest := Minutes(s/secondsAMinute), int(s%secondsAMinute); {
	case minutes == 0:
		return text.Count(rest, "second")
	case rest == 0:
		return minutes.String()
	default:
		return minutes.String() + " " + text.Count(rest, "second")
	}
}

// Roughly rounds to days, hours or minutes, whichever there are at least two of.
func (s Seconds) Roughly() string {
	for _, unit := range []struct {
		name   string
		length Seconds
	}{{"day", realDay}, {"hour", Seconds(Hour) * secondsAMinute}, {"minute", secondsAMinute}} {
		if s >= 2*unit.length {
			return text.Count(int((s+unit.length/2)/unit.length), unit.name)
		}
	}
	return text.Count(int(s), "second")
}

func realUnit(name string) float64 {
	if name == "s" || strings.TrimSuffix(name, "s") == "sec" || strings.TrimSuffix(name, "s") == "second" {
		return 1
	}
	return float64(Unit(name) * secondsAMinute)
}

// ParseSeconds reads a length of real time within limits: "10s", "1h30m", "3 days".
func ParseSeconds(typed string, least, most Seconds) (Seconds, error) {
	total, ok := parseLength(text.Fold(typed), realUnit)
	switch total = math.Round(total); {
	case !ok:
		return 0, refuse.Because("I cannot read “%s” as a length of time. Write it like 30m, 12h or 3 days.",
			text.Shorten(typed, 40))
	case total < float64(least) || total > float64(most):
		return 0, refuse.Because("That must be from %s to %s.", least, most)
	}
	return Seconds(total), nil
}

// PaceOff is how a campaign with no deadlines is written.
const PaceOff = "off"

// ParsePace reads a campaign's pace, which is 0 if it is off.
func ParsePace(typed string) (Seconds, error) {
	if text.Fold(typed) == PaceOff {
		return 0, nil
	}
	pace, err := ParseSeconds(typed, QuickestPace, SlowestPace)
	return pace, refuse.At("pace", err)
}

// Pace writes what ParsePace reads.
func Pace(pace Seconds) string {
	if pace == 0 {
		return PaceOff
	}
	return pace.String()
}
