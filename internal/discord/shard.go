package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// A shard keeps one gateway connection up.
type shard struct {
	client *Client
	id     int
	budget *budget
	// Shards first identify in order: each waits for turn, and then closes started.
	turn    <-chan struct{}
	started chan struct{}
	once    sync.Once

	session *session // nil if there is none to resume
}

// The close codes that no new try can mend.
var fatalCodes = map[int]error{
	4004: ErrToken,
	4010: errors.New("the shard was refused (close code 4010); correct [shards] in the configuration"),
	4011: errors.New("the bot needs more shards (close code 4011); start it again, with a higher count under [shards] if one is set"),
	4012: errors.New("this gateway version is no longer served (close code 4012); upgrade psibot"),
	4013: errors.New("the bot's intents were refused (close code 4013); upgrade psibot"),
	4014: errors.New("the bot's intents were not allowed (close code 4014); it asks for no privileged one, so check the application in the developer portal"),
}

// After these the session is gone, and the shard must identify afresh.
const invalidSequence, timedOut = 4007, 4009

// mostResumes is how many resumes in a row may fail before the session is given up.
const mostResumes = 3

// A connection that lasts this long has shown that the trouble is over.
const steady = time.Minute

func (s *shard) supervise(ctx context.Context) error {
	log, backOff := s.client.log.With("shard", s.id), newBackOff(s.client.Timing.Retry)
	select {
	case <-s.turn:
	case <-ctx.Done():
	}
	for ctx.Err() == nil {
		if s.session == nil {
			address, err := s.budget.wait(ctx, s.id)
			s.once.Do(func() { close(s.started) })
			if err != nil {
				return err
			}
			s.session = newSession(ctx, s.client, s.id, address)
		}
		began := time.Now()
		code, err := s.connect(ctx)
		if fatal := fatalCodes[code]; fatal != nil || ctx.Err() != nil {
			return fatal
		}
		if time.Since(began) > steady {
			backOff.Reset()
		}
		wait := backOff.NextBackOff()
		log.Warn("the gateway connection is down", "error", err, "close_code", code, "resumable", s.session != nil, "retry_in", wait.Round(time.Millisecond))
		_ = sleep(ctx, wait) // the loop looks at ctx
	}
	return nil
}

// connect returns when the connection has ended, with Discord's close code if it gave one.
func (s *shard) connect(ctx context.Context) (code int, err error) {
	session := s.session
	if err = session.open(ctx); err == nil {
		err = s.stay(ctx)
	} else {
		session.failures++
	}
	invalid := false
	if socket := session.socket.Load(); socket != nil {
		code, invalid = int(socket.closeCode.Load()), socket.invalid.Load()
	}
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		code = cmp.Or(code, closed.Code)
	}
	if invalid || code == invalidSequence || code == timedOut || errors.Is(err, errHung) || session.resumeURL.Load() == nil || session.failures >= mostResumes {
		s.session = nil
	}
	return code, err
}

func (s *shard) stay(ctx context.Context) error {
	s.session.failures = 0
	s.client.log.Info("connected", "shard", fmt.Sprint(s.id, "/", s.client.ShardCount))
	s.client.up.Add(1)
	defer s.client.up.Add(-1)
	select {
	case <-s.session.socket.Load().released:
		return errors.New("it was closed")
	case <-ctx.Done():
		s.client.workers.close() // closing takes a second, and nothing new should begin in it
		return s.session.Close()
	}
}
