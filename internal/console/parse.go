package console

import (
	"regexp"
	"slices"
	"strings"

	"psibot/internal/commands"
	"psibot/internal/refuse"
	"psibot/internal/router"
	"psibot/internal/text"
)

const quotes = `"“”„`

var optionStart = regexp.MustCompile(`(?:^|\s)([A-Za-z_]+):`)

// Parse reads a line such as `/attack mode:"Mind Spike" dice:2`. As in
// Discord's client, a value without quotes runs on to the next option.
func Parse(line string) (name string, options map[string]string, err error) {
	command, rest, err := parseName(line)
	if err != nil {
		return "", nil, err
	}
	options = map[string]string{}
	for rest = strings.TrimSpace(rest); rest != ""; rest = strings.TrimSpace(rest) {
		at := optionStart.FindStringSubmatchIndex(rest)
		if at == nil || at[0] > 0 { // "/roll 2d6" gives the first option without naming it
			if len(options) > 0 || len(command.Options) == 0 {
				return "", nil, refuse.Because("I cannot place “%s”. It goes: %s, with each option as name:value.",
					text.Shorten(rest, 40), command.Usage())
			}
			options[command.Options[0].Name], rest = value(rest)
			continue
		}
		option := strings.ToLower(rest[at[2]:at[3]])
		if _, twice := options[option]; twice {
			return "", nil, refuse.Because("“%s” is given twice.", option)
		}
		if command.Option(option) == nil {
			return "", nil, refuse.Because("/%s has no option “%s”. It goes: %s. Put quotes round a value that holds a colon.",
				command.Name, option, command.Usage())
		}
		options[option], rest = value(rest[at[1]:])
	}
	return command.Name, options, nil
}

// value splits off what an option holds.
func value(s string) (held, rest string) {
	if inside := strings.TrimSpace(s); strings.IndexAny(inside, quotes) == 0 {
		inside = string([]rune(inside)[1:])
		// The closing quote is the first that ends the line or comes before another option.
		for i, r := range inside {
			if after := inside[i+len(string(r)):]; strings.ContainsRune(quotes, r) && endsValue(after) {
				return inside[:i], after
			}
		}
	}
	for _, at := range optionStart.FindAllStringIndex(s, -1) {
		if s[at[0]] == ' ' || s[at[0]] == '\t' {
			return strings.TrimSpace(s[:at[0]]), s[at[0]:]
		}
	}
	return strings.TrimSpace(s), ""
}

func endsValue(after string) bool {
	at := optionStart.FindStringIndex(strings.TrimSpace(after))
	return strings.TrimSpace(after) == "" || after[0] == ' ' && at != nil && at[0] == 0
}

func parseName(line string) (command *router.Command, rest string, err error) {
	name := ""
	rest = strings.TrimPrefix(strings.TrimSpace(line), "/")
	for command == nil {
		var word string
		word, rest, _ = strings.Cut(strings.TrimSpace(rest), " ")
		command = commands.Find(name + strings.ToLower(word))
		if command != nil {
			break
		}
		next := nextWords(name)
		if name != "" && (word == "" || strings.Contains(word, ":")) {
			return nil, "", refuse.Because("/%sneeds one of %s.", name, text.Join(next, "or"))
		}
		i, err := text.Pick("command", word, next)
		if err != nil {
			return nil, "", err
		}
		command, name = commands.Find(name+next[i]), name+next[i]+" "
	}
	return command, rest, nil
}

// nextWords returns the words that can follow prefix in a command's name.
func nextWords(prefix string) (words []string) {
	for _, command := range commands.All() {
		if rest, ok := strings.CutPrefix(command.Name, prefix); ok {
			word, _, _ := strings.Cut(rest, " ")
			words = append(words, word)
		}
	}
	return slices.Compact(words)
}
