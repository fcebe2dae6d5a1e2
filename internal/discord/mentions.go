package discord

import (
	"regexp"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/text"
)

// commandIDs holds the id that Discord gave each top-level command.
type commandIDs map[string]string

// An escape is matched too, so that what users wrote is passed over.
var mention = regexp.MustCompile(`\\.|</[^:<>]+:0>|<@[^>]*>`)

// resolve gives each mention of a command its id. One that Discord would not
// know, of a command or of a user, becomes plain words.
func (ids commandIDs) resolve(t markup.Text) markup.Text {
	if !strings.Contains(string(t), "<") {
		return t
	}
	return markup.Text(mention.ReplaceAllStringFunc(string(t), func(found string) string {
		if user, ok := strings.CutPrefix(found, "<@"); ok {
			user = strings.TrimSuffix(user, ">")
			if !isSnowflake(strings.TrimPrefix(user, "&")) {
				return string(markup.Escape("@" + strings.TrimPrefix(user, "&")))
			}
		}
		if command, ok := strings.CutPrefix(found, "</"); ok {
			command = strings.TrimSuffix(command, ":0>")
			top, _, _ := strings.Cut(command, " ")
			if ids[top] == "" {
				return "`/" + command + "`"
			}
			return "</" + command + ":" + ids[top] + ">"
		}
		return found
	}))
}

// fit resolves some texts and holds them to a total length. They lose
// the commands' long ids before they lose any words.
func (ids commandIDs) fit(parts []markup.Text, limit int) []markup.Text {
	fitted, length := make([]markup.Text, len(parts)), 0
	for i, part := range parts {
		fitted[i] = ids.resolve(part)
		length += fitted[i].Length()
	}
	if length <= limit {
		return fitted
	}
	for i, part := range parts {
		fitted[i] = ""
		if limit > 0 {
			fitted[i] = markup.Text(text.Shorten(string(commandIDs(nil).resolve(part)), limit))
		}
		limit -= fitted[i].Length()
	}
	return fitted
}
