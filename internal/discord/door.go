package discord

import (
	"sync"
	"time"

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

// A door decides which interactions are let in, and when.
type door struct {
	mu    sync.Mutex
	seen  recent[snowflake, struct{}]
	users recent[router.User, *rate.Limiter]
	lanes map[laneKey]*lane
}

// Outside servers, each user has a lane.
type laneKey struct {
	server store.Server
	user   router.User
}

type lane struct {
	key     laneKey
	members int
	running chan struct{}
}

func newDoor() *door {
	return &door{
		lanes: map[laneKey]*lane{},
		// The store catches the repeat of any change, so this need only spare the work.
		seen: recent[snowflake, struct{}]{most: 4096, life: time.Minute},
		// By then an unused allowance is full again, so forgetting it changes nothing.
		users: recent[router.User, *rate.Limiter]{most: 1 << 17, life: burst / perSecond * time.Second},
	}
}

// A verdict is whether an interaction is played.
type verdict int

const (
	admitted verdict = iota
	repeated
	tooFast
	crowded
)

// admit gives a request its place in its server's lane, which it must leave.
func (d *door) admit(r router.Request) (*lane, verdict) {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := time.Now()
	if _, seen := d.seen.keep(now, snowflake(r.Receipt), func() struct{} { return struct{}{} }); seen {
		return nil, repeated
	}
	if limiter, _ := d.users.keep(now, r.User, func() *rate.Limiter { return rate.NewLimiter(perSecond, burst) }); !limiter.AllowN(now, 1) {
		return nil, tooFast
	}
	key := laneKey{server: r.Server}
	if r.Server == 0 {
		key.user = r.User
	}
	l := d.lanes[key]
	if l == nil {
		l = &lane{key: key, running: make(chan struct{}, mostRunning)}
		d.lanes[key] = l
	}
	if l.members == mostWaiting {
		return nil, crowded
	}
	l.members++
	return l, admitted
}

// run waits for the lane's turn, does the work, and leaves the lane.
func (d *door) run(l *lane, work func()) {
	l.running <- struct{}{}
	defer func() {
		<-l.running
		d.mu.Lock()
		defer d.mu.Unlock()
		l.members--
		if l.members == 0 {
			delete(d.lanes, l.key)
		}
	}()
	work()
}

// recent is a map that forgets: an entry lasts for life after its last use,
// unless more than most others crowd it out.
type recent[K comparable, V any] struct {
	most       int
	life       time.Duration
	young, old map[K]V
	turned     time.Time
}

// keep returns the key's value, making one if it is not known.
func (r *recent[K, V]) keep(now time.Time, key K, fresh func() V) (value V, known bool) {
	if len(r.young) >= r.most || now.Sub(r.turned) > r.life {
		r.young, r.old, r.turned = map[K]V{}, r.young, now
	}
	if value, known = r.young[key]; known {
		return value, true
	}
	if value, known = r.old[key]; !known {
		value = fresh()
	}
	r.young[key] = value
	return value, known
}
