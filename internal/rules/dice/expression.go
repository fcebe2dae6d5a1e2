package dice

import (
	"strconv"

	"psibot/internal/refuse"
)

// The limits on notation.
const (
	MostDice       = 1000
	MostSides      = 1_000_000
	MostRepeats    = 20
	MostCharacters = 500
	MostNesting    = 20
	largest        = 1e15 // any total, so that every step is exact in an int64 and a float64
)

// An Expression is notation that has been read. Rolling it cannot fail.
type Expression struct {
	Repeats int
	Test    Comparison // of the total; its Operator is empty if there is none
	Label   string

	root     node
	explodes bool
}

// A node is a number, a pool of dice, or arithmetic on other nodes.
type node interface {
	String() string
	bounds() (low, high float64)
	roll(r Roller, result *Result) int64
	odds(effort *effort) (Distribution, error)
}

// String returns the notation as it was understood, without the label.
func (e *Expression) String() string {
	s := e.root.String()
	if e.Test.Operator != "" {
		s += " " + e.Test.Operator + " " + strconv.FormatInt(e.Test.Against, 10)
	}
	if e.Repeats > 1 {
		s = strconv.Itoa(e.Repeats) + "#" + s
	}
	return s
}

// Bounds returns the least and the greatest total.
func (e *Expression) Bounds() (low, high int64) {
	l, h := e.root.bounds()
	return int64(l), int64(h)
}

// Explodes reports whether any of its dice do.
func (e *Expression) Explodes() bool { return e.explodes }

// A Comparison is a test such as "<= 12".
type Comparison struct {
	Operator string
	Against  int64
}

// Holds reports whether n passes.
func (c Comparison) Holds(n int64) bool {
	switch c.Operator {
	case "<":
		return n < c.Against
	case "<=":
		return n <= c.Against
	case ">":
		return n > c.Against
	case ">=":
		return n >= c.Against
	}
	return c.Operator == "=" && n == c.Against
}

// A Result is one roll of an expression, with every die.
type Result struct {
	Total int64  `json:"total"`
	Parts []Part `json:"parts"`
	// Tested is whether the total was compared, and Passed how that went.
	Tested bool `json:"tested,omitzero"`
	Passed bool `json:"passed,omitzero"`
}

// A Part is a pool's dice, or the arithmetic between pools.
type Part struct {
	Text string `json:"text,omitzero"`
	Dice []Die  `json:"dice,omitzero"`
}

// A Die is one die of a pool.
type Die struct {
	Value    int   `json:"value"`
	Rerolled Faces `json:"rerolled,omitzero"` // faces thrown away
	Exploded Faces `json:"exploded,omitzero"` // the throws that add up to Value
	Dropped  bool  `json:"dropped,omitzero"`
}

func (r *Result) write(text string) { r.Parts = append(r.Parts, Part{Text: text}) }

// Roll rolls the expression once for each repeat.
func (e *Expression) Roll(r Roller) []Result {
	results := make([]Result, e.Repeats)
	for i := range results {
		result := &results[i]
		result.Parts = make([]Part, 0, 3)
		result.Total = e.root.roll(r, result)
		result.Tested, result.Passed = e.Test.Operator != "", e.Test.Holds(result.Total)
	}
	return results
}

// ParseAmount reads notation that must come to one number, such as damage.
func ParseAmount(notation string) (*Expression, error) {
	e, err := Parse(notation)
	if err == nil && (e.Repeats > 1 || e.Test.Operator != "") {
		return nil, refuse.Because("“%s” must come to one number, such as 3 or 1d6+1, with no repeat or comparison.", e)
	}
	return e, err
}
