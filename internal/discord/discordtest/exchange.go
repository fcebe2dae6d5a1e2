package discordtest

import (
	"slices"
	"sync"
	"time"
)

// An Exchange is one interaction, and what the bot has sent in answer.
type Exchange struct {
	Token string

	user    User
	kind    int
	payload []byte
	pressed *Message
	arrived chan struct{} // holds a signal once there is a new message

	mu       sync.Mutex
	tries    int
	messages []Message
}

// Messages returns what has arrived so far.
func (x *Exchange) Messages() []Message {
	x.mu.Lock()
	defer x.mu.Unlock()
	return slices.Clone(x.messages)
}

// Within waits for so many messages, and reports whether they came.
func (x *Exchange) Within(limit time.Duration, count int) bool {
	for timeout := time.After(limit); len(x.Messages()) < count; {
		select {
		case <-x.arrived:
		case <-timeout:
			return false
		}
	}
	return true
}

// Message waits for the ith message, counting from 0.
func (x *Exchange) Message(i int) Message {
	x.user.Server.tb.Helper()
	if !x.Within(patience, i+1) {
		x.user.Server.tb.Fatalf("message %d never came in answer to %s; there were %+v", i, x.payload, x.Messages())
	}
	return x.Messages()[i]
}

// Answer waits for the first message that is not a deferral.
func (x *Exchange) Answer() Message {
	x.user.Server.tb.Helper()
	if m := x.Message(0); !m.IsDeferral() {
		return m
	}
	return x.Message(1)
}

// Deliver sends the interaction to the bot, once more if it has been sent before.
func (x *Exchange) Deliver() *Exchange {
	guild := ""
	if x.user.Guild != "" {
		guild = ID(x.user.Guild)
	}
	x.user.Server.Dispatch(guild, "INTERACTION_CREATE", x.payload)
	return x
}

// Forget lets go of an exchange, so that a long run does not pile them up.
func (x *Exchange) Forget() {
	s := x.user.Server
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.exchanges, x.Token)
}
