package gear

import (
	"slices"
	"strings"

	"psibot/internal/text"
)

var irregular = map[string]string{
	"staves": "staff", "teeth": "tooth", "mice": "mouse", "geese": "goose", "oxen": "ox", "children": "child",
}

// endings makes one of those that differ by number: wolves and wolf, but also gloves and glove.
var endings = [][2]string{
	{"che", "ch"}, {"she", "sh"}, {"sse", "ss"}, {"xe", "x"}, {"oe", "o"}, {"ie", "y"}, {"ve", "f"}, {"fe", "f"}, {"men", "man"},
}

// key is the same for a name's singular and plural, however it is spaced. It need not be a word.
func key(name string) string {
	var stems strings.Builder
	for _, word := range text.SplitOn(text.Fold(name), " -") {
		if one, found := irregular[word]; found {
			word = one
		}
		stems.WriteString(stem(word))
	}
	return stems.String()
}

func stem(word string) string {
	if len(word) > 2 && !strings.HasSuffix(word, "ss") {
		word = strings.TrimSuffix(word, "s")
	}
	for _, ending := range endings {
		if root, found := strings.CutSuffix(word, ending[0]); found {
			return root + ending[1]
		}
	}
	return word
}

// SameName reports whether two names differ at most in case, accents, spacing or number.
func SameName(a, b string) bool { return key(a) == key(b) }

// Find returns the index of the item that was meant, typed as the sheet shows it, by its name
// in the singular or plural, or by a part that only one name has. Of several with one name it takes the first.
func Find(items []Item, typed string) (int, error) {
	typed = text.Shorten(Plain(typed), LongestName+LongestNote+LongestName)
	name, _, _ := unbracket(typed)
	uncounted, _, _ := readHead(name)
	for _, matches := range []func(Item) bool{
		func(i Item) bool { return text.Fold(i.String()) == text.Fold(typed) },
		func(i Item) bool { return text.Fold(i.Name) == text.Fold(name) },
		func(i Item) bool { return SameName(i.Name, name) },
		func(i Item) bool { return SameName(i.Name, uncounted) },
	} {
		if at := slices.IndexFunc(items, matches); at >= 0 {
			return at, nil
		}
	}
	var names []string
	for _, item := range items {
		if !slices.Contains(names, item.Name) {
			names = append(names, item.Name)
		}
	}
	at, err := text.Search("item", uncounted, names)
	if err != nil {
		return 0, err
	}
	return slices.IndexFunc(items, func(i Item) bool { return i.Name == names[at] }), nil
}

// nameAlone is the name that is stored: "2 Torches" are two of "Torch".
func (i Item) nameAlone() string {
	if i.Count > 1 {
		return singularIfKnown(i.Name)
	}
	return i.Name
}

func singularIfKnown(name string) string {
	if usual, found := lookUp(name); found && strings.EqualFold(name, plural(usual.Name)) && len(name) > len(usual.Name) {
		return text.Clean(string([]rune(name)[:text.Length(usual.Name)]))
	}
	return name
}

func pluralIfKnown(name string) string {
	if usual, found := lookUp(name); found && strings.EqualFold(name, usual.Name) {
		return plural(name)
	}
	return name
}

func plural(name string) string {
	switch {
	case strings.HasSuffix(name, "ch"), strings.HasSuffix(name, "ss"):
		return name + "es"
	case strings.HasSuffix(name, "s"):
		return name
	}
	return name + "s"
}
