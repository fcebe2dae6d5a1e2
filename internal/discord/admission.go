package discord

import (
	"strings"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"psibot/internal/router"
	"psibot/internal/store"
)

// The limits on what comes in.
const (
	perSecond, burst = 10, 200 // for each user
	mostRunning      = 4       // for each server, so that its flood takes only so much of the processor
	mostWaiting      = 256     // for each server
)

// How many of the latest are remembered. The store catches the repeat of any change, so
// knowing interactions only spares work; a user who is forgotten has a full allowance again.
const recentInteractions, recentUsers = 4096, 16384

// admission decides which interactions are played, and when.
type admission struct {
	mu     sync.Mutex
	seen   *simplelru.LRU[store.Receipt, struct{}]
	users  *simplelru.LRU[router.User, *rate.Limiter]
	queues map[queueKey]*queue
}

// Outside servers, each user has a queue.
type queueKey struct {
	server store.Server
	user   router.User
}

type queue struct {
	key     queueKey
	members int
	running chan struct{}
}

func newAdmission() *admission {
	a := &admission{queues: map[queueKey]*queue{}}
	// These fail only for a size below 1.
	a.seen, _ = simplelru.NewLRU[store.Receipt, struct{}](recentInteractions, nil)
	a.users, _ = simplelru.NewLRU[router.User, *rate.Limiter](recentUsers, nil)
	return a
}

// A verdict is whether an interaction is played.
type verdict int

const (
	admitted verdict = iota
	repeated
	tooFast
	crowded
)

// admit gives a request its place in its server's queue, which it leaves by run.
func (a *admission) admit(r *router.Request) (*queue, verdict) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.seen.Contains(r.Receipt) {
		return nil, repeated
	}
	a.seen.Add(r.Receipt, struct{}{})
	if !a.limiter(r.User).Allow() {
		return nil, tooFast
	}
	key := queueKey{server: r.Server}
	if r.Server == 0 {
		key.user = r.User
	}
	q := a.queues[key]
	if q == nil {
		q = &queue{key: key, running: make(chan struct{}, mostRunning)}
		a.queues[key] = q
	}
	if q.members == mostWaiting {
		return nil, crowded
	}
	q.members++
	return q, admitted
}

func (a *admission) limiter(user router.User) *rate.Limiter {
	limiter, known := a.users.Get(user)
	if !known {
		limiter = rate.NewLimiter(perSecond, burst)
		// The decoder's strings share one buffer, which the cache should not keep alive.
		a.users.Add(router.User(strings.Clone(string(user))), limiter)
	}
	return limiter
}

// run waits for its turn, does the work, and leaves the queue.
func (a *admission) run(q *queue, work func()) {
	q.running <- struct{}{}
	defer func() {
		<-q.running
		a.mu.Lock()
		defer a.mu.Unlock()
		q.members--
		if q.members == 0 {
			delete(a.queues, q.key)
		}
	}()
	work()
}
