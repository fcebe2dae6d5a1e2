package discord

import (
	"bytes"
	"encoding/binary"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// A socket is a gateway connection, seen inside its TLS. discordgo gives no
// hooks for the five things below, so they are done here, beneath it:
//
//   - A heartbeat that goes unanswered ends the connection.
//   - A connection that has failed is shut before discordgo can send close code
//     1000, which would forfeit the session.
//   - discordgo answers "invalid session" by identifying at once, outside any
//     back-off or budget. That frame is stopped.
//   - The code with which Discord closed is kept; discordgo only logs it.
//   - Interactions are renamed, so that discordgo passes them on raw. It would
//     otherwise spend a quarter of a quick roll's time filling a struct that
//     lacks fields which the bot needs.
type socket struct {
	net.Conn
	patience time.Duration

	writes    atomic.Int32
	waiting   atomic.Bool
	invalid   atomic.Bool // Discord has disowned the session
	closeCode atomic.Int32
	once      sync.Once
	released  chan struct{} // closed when discordgo has let go
}

const (
	// The first writes are the HTTP upgrade, and the identify or resume.
	loginWrites = 2
	// After them, only an identify is longer than a heartbeat or a close frame.
	longestHeartbeat = 64
)

var errInvalidSession = errors.New("the session is no longer valid")

func (s *socket) Write(p []byte) (int, error) {
	if s.writes.Add(1) > loginWrites {
		if len(p) > longestHeartbeat {
			s.invalid.Store(true)
			s.cut()
			return 0, errInvalidSession
		}
		if !s.waiting.Swap(true) {
			_ = s.SetReadDeadline(time.Now().Add(s.patience)) // fails only once closed, as the write then does
		}
	}
	return s.Conn.Write(p)
}

func (s *socket) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	renameInteractions(p[:n])
	if code := closeCode(p[:n]); code != 0 {
		s.closeCode.Store(int32(code))
		s.cut()
	} else if err != nil {
		s.cut()
	} else if s.waiting.Load() {
		_ = s.SetReadDeadline(time.Time{}) // likewise
		s.waiting.Store(false)
	}
	return n, err
}

// The names of an interaction's event. One that arrives split between two reads keeps the first.
const interactionEvent, renamedEvent = "INTERACTION_CREATE", "interaction_create"

// renameInteractions cannot touch what users type, in which quotes are escaped.
func renameInteractions(data []byte) {
	const key = `"t":"`
	for {
		at := bytes.Index(data, []byte(key+interactionEvent+`"`))
		if at < 0 {
			return
		}
		data = data[at+len(key):]
		copy(data, renamedEvent)
	}
}

// closeCode returns the code of a close frame that ends the data, if it is one
// of Discord's own. JSON text cannot look like one, as its first byte is a control character.
func closeCode(data []byte) int {
	const closeFrame, longest = 0x88, 127
	for tail := data[max(len(data)-longest, 0):]; ; tail = tail[1:] {
		at := bytes.IndexByte(tail, closeFrame)
		if at < 0 || len(tail)-at < 4 {
			return 0
		}
		tail = tail[at:]
		if code := int(binary.BigEndian.Uint16(tail[2:])); int(tail[1]) == len(tail)-2 && code/100 == 40 {
			return code
		}
	}
}

func (s *socket) cut() { _ = s.Conn.Close() } // it may be closed already

func (s *socket) Close() error {
	s.once.Do(func() { close(s.released) })
	return s.Conn.Close()
}
