package discord

import (
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// A socket is a gateway connection with a read deadline and a limit on how often
// it is written to. It neither looks at nor changes what passes through it.
type socket struct {
	net.Conn
	silence time.Duration
	writes  *rate.Limiter

	reads    atomic.Int64 // counts each read's start and its end, so it is odd during one
	once     sync.Once
	released chan struct{} // closed when discordgo has let go
}

func newSocket(conn net.Conn, silence time.Duration) *socket {
	// A sound connection writes four times as it starts, and then only heartbeats.
	writes := rate.NewLimiter(rate.Every(5*time.Second), 6)
	return &socket{Conn: conn, silence: silence, writes: writes, released: make(chan struct{})}
}

// Read ends a connection that has failed, before discordgo can send the close code that forfeits its session.
func (s *socket) Read(p []byte) (int, error) {
	s.reads.Add(1)
	defer s.reads.Add(1)
	_ = s.SetReadDeadline(time.Now().Add(s.silence)) // fails only once closed, as the read then does
	n, err := s.Conn.Read(p)
	if err != nil {
		s.cut()
	}
	return n, err
}

// Write ends a connection on which discordgo has run away: it answers every
// "invalid session" by identifying at once, and could spend the day's allowance in a minute.
func (s *socket) Write(p []byte) (int, error) {
	if !s.writes.Allow() {
		s.cut()
		return 0, errors.New("it was written to too often")
	}
	return s.Conn.Write(p)
}

func (s *socket) cut() { _ = s.Conn.Close() } // it may be closed already

func (s *socket) Close() error {
	s.once.Do(func() { close(s.released) })
	return s.Conn.Close()
}
