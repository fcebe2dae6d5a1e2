// Package text tidies, compares and decodes what people type and upload.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Clean returns s as one composed line with single spaces, without the
// characters that steer a terminal or reorder the text around them.
func Clean(s string) string {
	if !plainASCII(s) {
		s = norm.NFC.String(strings.Map(visible, s))
	}
	if strings.Contains(s, "  ") {
		return strings.Join(strings.Fields(s), " ")
	}
	return strings.TrimSpace(s)
}

// Inert removes the same characters as Clean and changes nothing else.
func Inert(s string) string {
	if plainASCII(s) {
		return s
	}
	return strings.Map(visible, s)
}

func plainASCII(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return true
}

func visible(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r == '\u200c', r == '\u200d', r >= '\U000e0020' && r <= '\U000e007f':
		return r // joiners and tags are part of emoji, and of Persian and Indic words
	case unicode.In(r, unicode.Cc, unicode.Cf), strings.ContainsRune("\u115f\u1160\u2800\u3164\uffa0", r):
		return -1
	}
	return r
}

// Fold returns the form in which names are compared: without case, accents,
// invisible characters or a particular kind of apostrophe.
func Fold(s string) string {
	s = Clean(s)
	if plainASCII(s) {
		return strings.ToLower(strings.ReplaceAll(s, "`", "'"))
	}
	s = norm.NFKD.String(strings.ReplaceAll(s, "´", "'"))
	return Clean(strokes.Replace(strings.Map(bare, cases.Fold().String(s))))
}

// Unicode does not decompose these, though people read them as accents.
var strokes = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ı", "i", "æ", "ae", "œ", "oe")

func bare(r rune) rune {
	switch {
	case strings.ContainsRune("‘’‛ʼʻ`′", r):
		return '\''
	case r >= '\u0300' && r <= '\u036f', unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	}
	return r
}

// Length counts characters as Discord does.
func Length(s string) int { return utf8.RuneCountInString(s) }

// Shorten cuts s to at most limit characters, ending a cut with an ellipsis.
func Shorten(s string, limit int) string {
	if len(s) <= limit || Length(s) <= limit {
		return s
	}
	return string([]rune(s)[:limit-1]) + "…"
}
