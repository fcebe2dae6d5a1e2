package dice

import "strconv"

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

	root        node
	dice, pools int // in one repeat
	depth       int // of its parentheses
	explodes    bool
}

// A node is a number, a pool of dice, or arithmetic on other nodes.
type node interface {
	String() string
	bounds() (low, high float64)
	roll(r Roller, result *Result) int64
	odds(effort *effort) (Distribution, error)
}

// String returns the notation as it was understood, with its names resolved
// and without its label. It holds none of the user's own words.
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
	Operator string `json:"operator" cbor:"1,keyasint,omitzero"`
	Against  int64  `json:"against" cbor:"2,keyasint,omitzero"`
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

// Roll rolls the expression once for each repeat.
func (e *Expression) Roll(r Roller) []Result {
	results := make([]Result, e.Repeats)
	for i := range results {
		result := &results[i]
		result.Parts = make([]Part, 0, 3)
		result.Total = e.root.roll(r, result)
		result.Tested, result.Passed = e.Test.Operator != "", e.Test.Holds(result.Total)
		if d, ok := untagged(e.root).(*pool); ok && result.Tested {
			result.Tally = d.tally(result.Parts[0].Dice, e.Test)
		}
	}
	return results
}
