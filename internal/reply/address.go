package reply

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A control's ID is "command|stamp|option|option". The stamp is blank on one that works anywhere.
const (
	separator = "|"
	unstamped = "?"
)

// LongestID is Discord's limit.
const LongestID = 100

// ID returns that of a control which works only in this campaign, once the reply has been stamped.
func ID(command string, options ...string) string { return address(command, unstamped, options) }

// AnywhereID returns that of a control which needs no campaign.
func AnywhereID(command string, options ...string) string { return address(command, "", options) }

func address(command, stamp string, options []string) string {
	return strings.Join(append([]string{command, stamp}, options...), separator)
}

// Press returns a button with an ID.
func Press(label string, style Style, command string, options ...string) Button {
	return Button{ID: ID(command, options...), Label: label, Style: style}
}

// CommandOf returns the command that an ID names.
func CommandOf(id string) string {
	command, _, _ := strings.Cut(id, separator)
	return command
}

// Split returns an ID's stamp and up to so many options. Only the last may hold the separator.
func Split(id string, options int) (stamp string, values []string) {
	fields := append(strings.SplitN(id, separator, options+2), "")
	return fields[1], fields[min(2, len(fields)-1) : len(fields)-1]
}

// Stamp says on each control where and when it was made. It asks for the stamp only if there is a control.
func (r *Reply) Stamp(stamp func() string) {
	stamp = sync.OnceValue(stamp)
	mark := func(id *string) {
		command, rest, _ := strings.Cut(*id, separator)
		if options, ok := strings.CutPrefix(rest, unstamped); ok {
			*id = command + separator + stamp() + options
		}
	}
	if r.Form != nil {
		mark(&r.Form.ID)
	}
	for _, m := range r.Messages {
		for i := range m.Menus {
			mark(&m.Menus[i].ID)
		}
		for row := range m.buttonRows {
			for i := range row {
				mark(&row[i].ID)
			}
		}
	}
}

func (m Message) buttonRows(yield func([]Button) bool) {
	for _, block := range m.Blocks {
		if !yield(block.Buttons) {
			return
		}
	}
	slices.Values(m.Rows)(yield)
}

// Buttons returns all of the message's, from the top.
func (m Message) Buttons() []Button { return slices.Concat(slices.Collect(m.buttonRows)...) }

// Digits writes a number as an option.
func Digits[N ~int | ~uint32 | ~uint64](n N) string { return strconv.FormatUint(uint64(n), 10) }
