package rulebook

import (
	"fmt"
	"strings"

	"psibot/internal/rules/cairn"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

// LongestBrief is as much as a line of a menu holds.
const LongestBrief = 100

// Brief returns one line on a built-in power, or "" for any other.
func Brief(power string) string {
	if attack := cairn.Find(cairn.Attacks, power); attack.Name != "" {
		return fmt.Sprintf("Attacks %s. Strong against %s.", attack.Score, attack.Beats)
	}
	for _, attack := range cairn.Attacks {
		if defense := cairn.Find(cairn.Defenses, power); defense.Score == attack.Score {
			return fmt.Sprintf("A defence, best against %s.", attack.Name)
		}
	}
	if mode := spirit.Find(power); mode != nil {
		return Gist(mode.About)
	}
	return ""
}

// Gist returns the opening clause of a power's text.
func Gist(about string) string {
	for _, stop := range []string{". ", ": ", "; "} {
		about, _, _ = strings.Cut(about, stop)
	}
	if about = strings.TrimSuffix(about, "."); about == "" {
		return ""
	}
	return text.Shorten(about+".", LongestBrief)
}
