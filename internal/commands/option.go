package commands

import (
	"cmp"
	"strconv"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/refuse"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// An Option is one of a command's inputs.
type Option struct {
	Name     string
	About    string // 100 characters at most
	Type     router.Type
	Required bool
	Min, Max int // a Number's range; for Text, Max is the most characters, or 0 for usualLength
	Choices  []string

	suggest func(c *call, typed string) []string
}

const (
	usualLength = 200
	noteLength  = 500
	listLength  = 3000
)

// Suggests reports whether the option autocompletes.
func (o Option) Suggests() bool { return o.suggest != nil }

// Longest is the most characters that a Text option takes.
func (o Option) Longest() int { return cmp.Or(o.Max, usualLength) }

func required(o Option) Option {
	o.Required = true
	return o
}

func number(name, about string, low, high int) Option {
	return Option{Name: name, About: about, Type: router.Number, Min: low, Max: high}
}

func flag(name, about string) Option { return Option{Name: name, About: about, Type: router.Flag} }

// id is an option that a button carries.
func id(name string) Option { return required(number(name, "", 0, 1<<31-1)) }

// normal returns a value in its one standard form, or "" if it is blank.
func (o Option) normal(typed string) (string, error) {
	if o.Type == router.Text && text.Length(typed) > o.Longest() {
		return "", refuse.Because("“%s” takes %d characters at most, not %d.", o.Name, o.Longest(), text.Length(typed))
	}
	typed = text.Clean(typed)
	if typed == "" {
		return "", nil
	}
	switch {
	case o.Choices != nil:
		return text.PickFrom(o.Name, typed, o.Choices, func(choice string) string { return choice })
	case o.Type == router.Number:
		n, err := strconv.Atoi(strings.Replace(text.Fold(typed), "−", "-", 1))
		if err != nil {
			return "", refuse.Because("“%s” must be a whole number from %d to %d, not “%s”.", o.Name, o.Min, o.Max, text.Shorten(typed, 40))
		}
		return strconv.Itoa(n), refuse.Outside("“"+o.Name+"”", n, o.Min, o.Max)
	case o.Type == router.Flag:
		yes, err := parseFlag(o.Name, typed)
		return strconv.FormatBool(yes), err
	case o.Type == router.UserID || o.Type == router.RoleID:
		typed = strings.ToLower(strings.TrimPrefix(typed, "@"))
		return typed, campaign.CheckUser(rules.User(typed))
	}
	return typed, nil
}

func parseFlag(name, typed string) (bool, error) {
	switch text.Fold(typed) {
	case "true", "yes", "y", "on", "1":
		return true, nil
	case "false", "no", "n", "off", "0":
		return false, nil
	}
	return false, refuse.Because("“%s” must be true or false, not “%s”.", name, text.Shorten(typed, 40))
}

// args are a call's options, checked and in standard form.
type args map[string]string

// parse checks what was given. Suggestions are wanted of commands half typed,
// so with lenient whatever is wrong is only left out.
func (c *Command) parse(given map[string]string, lenient bool) (args, error) {
	parsed, known := make(args, len(given)), 0
	for _, option := range c.Options {
		typed, ok := given[option.Name]
		if ok {
			known++
		}
		switch value, err := option.normal(typed); {
		case err == nil && value != "":
			parsed[option.Name] = value
		case lenient:
		case err != nil:
			return nil, err
		case option.Required:
			return nil, refuse.Because("/%s needs “%s”. It goes: %s", c.Name, option.Name, c.Usage())
		}
	}
	if known < len(given) && !lenient {
		return nil, refuse.Because("That is not how /%s goes now. It goes: %s", c.Name, c.Usage())
	}
	return parsed, nil
}

func (a args) has(name string) bool    { return a[name] != "" }
func (a args) flag(name string) bool   { return a[name] == "true" }
func (a args) id(name string) rules.ID { return rules.ID(a.number(name, 0)) }

func (a args) number(name string, otherwise int) int {
	if n, err := strconv.Atoi(a[name]); err == nil {
		return n
	}
	return otherwise
}

// optional returns nil for a number that was left out.
func (a args) optional(name string) *int {
	if !a.has(name) {
		return nil
	}
	return new(a.number(name, 0))
}

// without refuses options that mean nothing in this use, rather than ignore them.
func (a args) without(why string, names ...string) error {
	for _, name := range names {
		if a.has(name) {
			return refuse.Because("Leave “%s” out: %s.", name, why)
		}
	}
	return nil
}
