// Package dice rolls dice, reads dice notation and works out exact chances.
package dice

import (
	"math/rand/v2"

	"psibot/internal/refuse"
)

// A Roller throws one die, giving a face from 1 to sides.
type Roller interface {
	Roll(sides int) int
}

// Fair rolls with Go's ChaCha8 generator, which the system seeds. It is safe
// for concurrent use.
type Fair struct{}

// Roll implements Roller.
func (Fair) Roll(sides int) int { return rand.IntN(sides) + 1 }

type seeded struct{ *rand.Rand }

// Seeded returns a Roller that gives the same faces for the same seed.
func Seeded(seed uint64) Roller { return seeded{rand.New(rand.NewPCG(seed, seed))} }

func (s seeded) Roll(sides int) int { return s.IntN(sides) + 1 }

// A Queue gives faces chosen beforehand, each size of die from its own queue,
// and otherwise asks Then.
type Queue struct {
	Then  Roller
	faces map[int][]int
}

// Push adds faces for the next dice of that size.
func (q *Queue) Push(sides int, faces ...int) error {
	for _, face := range faces {
		if face < 1 || face > sides {
			return refuse.Because("A d%d has no face %d.", sides, face)
		}
	}
	if q.faces == nil {
		q.faces = map[int][]int{}
	}
	q.faces[sides] = append(q.faces[sides], faces...)
	return nil
}

// Roll implements Roller.
func (q *Queue) Roll(sides int) int {
	if waiting := q.faces[sides]; len(waiting) > 0 {
		q.faces[sides] = waiting[1:]
		return waiting[0]
	}
	return q.Then.Roll(sides)
}

// Faces are dice as they fell.
type Faces []int

// Throw rolls count dice of one size.
func Throw(r Roller, count, sides int) Faces {
	faces := make(Faces, count)
	for i := range faces {
		faces[i] = r.Roll(sides)
	}
	return faces
}

// Sum adds the faces up.
func (f Faces) Sum() int {
	sum := 0
	for _, face := range f {
		sum += face
	}
	return sum
}
