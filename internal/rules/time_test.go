package rules

import (
	"strings"
	"testing"
)

func TestParseSkip(t *testing.T) {
	for typed, want := range map[string]Minutes{
		"10m": 10, "1h30m": 90, "1.5 Hours": 90, "an hour and 5 min": 65, "３ days": 3 * 1440, "+2 weeks": 14 * 1440,
		"sunset": 600, "until dawn": 22 * 60,
		"10": 0, "0m": 0, "-1h": 0, "30s": 0, "0.5m": 0, "1,5h": 0, "101y": 0, strings.Repeat("9", 400) + "d": 0,
	} {
		if got, err := ParseSkip(typed, Start); got != want || (err != nil) != (want == 0) {
			t.Errorf("%.20s is %d, %v; want %d", typed, got, err, want)
		}
	}
}

func FuzzParseSkip(f *testing.F) {
	f.Add("1h30m")
	f.Add("2 weeks, a day and .5h")
	f.Fuzz(func(t *testing.T, typed string) {
		if skip, err := ParseSkip(typed, Start); err == nil {
			if again, err := ParseSkip(skip.String(), Start); again != skip {
				t.Errorf("%q is %s, which reads as %d, %v", typed, skip, again, err)
			}
		}
	})
}
