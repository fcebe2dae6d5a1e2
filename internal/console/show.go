package console

import (
	"strings"

	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/text"
)

// A look is how replies are drawn.
type look struct {
	markup.Style
	margins map[reply.Tone]string
	faint   [2]string
}

var plain = look{Style: markup.Plain}

var coloured = look{
	Style: markup.Style{Bold: [2]string{"\x1b[1m", "\x1b[22m"}, Struck: [2]string{"\x1b[9m", "\x1b[29m"}, Code: [2]string{"\x1b[36m", "\x1b[39m"}},
	margins: map[reply.Tone]string{
		reply.Plain: "\x1b[90m▌\x1b[0m", reply.Psionic: "\x1b[35m▌\x1b[0m", reply.Waiting: "\x1b[33m▌\x1b[0m", reply.Refused: "\x1b[31m▌\x1b[0m",
	},
	faint: [2]string{"\x1b[2m", "\x1b[22m"},
}

func wrap(pair [2]string, s string) string { return pair[0] + s + pair[1] }

// show prints a reply. pressed is the place in t.shown of the message that it answers, or -1.
func (t *Table) show(answer reply.Reply, pressed int) {
	var b strings.Builder
	for i, m := range answer.Messages {
		margin := t.look.margins[m.Tone]
		if margin == "" {
			margin = " "
		}
		for _, line := range t.lines(m) {
			b.WriteString(strings.TrimRight(margin+" "+line, " ") + "\n")
		}
		if i < len(answer.Messages)-1 {
			b.WriteByte('\n')
		}
		t.remember(m, pressed)
		pressed = -1
	}
	t.print(b.String())
}

func (t *Table) lines(m reply.Message) (lines []string) {
	if m.Private {
		lines = append(lines, wrap(t.look.faint, "(private to "+string(t.user)+")"))
	}
	for _, ping := range m.Pings {
		lines = append(lines, wrap(t.look.Code, "@"+ping))
	}
	if m.Title != "" {
		lines = append(lines, wrap(t.look.Bold, m.Title.Render(markup.Plain)))
	}
	if m.Body != "" {
		lines = append(lines, strings.Split(m.Body.Render(t.look.Style), "\n")...)
	}
	if m.Chart != nil {
		lines = append(append(lines, ""), m.Chart.Lines()...)
	}
	if m.File != nil {
		lines = append(lines, text.Inert(t.saveFile(m.File)))
	}
	for _, menu := range m.Menus {
		lines = append(lines, menu.Hint+": "+t.labels(text.Names(menu.Entries, func(e reply.Entry) string { return e.Label })))
	}
	for _, row := range m.Rows {
		lines = append(lines, t.labels(text.Names(row, func(b reply.Button) string { return b.Label })))
	}
	return lines
}

func (t *Table) labels(labels []string) string {
	return wrap(t.look.Code, text.Inert("["+strings.Join(labels, "] [")+"]"))
}
