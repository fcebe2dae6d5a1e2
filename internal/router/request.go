// Package router is the machinery beneath the commands: how they and their
// options are declared, read and found, and how a button names one.
package router

import (
	"psibot/internal/campaign"
	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/store"
)

// The ids that a front end supplies.
type (
	// A User is a Discord user's id, or a name at the terminal table.
	User = rules.User
	// A Channel is a channel's id, or a thread's.
	Channel = campaign.Channel
	// A Role is a Discord role's id.
	Role = campaign.Role
)

// A Request is a command, a press of a button, a filled form, or a call for suggestions.
type Request struct {
	Receipt store.Receipt // so that a repeat changes nothing; may be 0
	Server  store.Server  // 0 in a direct message, or where only the user has installed the app
	Channel Channel       // for a thread, its parent, whose campaign it plays
	Place   Channel       // the thread, or else the channel again
	User    User
	Roles   []Role
	Manager bool // has Manage Server
	CanPost bool // the bot may post in Place by itself

	Command string            // "character create"
	Options map[string]string // as text, whatever their type
	Focus   string            // the option being typed, in a call for suggestions
	// Fetch returns what the file option holds, or TooLarge. It is called only for a user who may import.
	Fetch func(largest int) ([]byte, error)

	Button string   // in place of Command: the ID of a button, a menu or a form
	Picked []string // the values chosen in a menu
	Filled []string // what was written in each field of a form
}

// TooLarge is the refusal of a file over a limit in bytes.
func TooLarge(limit int) error {
	return refuse.Because("The file is too large: the limit is %d MiB.", limit>>20)
}
