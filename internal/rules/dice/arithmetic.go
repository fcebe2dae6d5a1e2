package dice

import (
	"math"
	"strconv"
)

type number int64

func (n number) String() string              { return strconv.FormatInt(int64(n), 10) }
func (n number) bounds() (low, high float64) { return float64(n), float64(n) }

func (n number) roll(_ Roller, result *Result) int64 {
	result.write(n.String())
	return int64(n)
}

func (n number) odds(*effort) (Distribution, error) { return Distribution{{int64(n), 1}}, nil }

// A bracket is a node in parentheses.
type bracket struct{ node }

func (b bracket) String() string { return "(" + b.node.String() + ")" }

func (b bracket) roll(r Roller, result *Result) int64 {
	result.write("(")
	defer result.write(")")
	return b.node.roll(r, result)
}

type negation struct{ node }

func (n negation) String() string { return "-" + n.node.String() }

func (n negation) bounds() (low, high float64) {
	low, high = n.node.bounds()
	return -high, -low
}

func (n negation) roll(r Roller, result *Result) int64 {
	result.write("-")
	return -n.node.roll(r, result)
}

func (n negation) odds(effort *effort) (Distribution, error) {
	return newOperation(number(0), minus, n.node).odds(effort)
}

type operator string

const (
	plus   operator = " + "
	minus  operator = " - "
	times  operator = " × "
	divide operator = " / "
)

func (op operator) apply(a, b int64) int64 {
	switch op {
	case plus:
		return a + b
	case minus:
		return a - b
	case times:
		return a * b
	}
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1 // down, not toward zero
	}
	return a / b
}

type operation struct {
	left, right node
	op          operator
	low, high   float64
}

// newOperation works out the bounds in floating point, where they cannot
// overflow. Each operator takes its extremes at its operands' extremes.
func newOperation(left node, op operator, right node) *operation {
	o := &operation{left: left, op: op, right: right, low: math.Inf(1), high: math.Inf(-1)}
	var as, bs [2]float64
	as[0], as[1] = left.bounds()
	bs[0], bs[1] = right.bounds()
	for _, a := range as {
		for _, b := range bs {
			corner := a * b
			if op != times {
				corner = float64(op.apply(int64(a), int64(b)))
			}
			o.low, o.high = min(o.low, corner), max(o.high, corner)
		}
	}
	return o
}

func (o *operation) String() string              { return o.left.String() + string(o.op) + o.right.String() }
func (o *operation) bounds() (low, high float64) { return o.low, o.high }

func (o *operation) roll(r Roller, result *Result) int64 {
	a := o.left.roll(r, result)
	result.write(string(o.op))
	return o.op.apply(a, o.right.roll(r, result))
}

func (o *operation) odds(effort *effort) (Distribution, error) {
	a, err := o.left.odds(effort)
	if err != nil {
		return nil, err
	}
	b, err := o.right.odds(effort)
	if err != nil {
		return nil, err
	}
	pairs := float64(len(a)) * float64(len(b))
	if err := effort.spend(pairs*combineSteps, min(pairs, o.high-o.low+1)); err != nil {
		return nil, err
	}
	return Combine(a, b, o.op.apply), nil
}
