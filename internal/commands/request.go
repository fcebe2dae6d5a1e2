// Package commands is the one entrance to the game. A front end turns its input
// into a Request, calls Bot.Handle, and shows the Reply. Each command is
// declared once, in a file of its own; registration, parsing, autocomplete, help
// and the command reference all come from that declaration.
package commands

import (
	"psibot/internal/campaign"
	"psibot/internal/chart"
	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/store"
)

// The ids that a front end supplies.
type (
	// A User is a Discord user's id, or a name at the terminal table.
	User = rules.User
	// A Channel is where a command was given; for a thread, that is its parent.
	Channel = campaign.Channel
	// A Role is a Discord role's id.
	Role = campaign.Role
)

// A Request is a command, a press of a button, or a call for suggestions.
type Request struct {
	Receipt store.Receipt // so that a repeat changes nothing; may be 0
	Server  store.Server  // 0 in a direct message, or where only the user has installed the app
	Channel Channel
	User    User
	Roles   []Role
	Manager bool // has Manage Server

	Command string            // "character create"
	Options map[string]string // as text, whatever their type
	File    []byte            // what a file option holds
	Focus   string            // the option being typed, in a call for suggestions

	Button string   // in place of Command: the ID of what was pressed
	Picked []string // the entries chosen, if that was a menu
}

// LargestFile is the limit on a Request's File, in bytes.
const LargestFile = 25 << 20

// A Reply is what to show: at least one message, unless it is for suggestions.
type Reply struct {
	Messages    []Message // in order: a private one comes first if the command's options hold a secret
	Suggestions []string
}

// A Message fits within Discord's limits.
type Message struct {
	Private bool
	Settles Settling
	Ping    User
	Tone    Tone
	Title   markup.Text
	Body    markup.Text
	Menus   []Menu
	Rows    [][]Button
	File    *File
	Chart   *chart.Chart
}

// A Settling is what a message may do to the one whose button was pressed,
// which then loses its old buttons.
type Settling int

// The ways to settle.
const (
	Apart    Settling = iota // nothing: it is a message of its own
	Replaces                 // a page, or a sheet being made
	Extends                  // the answer to a prompt, whose dice should stay in view
)

// A Tone is a message's colour.
type Tone int

// The tones.
const (
	Plain Tone = iota
	Psionic
	Waiting
	Refused
)

// A Button sends its ID back in a Request.
type Button struct {
	ID, Label string
	Style     Style
}

// A Style is a button's weight.
type Style int

// The styles.
const (
	Quiet Style = iota
	Inviting
	Grave
)

// A Menu sends its ID back in a Request, with up to Most of its Entries.
type Menu struct {
	ID, Hint string
	Entries  []string
	Most     int
}

// A File is an attachment.
type File struct {
	Name string
	Data []byte
}
