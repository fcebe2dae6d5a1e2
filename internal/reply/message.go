// Package reply is what the bot says, in the one shape that both front ends
// show: messages with their controls, forms, and pages. It knows no game.
package reply

import (
	"psibot/internal/chart"
	"psibot/internal/markup"
	"psibot/internal/text"
)

// A Reply is one of three things: messages, a form, or suggestions.
type Reply struct {
	Messages    []Message // in order: a private one comes first if the command's options hold a secret
	Form        *Form
	Suggestions []string
}

// A Message is shown in the order of its fields.
type Message struct {
	Private   bool
	Placement Placement
	Tone      Tone

	Pings  []string // users' ids
	Title  markup.Text
	Body   markup.Text
	Blocks []Block
	Chart  *chart.Chart
	File   *File
	Menus  []Menu
	Rows   [][]Button
}

// A Block is text with the buttons that act on it, five at most.
type Block struct {
	Text    markup.Text
	Buttons []Button
}

// A Placement is where a message goes when it answers a press. The message
// that was pressed loses its old buttons to one that does not stand Alone.
type Placement int

// The placements.
const (
	Alone   Placement = iota
	Replace           // a page, or a step of a panel
	Append            // the answer to a prompt, whose dice should stay in view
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

// A Button sends its ID back in a request.
type Button struct {
	ID, Label string
	Style     Style
}

// A Style is a button's weight.
type Style int

// The styles.
const (
	Secondary Style = iota
	Primary
	Danger
)

// A Menu sends its ID back in a request, with the values of up to Most of its entries.
type Menu struct {
	ID, Hint string
	Entries  []Entry
	Most     int
}

// An Entry is one choice in a menu. About is a line on it, and may be empty.
type Entry struct{ Label, Value, About string }

// A Form sends its ID back in a request, with what was written in each field.
type Form struct {
	ID, Title string
	Fields    []Field
}

// A Field is one box of a form.
type Field struct {
	Label, Hint string
	Longest     int
	Paragraph   bool
	Optional    bool
}

// A File is an attachment.
type File struct {
	Name string
	Data []byte
}

// Say returns a reply of some messages.
func Say(messages ...Message) Reply { return Reply{Messages: messages} }

// Refusal is the private reply that says why nothing was done.
func Refusal(why string) Reply {
	return Say(Message{Private: true, Tone: Refused, Body: markup.Escape(text.Shorten(why, 1800))})
}
