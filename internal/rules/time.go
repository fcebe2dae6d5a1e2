package rules

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/text"
)

// A Time is a moment in the game, in minutes from the midnight before day 1.
type Time int64

// Minutes is a length of game time.
type Minutes int64

// Lengths of time.
const (
	Hour Minutes = 60
	Day          = 24 * Hour
	Week         = 7 * Day
	Year         = 365 * Day

	// LongestSkip is the furthest that the clock moves at once.
	LongestSkip = 100 * Year
)

// Start is when a campaign begins: day 1 at 08:00.
const Start = Time(8 * Hour)

const (
	sunrise = 6 * Hour
	sunset  = 18 * Hour
)

// Add returns the time so much later.
func (t Time) Add(m Minutes) Time { return t + Time(m) }

// To returns how long it is until later.
func (t Time) To(later Time) Minutes { return Minutes(later - t) }

func (t Time) String() string {
	m := Minutes(t)
	return fmt.Sprintf("day %d, %02d:%02d", m/Day+1, m%Day/Hour, m%Hour)
}

// next returns the first time after t that the clock shows this time of day.
func (t Time) next(timeOfDay Minutes) Time {
	return t.Add(Day - (Minutes(t)+Day-timeOfDay)%Day)
}

// count returns how often the clock shows this time of day after t, up to end.
func (t Time) count(timeOfDay Minutes, end Time) int {
	return int((t.next(timeOfDay).To(end) + Day) / Day)
}

// NextSun returns the next sunrise or sunset.
func (t Time) NextSun() Time { return min(t.next(sunrise), t.next(sunset)) }

// Suns counts the sunrises and the sunsets after t, up to end.
func (t Time) Suns(end Time) (sunrises, sunsets int) {
	return t.count(sunrise, end), t.count(sunset, end)
}

// SunsetIsNext reports whether it is day.
func (t Time) SunsetIsNext() bool { return t.next(sunset) < t.next(sunrise) }

func (m Minutes) String() string {
	var parts []string
	if m >= Day {
		parts = append(parts, text.Count(int(m/Day), "day"))
	}
	if m%Day >= Hour {
		parts = append(parts, text.Count(int(m%Day/Hour), "hour"))
	}
	if m%Hour > 0 || m == 0 {
		parts = append(parts, text.Count(int(m%Hour), "minute"))
	}
	return strings.Join(parts, " ")
}

var (
	timesOfDay = map[string]Minutes{"sunrise": sunrise, "dawn": sunrise, "noon": 12 * Hour, "sunset": sunset,
		"dusk": sunset, "midnight": 0}
	units = map[string]Minutes{
		"m": 1, "min": 1, "minute": 1, "h": Hour, "hr": Hour, "hour": Hour, "d": Day, "day": Day,
		"w": Week, "wk": Week, "week": Week, "month": 30 * Day, "y": Year, "yr": Year, "year": Year,
	}
	lengthPart = regexp.MustCompile(`^(\d*\.?\d+|an? )\s*([a-z]+)[\s,]*(?:and )?`)
)

// Unit returns the length of a unit such as "h" or "days", or 0.
func Unit(name string) Minutes {
	if len(name) > 2 {
		name = strings.TrimSuffix(name, "s")
	}
	return units[name]
}

// ParseSkip reads how far to move the clock from now: "1h30m", "3 days", "sunset".
func ParseSkip(typed string, now Time) (Minutes, error) {
	rest := strings.TrimPrefix(text.Fold(typed), "+")
	if timeOfDay, ok := timesOfDay[strings.TrimPrefix(rest, "until ")]; ok {
		return now.To(now.next(timeOfDay)), nil
	}
	total, ok := parseLength(rest, func(name string) float64 { return float64(Unit(name)) })
	switch {
	case !ok:
		return 0, refuse.Because("I cannot read “%s” as time going forward. Write it like 10m, 1h30m, 3 days or sunset.", typed)
	case total > float64(LongestSkip):
		return 0, refuse.Because("The clock moves %d years at most in one skip.", LongestSkip/Year)
	case total < 1 || math.Abs(total-math.Round(total)) > 1e-6:
		return 0, refuse.Because("The clock moves by whole minutes, at least one.")
	}
	return Minutes(math.Round(total)), nil
}

// parseLength adds up "1h30m". unit returns the length of one, or 0.
func parseLength(rest string, unit func(name string) float64) (total float64, ok bool) {
	for rest != "" {
		part := lengthPart.FindStringSubmatch(rest)
		if part == nil || unit(part[2]) == 0 {
			return 0, false
		}
		count := 1.0
		if part[1][0] != 'a' {
			count, _ = strconv.ParseFloat(part[1], 64) // too many digits give +Inf, which is beyond any limit
		}
		total += count * unit(part[2])
		rest = rest[len(part[0]):]
	}
	return total, true
}
