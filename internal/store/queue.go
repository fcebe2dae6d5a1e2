package store

import "sync"

// A queue hands out waiting changes in turn from each server, so that one
// server's flood does not stand in front of another's command.
type queue struct {
	mu      sync.Mutex
	ready   sync.Cond
	waiting map[Server][]*change
	turns   []Server
	closed  bool
}

func newQueue() *queue {
	q := &queue{waiting: map[Server][]*change{}}
	q.ready.L = &q.mu
	return q
}

// add reports false once the queue is closed.
func (q *queue) add(c *change) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return false
	}
	if len(q.waiting[c.server]) == 0 {
		q.turns = append(q.turns, c.server)
	}
	q.waiting[c.server] = append(q.waiting[c.server], c)
	q.ready.Signal()
	return true
}

// wait blocks until there is a change, and reports false if there never will be.
func (q *queue) wait() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.turns) == 0 && !q.closed {
		q.ready.Wait()
	}
	return len(q.turns) > 0
}

// next returns the change whose turn it is, or nil.
func (q *queue) next() *change {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.turns) == 0 {
		return nil
	}
	server := q.turns[0]
	q.turns = q.turns[1:]
	changes := q.waiting[server]
	if len(changes) == 1 {
		delete(q.waiting, server)
	} else {
		q.waiting[server], q.turns = changes[1:], append(q.turns, server)
	}
	return changes[0]
}

func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.ready.Signal()
}
