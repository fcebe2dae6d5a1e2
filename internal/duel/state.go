package duel

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// A State is all that there is to a duel: the seed gives every die, so the rest follows from the choices.
type State struct {
	System  rules.System
	Seed    uint32
	choices string // a letter for each, from a for the first option
}

// ErrGarbled refuses a state that no duel could have reached.
var ErrGarbled = refuse.Because("That button is from no duel that I can play. /duel starts a new one.")

func (s State) then(option int) State {
	s.choices += string(rune('a' + option))
	return s
}

// String writes "cairn.3k9z.bca.1x2y3z". It ends in a checksum, or a damaged seed would pass for another duel.
func (s State) String() string {
	written := fmt.Sprintf("%s.%s.%s", s.System, strconv.FormatUint(uint64(s.Seed), 36), s.choices)
	return written + "." + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(written))), 36)
}

// Parse reads what String wrote.
func Parse(written string) (State, error) {
	parts := strings.Split(written, ".")
	if len(parts) != 4 {
		return State{}, ErrGarbled
	}
	seed, err := strconv.ParseUint(parts[1], 36, 32)
	s := State{System: rules.System(parts[0]), Seed: uint32(seed), choices: parts[2]}
	if err != nil || s.String() != written {
		return State{}, ErrGarbled
	}
	return s, nil
}
