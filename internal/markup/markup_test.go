package markup

import (
	"errors"
	"strings"
	"testing"
	"unicode"

	"psibot/internal/text"
)

func TestOnlyTextIsLeftUnescaped(t *testing.T) {
	type name string
	if got := F("**%s** %s %s %d", "*a*", name("- b_"), Text("`c`"), 4); got != "**\\*a\\*** \\- b\\_ `c` 4" {
		t.Error(got)
	}
}

func TestErrorsListsAndEmojiAreEscaped(t *testing.T) {
	if got := F("%s %s %s at 08:00", errors.New("*a*"), []string{"_b_"}, ":100:"); got != `\*a\* \[\_b\_\] \:100: at 08:00` {
		t.Error(got)
	}
}

// Whatever is escaped reads back as it was, with no style applied and nothing that steers a terminal.
func FuzzEscape(f *testing.F) {
	for _, s := range []string{"Io` **20** ||", "@everyone <@1>", "1. x\n# y", "\x1b[31m\u202e\u009b", `\`,
		"~~a~~ https://b.example"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		marked := Style{Bold: [2]string{"!", "!"}, Struck: [2]string{"!", "!"}, Code: [2]string{"!", "!"}}
		if got := Escape(s).Render(marked); got != text.Inert(s) || strings.ContainsFunc(got, unicode.IsControl) {
			t.Errorf("%q reads back as %q", s, got)
		}
	})
}
