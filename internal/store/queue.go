package store

import (
	"runtime"
	"sync"
)

// mostInGroup bounds how long a change can wait behind those it is synced with.
const mostInGroup = 64

// A queue hands out waiting changes in groups. A server has one at most, so a
// flood stands in front of nobody. A heavy change goes alone and takes turns
// with the light ones, so that those never wait for two in a row.
type queue struct {
	mu           sync.Mutex
	ready        sync.Cond
	light, heavy []*change
	heavyWent    bool
	closed       bool
}

func newQueue() *queue {
	q := new(queue)
	q.ready.L = &q.mu
	return q
}

// add reports false once the queue is closed.
func (q *queue) add(c *change) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.closed:
		return false
	case c.weight > batchWeight:
		q.heavy = append(q.heavy, c)
	default:
		q.light = append(q.light, c)
	}
	q.ready.Signal()
	return true
}

// next waits for a group, and returns nil if there will be no more.
func (q *queue) next() []*change {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.light)+len(q.heavy) == 0 && !q.closed {
		q.ready.Wait()
	}
	q.gather()
	q.heavyWent = len(q.heavy) > 0 && (len(q.light) == 0 || !q.heavyWent)
	if q.heavyWent {
		return takeGroup(&q.heavy)
	}
	return takeGroup(&q.light)
}

// gather lets moves that are ready to run join the group, for as long as more do, since a
// commit costs much the same for one as for many. With nothing else to run it returns at once.
func (q *queue) gather() {
	const patience = 4 // yields in a row that may bring nothing
	for inVain := 0; inVain < patience && len(q.light) > 0 && len(q.light) < mostInGroup/2; {
		before := len(q.light)
		q.mu.Unlock()
		runtime.Gosched()
		q.mu.Lock()
		if inVain++; len(q.light) > before {
			inVain = 0
		}
	}
}

// takeGroup removes the first change, and as many more as fit.
func takeGroup(waiting *[]*change) (group []*change) {
	weight := 0
	for _, c := range *waiting {
		weight += c.weight
		if len(group) == mostInGroup || len(group) > 0 && weight > batchWeight {
			break
		}
		group = append(group, c)
	}
	clear((*waiting)[:len(group)])
	*waiting = (*waiting)[len(group):]
	return group
}

func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.ready.Signal()
}
