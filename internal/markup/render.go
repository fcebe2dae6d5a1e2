package markup

import (
	"strconv"
	"strings"
	"time"
)

// A Style is what stands for each kind of markup outside Discord.
type Style struct {
	Bold, Struck, Code [2]string // opening and closing
	// Moment writes a real time. Without it one is written in UTC.
	Moment func(unix int64) string
}

// Plain is the style for text that carries no formatting.
var Plain = Style{Struck: [2]string{"(", ")"}}

// Render returns t with its escapes resolved and its markup in the given style.
func (t Text) Render(style Style) string {
	var b strings.Builder
	var bold, struck, code int
	toggle := func(pair [2]string, open *int) {
		b.WriteString(pair[*open])
		*open ^= 1
	}
	for s := string(t); s != ""; {
		step := 1
		switch {
		case s[0] == '`':
			toggle(style.Code, &code)
		case code == 1:
			b.WriteByte(s[0])
		case s[0] == '\\' && len(s) > 1:
			b.WriteByte(s[1])
			step = 2
		case strings.HasPrefix(s, "**"):
			toggle(style.Bold, &bold)
			step = 2
		case strings.HasPrefix(s, "~~"):
			toggle(style.Struck, &struck)
			step = 2
		case strings.HasPrefix(s, "<@"):
			id, _, _ := strings.Cut(s[2:], ">")
			b.WriteString("@" + strings.TrimPrefix(id, "&"))
			step = min(len(id)+3, len(s))
		case strings.HasPrefix(s, "<#"):
			id, _, _ := strings.Cut(s[1:], ">")
			b.WriteString(id)
			step = min(len(id)+2, len(s))
		case strings.HasPrefix(s, "<t:"):
			digits, _, _ := strings.Cut(s[3:], ":R>")
			b.WriteString(style.moment(digits))
			step = min(len(digits)+6, len(s))
		case strings.HasPrefix(s, "</"):
			name, _, _ := strings.Cut(s[1:], ":0>")
			b.WriteString(style.Code[0] + name + style.Code[1])
			step = min(len(name)+4, len(s))
		default:
			b.WriteByte(s[0])
		}
		s = s[step:]
	}
	return b.String()
}

func (style Style) moment(digits string) string {
	unix, _ := strconv.ParseInt(digits, 10, 64) // Moment wrote them
	if style.Moment != nil {
		return style.Moment(unix)
	}
	return time.Unix(unix, 0).UTC().Format("2006-01-02 15:04 UTC")
}
