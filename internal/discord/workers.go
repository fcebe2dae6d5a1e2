package discord

import (
	"errors"
	"sync"
	"sync/atomic"
)

const (
	mostInFlight = 4096
	mostIdle     = 64
)

var (
	errFull     = errors.New("too much is in flight")
	errStopping = errors.New("the bot is stopping")
)

// workers answer interactions, a goroutine to each. A few wait for the next one
// when they finish, since growing a new stack is a twentieth of a command's cost.
type workers struct {
	work       func(arrival)
	next       chan arrival
	busy, idle atomic.Int32
	all        sync.WaitGroup

	mu     sync.Mutex
	closed bool
}

func newWorkers(work func(arrival)) *workers { return &workers{work: work, next: make(chan arrival)} }

// start never waits.
func (w *workers) start(a arrival) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.closed:
		return errStopping
	case w.busy.Load() >= mostInFlight:
		return errFull
	}
	w.busy.Add(1)
	select {
	case w.next <- a:
	default:
		w.all.Go(func() { w.serve(a) })
	}
	return nil
}

func (w *workers) serve(a arrival) {
	for more := true; more; a, more = w.await() {
		w.work(a)
		w.busy.Add(-1)
	}
}

// await reports false if enough workers are idle already, or there will be no more work.
func (w *workers) await() (a arrival, more bool) {
	defer w.idle.Add(-1)
	if w.idle.Add(1) <= mostIdle {
		a, more = <-w.next
	}
	return a, more
}

// close lets nothing new start.
func (w *workers) close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.closed {
		w.closed = true
		close(w.next)
	}
}
