package discordtest

import (
	"slices"
	"strings"
)

// Discord's numbers for kinds of interaction, callback and component, and for a message's flags.
const (
	slashCommand, componentUse, autocomplete, modalSubmit            = 2, 3, 4, 5
	newMessage, deferral, deferredUpdate, update, suggestions, modal = 4, 5, 6, 7, 8, 9
	row, button, menu, textInput                                     = 1, 2, 3, 4
	section, textDisplay, container, label                           = 9, 10, 17, 18
	ephemeral, componentsV2                                          = 1 << 6, 1 << 15
)

// A Message is what the bot sent: a message as it now stands, a form, suggestions or a deferral.
type Message struct {
	Content     string
	Embeds      []Embed
	Components  []Component
	Flags       int
	Mentions    *struct{ Parse, Users []string } `json:"allowed_mentions"`
	Attachments []Attachment
	Choices     []Choice
	Title       string // a form's
	CustomID    string `json:"custom_id"` // likewise

	Callback int               `json:"-"` // its type; 0 for a follow-up or an edit
	Files    map[string][]byte `json:"-"`
	Private  bool              `json:"-"`
	ID       string            `json:"-"` // an update has that of the message that it replaces
	opener   *Message          // the message whose button opened a form
}

// An Attachment describes a file.
type Attachment struct {
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

// An Embed is the part of one that the bot used before Components V2.
type Embed struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Color       int    `json:"color"`
}

// A Component is any part of a message or a form.
type Component struct {
	Type        int         `json:"type"`
	Colour      int         `json:"accent_color,omitempty"`
	Content     string      `json:"content,omitempty"`
	CustomID    string      `json:"custom_id,omitempty"`
	Label       string      `json:"label,omitempty"`
	Style       int         `json:"style,omitempty"`
	Placeholder string      `json:"placeholder,omitempty"`
	MaxValues   int         `json:"max_values,omitempty"`
	MaxLength   int         `json:"max_length,omitempty"`
	Required    *bool       `json:"required,omitempty"`
	Options     []Entry     `json:"options,omitempty"`
	Components  []Component `json:"components,omitempty"`
	Accessory   *Component  `json:"accessory,omitempty"` // a section's
	Input       *Component  `json:"component,omitempty"` // a label's
}

// An Entry is one choice in a menu.
type Entry struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
}

// flatten lists components with all that they hold, in reading order.
func flatten(components []Component) (all []Component) {
	for _, c := range components {
		all = append(append(all, c), flatten(c.Components)...)
		for _, child := range []*Component{c.Accessory, c.Input} {
			if child != nil {
				all = append(all, *child)
			}
		}
	}
	return all
}

func (m Message) parts(types ...int) []Component {
	return slices.DeleteFunc(flatten(m.Components), func(c Component) bool { return !slices.Contains(types, c.Type) })
}

// Text is all that a reader sees but the controls, in Markdown.
func (m Message) Text() string {
	lines := []string{m.Title, m.Content}
	for _, e := range m.Embeds {
		lines = append(lines, e.Title, e.Description)
	}
	for _, c := range m.parts(textDisplay, label) {
		lines = append(lines, c.Content+c.Label)
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// Controls returns the buttons and menus.
func (m Message) Controls() []Component { return m.parts(button, menu) }

// A Tap is a button, or one entry of a menu.
type Tap struct {
	Label, About string
	ID           string
	Value        string // empty for a button
}

// Taps lists all that can be tapped, in reading order.
func (m Message) Taps() (taps []Tap) {
	for _, c := range m.Controls() {
		if c.Type == button {
			taps = append(taps, Tap{Label: c.Label, ID: c.CustomID})
		}
		for _, e := range c.Options {
			taps = append(taps, Tap{e.Label, e.Description, c.CustomID, e.Value})
		}
	}
	return taps
}

// Labels lists the labels of the Taps.
func (m Message) Labels() (labels []string) {
	for _, tap := range m.Taps() {
		labels = append(labels, tap.Label)
	}
	return labels
}

// A Field is one box of a form.
type Field struct {
	Label    string
	Longest  int // 0 for Discord's own limit
	Required bool
	id       string
}

// Fields lists a form's boxes.
func (m Message) Fields() (fields []Field) {
	for _, c := range m.parts(label) {
		if in := c.Input; in != nil {
			fields = append(fields, Field{c.Label, in.MaxLength, in.Required == nil || *in.Required, in.CustomID})
		}
	}
	return fields
}

// IsForm reports whether it is a modal, to be filled.
func (m Message) IsForm() bool { return m.Callback == modal }

// IsDeferral reports whether it only asks for more time.
func (m Message) IsDeferral() bool { return m.Callback == deferral || m.Callback == deferredUpdate }

// IsRefusal reports whether it has the colour of the bot's refusals.
func (m Message) IsRefusal() bool {
	const red = 0xda373c
	return slices.ContainsFunc(m.Components, func(c Component) bool { return c.Colour == red })
}
