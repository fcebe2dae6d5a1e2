package discordtest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Command is a registered command, subcommand or option.
type Command struct {
	Type                   int
	Name, Description      string
	Required, Autocomplete bool
	Choices                []Choice
	Options                []Command
	MinValue               float64 `json:"min_value"`
	MaxValue               float64 `json:"max_value"`
	MaxLength              int     `json:"max_length"`
	Contexts               []int
	IntegrationTypes       []int `json:"integration_types"`
}

// A Choice is a fixed choice or a suggestion.
type Choice struct{ Name, Value string }

// A Message is what the bot sent.
type Message struct {
	Content     string
	Embeds      []Embed
	Components  []Component
	Flags       int
	Mentions    *struct{ Parse, Users []string } `json:"allowed_mentions"`
	Attachments []struct{ Filename, Description string }
	Choices     []Choice

	Callback int               `json:"-"` // its type; 0 for a follow-up or an edit
	Files    map[string][]byte `json:"-"`
	Private  bool              `json:"-"`
	id       string
}

// An Embed is the part of one that the bot uses.
type Embed struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Color       int    `json:"color"`
}

// A Component is a row, a button or a menu.
type Component struct {
	Type        int
	CustomID    string `json:"custom_id"`
	Label       string
	Placeholder string
	MaxValues   int `json:"max_values"`
	Options     []struct{ Label, Value string }
	Components  []Component
}

// Text is all that a reader sees, in Markdown.
func (m Message) Text() string {
	lines := []string{m.Content}
	for _, e := range m.Embeds {
		lines = append(lines, e.Title, e.Description)
	}
	return strings.Join(lines, "\n")
}

// Controls returns the buttons and menus.
func (m Message) Controls() (controls []Component) {
	for _, row := range m.Components {
		controls = append(controls, row.Components...)
	}
	return controls
}

// faults collects breaches of limits.
type faults []error

func (f *faults) within(what string, n, low, high int) {
	if n < low || n > high {
		*f = append(*f, fmt.Errorf("%s is %d, outside %d to %d", what, n, low, high))
	}
}

func (f *faults) length(what, s string, low, high int) int {
	f.within("the length of "+what, utf8.RuneCountInString(s), low, high)
	return utf8.RuneCountInString(s)
}

func (f *faults) unless(ok bool, breach string) {
	if !ok {
		*f = append(*f, errors.New(breach))
	}
}

func (f *faults) choices(choices []Choice) (size int) {
	f.within("the number of choices", len(choices), 0, 25)
	for _, c := range choices {
		size += f.length("a choice's name", c.Name, 1, 100) + f.length("a choice's value", c.Value, 1, 100)
	}
	return size
}

var nameForm = regexp.MustCompile(`^[a-z_-]{1,32}$`)

func (c Command) check() (size int, err error) {
	var f faults
	f.unless(nameForm.MatchString(c.Name), "the name "+c.Name+" is not allowed")
	f.unless(!c.Autocomplete || c.Choices == nil, c.Name+" has both choices and autocomplete")
	f.within("the number of options", len(c.Options), 0, 25)
	f.within("max_length", c.MaxLength, 0, 6000)
	size = len(c.Name) + f.length(c.Name+"'s description", c.Description, 1, 100) + f.choices(c.Choices)
	for i, option := range c.Options {
		f.unless(!option.Required || i == 0 || c.Options[i-1].Required, option.Name+" is required, and follows an option that is not")
		f.unless(!slices.ContainsFunc(c.Options[:i], func(o Command) bool { return o.Name == option.Name }), option.Name+" is there twice")
		more, err := option.check()
		size, f = size+more, append(f, err)
	}
	return size, errors.Join(f...)
}

func (m Message) check() error {
	var f faults
	f.choices(m.Choices)
	if m.Callback == suggestions || m.Callback == deferral {
		return errors.Join(f...)
	}
	f.unless(m.Mentions != nil && m.Mentions.Parse != nil && len(m.Mentions.Parse) == 0, "mentions in the text would ping")
	f.unless(strings.TrimSpace(m.Text()) != "", "the message is empty")
	f.length("the content", m.Content, 0, 2000)
	f.within("the number of embeds", len(m.Embeds), 0, 10)
	total := 0
	for _, e := range m.Embeds {
		f.unless(e.Title+e.Description != "", "an embed is empty")
		total += f.length("a title", e.Title, 0, 256) + f.length("a description", e.Description, 0, 4096)
	}
	f.within("the length of the embeds", total, 0, 6000)
	for _, a := range m.Attachments {
		f.within("the size of "+a.Filename, len(m.Files[a.Filename]), 1, 10<<20)
		f.length("alt text", a.Description, 0, 1024)
	}
	f.within("the number of rows", len(m.Components), 0, 5)
	for _, row := range m.Components {
		f.within("the length of a row", len(row.Components), 1, 5)
	}
	seen := map[string]bool{}
	for _, c := range m.Controls() {
		f.length("a custom_id", c.CustomID, 1, 100)
		f.unless(!seen[c.CustomID], "the custom_id "+c.CustomID+" is there twice")
		seen[c.CustomID] = true
		if c.Type == button {
			f.length("a label", c.Label, 1, 80)
			continue
		}
		f.within("the length of a menu", len(c.Options), max(c.MaxValues, 1), 25)
		f.length("a placeholder", c.Placeholder, 0, 150)
		for _, o := range c.Options {
			f.length("a menu's entry", o.Label, 1, 100)
		}
	}
	return errors.Join(f...)
}
