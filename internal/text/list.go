package text

import (
	"strconv"
	"strings"
)

// Split reads a list typed with commas, leaving out empty items.
func Split(list string) []string { return SplitOn(list, ",;，、") }

// SplitOn reads a list parted by any of the separators.
func SplitOn(list, separators string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Join writes "a, b and c", with conjunction in place of "and".
func Join[S ~string](items []S, conjunction string) string {
	var b strings.Builder
	for i, item := range items {
		if i > 0 && i == len(items)-1 {
			b.WriteString(" " + conjunction + " ")
		} else if i > 0 {
			b.WriteString(", ")
		}
		b.WriteString(string(item))
	}
	return b.String()
}

// Strings converts a list of named strings.
func Strings[S ~string](items []S) []string {
	out := make([]string, len(items))
	for i, item := range items {
		out[i] = string(item)
	}
	return out
}

// Count writes "1 rest" or "3 rests".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if stem, ok := strings.CutSuffix(noun, "ie"); ok && strings.HasSuffix(strings.ToLower(stem), "d") {
		return strconv.Itoa(n) + " " + stem + "ice"
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
