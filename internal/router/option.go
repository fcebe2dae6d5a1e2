package router

import (
	"cmp"
	"strconv"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// A Type is what an option holds.
type Type int

// The types.
const (
	Text Type = iota
	Number
	Flag
	UserID
	RoleID
	Attachment
)

// A Spec is one of a command's inputs, as a front end needs to know it.
type Spec struct {
	Name     string
	About    string // 100 characters at most
	Type     Type
	Required bool
	Min, Max int // a Number's range; for Text, Max is the most characters, or 0 for the usual
	Choices  []string

	suggest Suggester
	isID    bool
}

// A Suggester completes an option. The other options are as far as they could be read.
type Suggester func(s *play.Scene, in Args, typed string) []string

// Suggests reports whether the option autocompletes.
func (o Spec) Suggests() bool { return o.suggest != nil }

// Longest is the most characters that a Text option takes.
func (o Spec) Longest() int { return cmp.Or(o.Max, 200) }

// An Option is a Spec that knows the type of its value.
type Option[T any] struct {
	Spec
	read func(normal string) T
}

// An Input is an Option, whatever its type.
type Input interface{ spec() Spec }

func (o Spec) spec() Spec { return o }

// Options lists a command's, the required ones first.
func Options(inputs ...Input) []Spec { return text.Map(inputs, Input.spec) }

func asIs[T ~string](normal string) T { return T(normal) }

// Words declares an option that holds text.
func Words(name, about string) Option[string] {
	return Option[string]{Spec{Name: name, About: about}, asIs[string]}
}

// OneOf declares one that holds one of some values.
func OneOf[T ~string](name, about string, values ...T) Option[T] {
	return Option[T]{Spec{Name: name, About: about, Choices: text.Strings(values)}, asIs[T]}
}

// Int declares one that holds a whole number.
func Int(name, about string, low, high int) Option[int] {
	return Option[int]{Spec{Name: name, About: about, Type: Number, Min: low, Max: high}, func(normal string) int {
		n, _ := strconv.Atoi(normal) // it has been checked
		return n
	}}
}

// Bool declares one that is true or false.
func Bool(name, about string) Option[bool] {
	return Option[bool]{Spec{Name: name, About: about, Type: Flag}, func(normal string) bool { return normal == "true" }}
}

// Someone declares one that holds a user.
func Someone(name, about string) Option[User] {
	return Option[User]{Spec{Name: name, About: about, Type: UserID}, asIs[User]}
}

// SomeRole declares one that holds a role.
func SomeRole(name, about string) Option[Role] {
	return Option[Role]{Spec{Name: name, About: about, Type: RoleID}, asIs[Role]}
}

// File declares a command's file, which Call.File fetches.
func File(about string) Spec {
	return Spec{Name: "file", About: about, Type: Attachment, Required: true}
}

// ID declares an id that a button carries.
func ID[T ~uint32](name string) Option[T] {
	return Option[T]{Spec{Name: name, Required: true, isID: true}, func(normal string) T {
		n, _ := strconv.ParseUint(normal, 10, 32) // it has been checked
		return T(n)
	}}
}

// Needed returns the option as one that must be given.
func (o Option[T]) Needed() Option[T] {
	o.Required = true
	return o
}

// UpTo returns the option with another limit on its length.
func (o Option[T]) UpTo(characters int) Option[T] {
	o.Max = characters
	return o
}

// Suggesting returns the option with autocomplete.
func (o Option[T]) Suggesting(suggest Suggester) Option[T] {
	o.suggest = suggest
	return o
}

// Described returns the option with other words on it.
func (o Option[T]) Described(about string) Option[T] {
	o.About = about
	return o
}

// Given reports whether the option has a value.
func (o Spec) Given(in Args) bool { return in.values[o.Name] != "" }

// In returns the option's value, which is zero if it was left out.
func (o Option[T]) In(in Args) T { return o.Or(in, *new(T)) }

// Or returns the option's value, or another if it was left out.
func (o Option[T]) Or(in Args, otherwise T) T {
	if !o.Given(in) {
		return otherwise
	}
	return o.read(in.values[o.Name])
}

// IfGiven returns nil for an option that was left out.
func (o Option[T]) IfGiven(in Args) *T {
	if !o.Given(in) {
		return nil
	}
	return new(o.In(in))
}

// normal returns a value in its one standard form, or "" if it is blank.
func (o Spec) normal(typed string) (string, error) {
	if o.Type == Text && text.Length(typed) > o.Longest() {
		return "", refuse.Because("“%s” takes %d characters at most, not %d.", o.Name, o.Longest(), text.Length(typed))
	}
	typed = text.Clean(typed)
	switch {
	case typed == "":
		return "", nil
	case o.isID:
		_, err := strconv.ParseUint(typed, 10, 32)
		return typed, err
	case o.Choices != nil:
		return text.PickFrom(o.Name, typed, o.Choices, asIs[string])
	case o.Type == Number:
		n, err := strconv.Atoi(strings.Replace(text.Fold(typed), "−", "-", 1))
		if err != nil {
			return "", refuse.Because("“%s” must be a whole number from %d to %d, not “%s”.",
				o.Name, o.Min, o.Max, text.Shorten(typed, 40))
		}
		return strconv.Itoa(n), refuse.Outside("“"+o.Name+"”", n, o.Min, o.Max)
	case o.Type == Flag:
		yes, err := ParseFlag(o.Name, typed)
		return strconv.FormatBool(yes), err
	case o.Type == UserID || o.Type == RoleID:
		typed = strings.ToLower(strings.TrimPrefix(typed, "@"))
		return typed, campaign.CheckUser(rules.User(typed))
	}
	return typed, nil
}

// ParseFlag reads true or false, as people write them.
func ParseFlag(name, typed string) (bool, error) {
	switch text.Fold(typed) {
	case "true", "yes", "y", "on", "1":
		return true, nil
	case "false", "no", "n", "off", "0":
		return false, nil
	}
	return false, refuse.Because("“%s” must be true or false, not “%s”.", name, text.Shorten(typed, 40))
}
