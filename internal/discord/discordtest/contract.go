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
		f.unless(!option.Required || i == 0 || c.Options[i-1].Required, option.Name+" is required, and follows one that is not")
		twice := slices.ContainsFunc(c.Options[:i], func(o Command) bool { return o.Name == option.Name })
		f.unless(!twice, option.Name+" is there twice")
		more, err := option.check()
		size, f = size+more, append(f, err)
	}
	return size, errors.Join(f...)
}

// Check returns the ways in which a message or a form breaks Discord's contract, or the bot's own rule on pings.
func (m Message) Check() error {
	var f faults
	switch {
	case m.IsDeferral():
		f.unless(m.Flags&^ephemeral == 0, "a deferral takes only the ephemeral flag")
	case m.Callback == suggestions:
		f.choices(m.Choices)
	case m.IsForm():
		f.form(m)
	default:
		f.message(m)
	}
	f.components(flatten(m.Components))
	return errors.Join(f...)
}

func (f *faults) form(m Message) {
	f.length("a form's custom_id", m.CustomID, 1, 100)
	f.length("a form's title", m.Title, 1, 45)
	f.within("the number of fields", len(m.Components), 1, 5)
	f.only("a form", m.Components, label, textDisplay)
}

var (
	snowflakeForm = regexp.MustCompile(`^[1-9][0-9]*$`)
	// The id in a mention of a user, a role or a command. An escape is matched so as to be passed over.
	mentionForm = regexp.MustCompile(`\\.|<(?:@&?|/[^:>]*:)([^>]*)>`)
)

func (f *faults) message(m Message) {
	f.unless(strings.TrimSpace(m.Text()) != "", "the message is empty")
	f.unless(m.Mentions != nil && m.Mentions.Parse != nil && len(m.Mentions.Parse) == 0, "mentions in the text would ping")
	if m.Mentions != nil {
		for _, id := range m.Mentions.Users {
			f.unless(snowflakeForm.MatchString(id), "allowed_mentions has the malformed id "+id)
		}
	}
	for _, found := range mentionForm.FindAllStringSubmatch(m.Text(), -1) {
		f.unless(found[1] == "" || snowflakeForm.MatchString(found[1]), found[0]+" has a malformed id")
	}
	for _, a := range m.Attachments {
		f.within("the size of "+a.Filename, len(m.Files[a.Filename]), 1, 10<<20)
		f.length("alt text", a.Description, 0, 1024)
	}
	f.unless(len(m.Embeds) == 0, "an embed is hidden from anyone with link previews off, and cannot go with Components V2")
	if m.Flags&componentsV2 == 0 {
		f.length("the content", m.Content, 0, 2000)
		f.within("the number of rows", len(m.Components), 0, 5)
		f.only("a plain message", m.Components, row)
		return
	}
	f.unless(m.Content == "" && len(m.Attachments) == 0, "a Components V2 message has content or a file")
	f.only("a message", m.Components, container, section, textDisplay, row)
	f.within("the number of components", len(flatten(m.Components)), 1, 40)
	total := 0
	for _, c := range m.parts(textDisplay) {
		total += utf8.RuneCountInString(c.Content)
	}
	f.within("the length of the text", total, 1, 4000)
}

func (f *faults) only(where string, components []Component, types ...int) {
	for _, c := range components {
		f.unless(slices.Contains(types, c.Type), fmt.Sprintf("%s cannot hold a component of type %d", where, c.Type))
	}
}

func (f *faults) components(all []Component) {
	seen := map[string]bool{}
	for _, c := range all {
		f.component(c)
		if c.Type == button || c.Type == menu || c.Type == textInput {
			f.length("a custom_id", c.CustomID, 1, 100)
			f.unless(!seen[c.CustomID], "the custom_id "+c.CustomID+" is there twice")
			seen[c.CustomID] = true
		}
	}
}

func (f *faults) component(c Component) {
	switch c.Type {
	case container:
		f.within("the length of a container", len(c.Components), 1, 39)
		f.only("a container", c.Components, section, textDisplay, row)
	case section:
		f.within("the length of a section", len(c.Components), 1, 3)
		f.only("a section", c.Components, textDisplay)
		f.unless(c.Accessory != nil && c.Accessory.Type == button, "a section has no button")
	case textDisplay:
		f.length("a text display", strings.TrimSpace(c.Content), 1, 4000)
	case row:
		f.within("the length of a row", len(c.Components), 1, 5)
		if len(c.Components) != 1 || c.Components[0].Type != menu {
			f.only("a row of buttons", c.Components, button)
		}
	case button:
		f.length("a button's label", c.Label, 1, 80)
		f.within("a button's style", c.Style, 1, 4)
	case menu:
		f.menu(c)
	case label:
		f.length("a field's label", c.Label, 1, 45)
		f.unless(c.Input != nil && c.Input.Type == textInput, "a label has no text input")
	case textInput:
		f.unless(c.Label == "", "a text input has a label of its own")
		f.within("a text input's style", c.Style, 1, 2)
		f.within("max_length", c.MaxLength, 0, 4000)
		f.length("a field's placeholder", c.Placeholder, 0, 100)
	}
}

func (f *faults) menu(c Component) {
	f.within("the length of a menu", len(c.Options), max(c.MaxValues, 1), 25)
	f.length("a placeholder", c.Placeholder, 0, 150)
	seen := map[string]bool{}
	for _, e := range c.Options {
		f.length("an entry's label", e.Label, 1, 100)
		f.length("an entry's value", e.Value, 1, 100)
		f.length("an entry's description", e.Description, 0, 100)
		f.unless(!seen[e.Value], "the value "+e.Value+" is there twice")
		seen[e.Value] = true
	}
}
