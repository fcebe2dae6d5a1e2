package cairn

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
	"psibot/internal/text"
)

// Vocabulary is how to write a backlash row's effect.
const Vocabulary = "lasts 2 hours; lasts 3 rests; lockout 1d6 hours; fatigue on 3 for 1 day; fatigue 1; damage 1d4 WIL"

var (
	placeholder = regexp.MustCompile(`(?i)\[\s*(dice|sum)\s*\]`)
	spanForm    = regexp.MustCompile(`^(.*[\d)])\s*([a-z]+)$`)
	strainForm  = regexp.MustCompile(`^on ([1-3])(?:-6|\+)? for (.*)$`)
)

// A Span is an amount, perhaps in dice, of minutes, rests or rounds, or of nothing in particular.
type Span struct {
	amount *dice.Expression
	unit   string
}

func (s Span) String() string {
	return strings.TrimSpace(s.amount.String() + " " + s.unit)
}

func (s Span) term(amount int) rules.Term {
	switch strings.TrimSuffix(s.unit, "s") {
	case "rest":
		return rules.Term{Rests: amount}
	case "round":
		return rules.Term{Rounds: amount}
	}
	return rules.Term{Minutes: rules.Minutes(amount) * rules.Unit(s.unit)}
}

const largestAmount = 10_000

func parseAmount(typed string) (Span, error) {
	amount, err := dice.ParseAmount(strings.ReplaceAll(typed, "x", "*")) // "9 x 10" is no repeat here
	if err != nil || amount.Label != "" {
		return Span{}, refuse.Because("“%s” is not an amount such as 2, 1d6 or [sum] x 10.", typed)
	}
	if low, high := amount.Bounds(); low < 1 || high > largestAmount {
		return Span{}, refuse.Because("“%s” must always come to between 1 and %d.", typed, largestAmount)
	}
	return Span{amount: amount}, nil
}

func parseSpan(typed string) (Span, error) {
	parts := spanForm.FindStringSubmatch(typed)
	if parts == nil || (Span{unit: parts[2]}).term(1) == (rules.Term{}) {
		return Span{}, refuse.Because("“%s” is not a length such as 10 minutes, 1d6 hours, [dice] days, 3 rounds or 2 rests.",
			typed)
	}
	span, err := parseAmount(parts[1])
	span.unit = parts[2]
	return span, err
}

// parseDuration also reads "instant", which does not last, and "until ended", which has no span.
func parseDuration(typed string) (span Span, lasts bool, err error) {
	typed = text.Fold(typed)
	switch typed {
	case "instant", "instantaneous":
		return Span{}, false, nil
	case "until ended", "permanent":
		return Span{}, true, nil
	}
	if span, err = parseSpan(typed); err != nil {
		return Span{}, false, refuse.Because("%s A duration can also be “instant” or “until ended”.", err)
	}
	return span, true, nil
}

// A Consequence is one thing that a backlash does: so much Fatigue or damage if
// it has a Stat, and otherwise an effect that lasts for its Span.
type Consequence struct {
	Stat      rules.Stat
	Trait     rules.Trait
	Threshold int
	Span      Span
}

func (c Consequence) String() string {
	switch {
	case c.Stat == rules.Fatigue:
		return fmt.Sprintf("%s more Fatigue", c.Span)
	case c.Stat != "":
		return fmt.Sprintf("%s damage to %s", c.Span, c.Stat)
	case c.Trait == rules.LockedOut:
		return fmt.Sprintf("no powers for %s", c.Span)
	case c.Trait == rules.Strained:
		return fmt.Sprintf("Fatigue on %d-6 for %s", c.Threshold, c.Span)
	}
	return fmt.Sprintf("lasts %s", c.Span)
}

// ParseEffect reads a row's effect, whose [dice] and [sum] have been filled in.
func ParseEffect(effect string) ([]Consequence, error) {
	var consequences []Consequence
	for _, clause := range text.Split(text.Fold(effect)) {
		c, err := parseClause(strings.TrimSuffix(clause, "."))
		if err != nil {
			return nil, err
		}
		consequences = append(consequences, c)
	}
	return consequences, nil
}

func parseClause(clause string) (c Consequence, err error) {
	verb, rest, _ := strings.Cut(clause, " ")
	strain := strainForm.FindStringSubmatch(rest)
	switch {
	case verb == "lasts":
		c.Span, err = parseSpan(rest)
	case verb == "lockout" || verb == "lock-out":
		c.Trait = rules.LockedOut
		c.Span, err = parseSpan(rest)
	case verb == "fatigue" && strain != nil:
		c.Trait, c.Threshold = rules.Strained, int(strain[1][0]-'0')
		c.Span, err = parseSpan(strain[2])
	case verb == "fatigue":
		c.Stat = rules.Fatigue
		c.Span, err = parseAmount(rest)
	case verb == "damage":
		cut := strings.LastIndexByte(rest, ' ')
		c.Stat = rules.Stat(strings.ToUpper(rest[cut+1:]))
		if cut < 0 || !slices.Contains(rules.Cairn.Scores(), c.Stat) {
			return c, refuse.Because("“%s” must end with STR, DEX or WIL, as in: damage 1d4 WIL.", clause)
		}
		c.Span, err = parseAmount(rest[:cut])
	default:
		err = refuse.Because("“%s” is not an effect that I can enforce. Join any of these with semicolons: %s.",
			clause, Vocabulary)
	}
	return c, err
}
