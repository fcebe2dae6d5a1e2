package discord

import (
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

const (
	// mostResumes is how many resumes in a row may fail before the session is given up.
	mostResumes = 3
	// discordgo identifies again by itself when Discord disowns a session. Past
	// mostIdentifies the session is given up, so that the next one waits for the budget.
	mostIdentifies = 3
	// A connection that lasts this long has shown that the trouble is over.
	steady = time.Minute
)

var errDisowned = errors.New("its session was disowned again and again")

func (s *shard) supervise(ctx context.Context) error {
	log, backOff := s.client.log.With("shard", s.id), newBackOff(s.client.Timing.Retry)
	select {
	case <-s.turn:
	case <-ctx.Done():
	}
	for ctx.Err() == nil {
		if err := s.prepare(ctx); err != nil {
			return err
		}
		began := time.Now()
		err := s.connect(ctx)
		if fatal := fatalCodes[closeCode(err)]; fatal != nil || ctx.Err() != nil {
			return fatal
		}
		if !s.canResume(err) {
			s.session = nil
		}
		if time.Since(began) > steady {
			backOff.Reset()
		}
		wait := backOff.NextBackOff()
		log.Warn("the gateway connection is down",
			"error", err, "resumable", s.session != nil, "retry_in", wait.Round(time.Millisecond))
		_ = sleep(ctx, wait) // the loop looks at ctx
	}
	return nil
}

// prepare gets a new session once the budget allows one or, for a resume, the time by which to judge its replay.
func (s *shard) prepare(ctx context.Context) error {
	if s.session != nil {
		now, err := persist(ctx, s.client, "reach Discord", s.client.api.readClock)
		s.session.replay.Store(&now)
		return err
	}
	address, err := s.budget.wait(ctx, s.id)
	s.once.Do(func() { close(s.started) })
	s.session = newSession(ctx, s.client, s.id, address)
	return err
}

// closeCode is Discord's reason for ending a connection. discordgo gives it only
// while connecting, but a fatal one is met again on the next try.
func closeCode(err error) int {
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		return closed.Code
	}
	return 0
}

func (s *shard) canResume(err error) bool {
	const invalidSequence, timedOut = 4007, 4009
	if code := closeCode(err); code == invalidSequence || code == timedOut {
		return false
	}
	if errors.Is(err, errHung) || errors.Is(err, errDisowned) {
		return false
	}
	return s.session.resumeURL.Load() != nil && s.session.failures < mostResumes
}

// connect returns when the connection has ended.
func (s *shard) connect(ctx context.Context) error {
	session := s.session
	if err := session.open(ctx); err != nil {
		session.failures++
		return err
	}
	session.failures = 0
	s.client.up.Add(1)
	defer s.client.up.Add(-1)
	for session.identifies.Load() <= mostIdentifies {
		s.client.log.Info("connected", "shard", fmt.Sprint(s.id, "/", s.client.ShardCount))
		select {
		case <-session.ready:
		case <-session.socket.Load().released:
			return errors.New("it was closed")
		case <-ctx.Done():
			s.client.workers.close()
			session.end()
			return nil
		}
	}
	session.end()
	return errDisowned
}
