package dice

import (
	"errors"
	"maps"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/text"
)

// Read reads what a player asks to roll: one expression for each part between
// semicolons. Its refusals point at the place, and may be [Ambiguous].
func Read(notation string, names Names) ([]*Expression, error) {
	return reader{names: names, several: true, signsInDoubt: true}.read(notation)
}

// Parse reads one roll that has no names in it. A sign before it is a sign.
func Parse(notation string) (*Expression, error) {
	rolls, err := reader{}.read(notation)
	if err != nil {
		return nil, err
	}
	return rolls[0], nil
}

// ParseAmount is ReadAmount with no names.
func ParseAmount(notation string) (*Expression, error) { return ReadAmount(notation, nil) }

// ReadAmount reads notation that must come to one number, such as damage. A sign before it is a sign.
func ReadAmount(notation string, names Names) (*Expression, error) {
	rolls, err := reader{names: names}.read(notation)
	if err != nil {
		return nil, err
	}
	if !isAmount(rolls) {
		return nil, refuse.Because("“%s” must come to one number, such as 3 or 1d6+1, with no repeat or comparison.", rolls[0])
	}
	return rolls[0], nil
}

func isAmount(rolls []*Expression) bool {
	return len(rolls) == 1 && rolls[0].Repeats == 1 && rolls[0].Test.Operator == ""
}

// Written returns notation that Read takes, with no names, for the same rolls with their labels.
// It holds the user's own words, so it needs escaping where String does not.
func Written(rolls ...*Expression) string {
	parts := make([]string, len(rolls))
	for i, e := range rolls {
		parts[i] = e.String()
		if e.Label == "" {
			continue
		}
		if strings.Trim(parts[i], "0123456789") == "" {
			parts[i] = "(" + parts[i] + ")" // "5 # 2d6" would be a repeat
		}
		parts[i] += " # " + strings.ReplaceAll(e.Label, ";", ",")
	}
	return strings.Join(parts, "; ")
}

// Ambiguous refuses notation that means different things to different bots.
type Ambiguous struct {
	refuse.Refusal
	// Readings are one to MostReadings things that it could mean, each as [Written] gives it.
	Readings []struct{ Label, Notation string }
}

func (a Ambiguous) Unwrap() error { return a.Refusal }

// MostReadings is how many fit in a row of buttons.
const MostReadings = 5

// A reader is what one reading shares with the saved rolls inside it.
type reader struct {
	names        Names
	several      bool // semicolons may part rolls
	signsInDoubt bool // "+d20" could mean advantage

	answers  map[string]int // the choice to make for each question, by its key
	question []string       // the choices where the reading stopped for want of an answer
	within   []string       // the saved rolls being read, outermost first
	expanded int            // how many have been read in all
}

func (r reader) read(notation string) ([]*Expression, error) {
	if text.Length(notation) > MostCharacters {
		return nil, refuse.Because("A roll can be %d characters long at most.", MostCharacters)
	}
	notation = text.Clean(notation)
	rolls, question, err := r.attempt(notation)
	if question == nil {
		return rolls, err
	}
	var doubt Ambiguous
	doubt.Refusal, _ = errors.AsType[refuse.Refusal](err)
	fault := r.explore(notation, nil, &doubt)
	switch {
	case len(doubt.Readings) == 0:
		return nil, fault
	case len(doubt.Readings) > MostReadings:
		return nil, err
	}
	return nil, doubt
}

// attempt reads with the answers that it has, and returns the first question that it cannot answer.
func (r reader) attempt(notation string) (rolls []*Expression, question []string, err error) {
	p := parser{scanner: newScanner(notation), reader: &r}
	rolls = p.rolls()
	if p.err != nil {
		return nil, r.question, p.err
	}
	return rolls, nil, checkLimits(rolls, r.expanded > 0)
}

// explore adds a reading for each set of answers that can be rolled, and returns why another could not be.
func (r reader) explore(notation string, chosen []string, doubt *Ambiguous) error {
	rolls, question, err := r.attempt(notation)
	if err == nil {
		doubt.Readings = append(doubt.Readings, struct{ Label, Notation string }{
			text.Shorten(strings.Join(chosen, " · "), 80), Written(rolls...),
		})
	}
	for choice, label := range question {
		if len(doubt.Readings) > MostReadings || len(chosen) > MostReadings {
			break
		}
		next := r
		next.answers = map[string]int{questionKey(question): choice}
		maps.Copy(next.answers, r.answers)
		err = next.explore(notation, append(chosen, label), doubt)
	}
	return err
}

func questionKey(choices []string) string { return strings.Join(choices, "\n") }

// choose returns which of the choices was meant. Until that is known, it fails.
func (p *parser) choose(at int, why string, choices ...string) int {
	choice, answered := p.answers[questionKey(choices)]
	if !answered && p.err == nil {
		p.question = choices
		p.fail(at, "bots disagree about this. "+why)
	}
	return choice
}

func checkLimits(rolls []*Expression, expanded bool) error {
	dice, repeats := 0, 0
	for _, e := range rolls {
		dice += e.dice * e.Repeats
		repeats += e.Repeats
		if e.depth > MostNesting {
			return refuse.Because("Written out, that roll has parentheses more than %d deep.", MostNesting)
		}
	}
	switch {
	case dice > MostDice:
		return refuse.Because("That is %d dice in all, and the limit is %d.", dice, MostDice)
	case repeats > MostRepeats:
		return refuse.Because("That is %d rolls in all, and the limit is %d.", repeats, MostRepeats)
	case expanded && text.Length(Written(rolls...)) > MostCharacters:
		return refuse.Because("With its saved rolls written out, that is over %d characters long.", MostCharacters)
	}
	return nil
}
