package gear

import (
	"regexp"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/text"
)

const (
	separators = ",;，、|•·\n"
	openers    = "([{（"
	closers    = ")]}）"
	mostParts  = 2 * MostItems // not every part is an item
)

var (
	link     = regexp.MustCompile(`\[([^\[\]]*)\]\([^()\s]*[/#][^()\s]*\)`)
	emphasis = regexp.MustCompile(`\d\*\d|[*_` + "`" + `\\]`)
)

// Plain returns a line without Markdown's emphasis and links.
func Plain(line string) string {
	if strings.Contains(line, "](") {
		line = link.ReplaceAllString(line, "$1")
	}
	if strings.ContainsAny(line, "*_`\\") {
		line = emphasis.ReplaceAllStringFunc(line, func(mark string) string {
			if len(mark) > 1 {
				return mark // a product, as in d6*10
			}
			return ""
		})
	}
	return text.Clean(line)
}

// Split parts a list at the commas, semicolons and line ends that are outside
// brackets, and makes each part Plain.
func Split(list string) ([]string, error) {
	if length := text.Length(list); length > LongestList {
		return nil, refuse.Because("That has %d characters; the limit is %d.", length, LongestList)
	}
	var parts []string
	depth, start := 0, 0
	for at, r := range list + "," {
		switch {
		case strings.ContainsRune(openers, r):
			depth++
		case strings.ContainsRune(closers, r):
			depth--
		case depth == 0 && strings.ContainsRune(separators, r):
			if part := strings.TrimLeft(Plain(list[start:at]), "-–— "); part != "" {
				parts = append(parts, part)
			}
			start = at + len(string(r))
		}
		if len(parts) > mostParts {
			return nil, refuse.Because("“%s” has more than %d parts.", excerpt(list), mostParts)
		}
		if depth < 0 {
			return nil, refuse.Because("“%s” closes a bracket that was never opened.", excerpt(list[start:at]+string(r)))
		}
	}
	if depth > 0 {
		return nil, refuse.Because("“%s” opens a bracket that is never closed.", excerpt(list[start:]))
	}
	return parts, nil
}

func excerpt(part string) string { return text.Shorten(text.Clean(part), 80) }

// unbracket returns what a part says before its brackets, what is in each pair, and what follows them.
func unbracket(part string) (before string, within []string, after string) {
	first := strings.IndexAny(part, openers)
	if first < 0 {
		return part, nil, ""
	}
	var rest strings.Builder
	depth, start := 0, 0
	for at, r := range part[first:] {
		switch {
		case strings.ContainsRune(openers, r):
			if depth++; depth == 1 {
				start = first + at + len(string(r))
			}
		case strings.ContainsRune(closers, r):
			if depth--; depth == 0 {
				within = append(within, part[start:first+at])
			}
		case depth == 0:
			rest.WriteRune(r)
		}
	}
	return strings.TrimSpace(part[:first]), within, text.Clean(rest.String())
}

var conjunction = regexp.MustCompile(`(?i)(?:^| )(?:and/or|and|or|plus|&|\+|/) `)

// Unjoin parts "sword (d8) or bow (d6)" and "Sword and Shield", and leaves "Flint and steel" whole.
func Unjoin(part string) (pieces []string) {
	if counted.MatchString(part) {
		return []string{part}
	}
	start, scanned, depth := 0, 0, 0
	for _, at := range conjunction.FindAllStringIndex(part, MostItems) {
		depth += nesting(part[scanned:at[0]])
		scanned = at[0]
		left, right := part[start:max(start, at[0])], part[at[1]:]
		if depth == 0 && (left == "" || endsInBracket(left) || isKnown(left) && isKnown(firstName(right))) {
			if left != "" {
				pieces = append(pieces, left)
			}
			start = at[1]
		}
	}
	return append(pieces, part[start:])
}

func nesting(s string) (depth int) {
	for _, r := range s {
		if strings.ContainsRune(openers, r) {
			depth++
		} else if strings.ContainsRune(closers, r) {
			depth--
		}
	}
	return depth
}

func endsInBracket(s string) bool { return strings.TrimRight(s, closers) != s }

// firstName returns the words up to the next bracket or conjunction.
func firstName(s string) string {
	s = s[:min(len(s), LongestName)]
	if at := conjunction.FindStringIndex(s); at != nil {
		s = s[:at[0]]
	}
	name, _, _ := unbracket(s)
	return name
}
