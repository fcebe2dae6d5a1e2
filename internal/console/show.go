package console

import (
	"cmp"
	"slices"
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
	Style: markup.Style{Bold: [2]string{"\x1b[1m", "\x1b[22m"}, Struck: [2]string{"\x1b[9m", "\x1b[29m"},
		Code: [2]string{"\x1b[36m", "\x1b[39m"}},
	margins: map[reply.Tone]string{
		reply.Plain: "\x1b[90m▌\x1b[0m", reply.Psionic: "\x1b[35m▌\x1b[0m", reply.Waiting: "\x1b[33m▌\x1b[0m",
		reply.Refused: "\x1b[31m▌\x1b[0m",
	},
	faint: [2]string{"\x1b[2m", "\x1b[22m"},
}

func wrap(pair [2]string, s string) string { return pair[0] + s + pair[1] }

// show prints a reply. pressed is the place in t.shown of the message that it answers, or -1.
func (t *Table) show(answer reply.Reply, pressed int) {
	var b strings.Builder
	for i, m := range answer.Messages {
		b.WriteString(t.framed(m, t.lines(m)))
		if i < len(answer.Messages)-1 {
			b.WriteByte('\n')
		}
		if t.remember(m, pressed) {
			pressed = -1
		}
	}
	if form := answer.Form; form != nil {
		t.forms[t.user] = &openForm{*form, pressed}
		b.WriteString(t.formLines(form))
	}
	t.print(b.String())
}

// framed puts a message's margin before each of its lines.
func (t *Table) framed(m reply.Message, lines []string) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(strings.TrimRight(cmp.Or(t.look.margins[m.Tone], " ")+" "+line, " ") + "\n")
	}
	return b.String()
}

func (t *Table) render(said markup.Text) []string {
	style := t.look.Style
	style.Moment = t.relative
	return strings.Split(said.Render(style), "\n")
}

func (t *Table) formLines(form *reply.Form) string {
	lines := []string{wrap(t.look.Bold, text.Inert(form.Title))}
	for _, field := range form.Fields {
		lines = append(lines, text.Inert(strings.TrimSuffix(field.Label+": "+field.Hint, " ")))
	}
	how := "fill " + strings.Join(slices.Repeat([]string{"TEXT"}, len(form.Fields)), " | ")
	return "  " + strings.Join(append(lines, wrap(t.look.faint, "(answer with: "+how+")")), "\n  ") + "\n"
}

func (t *Table) lines(m reply.Message) (lines []string) {
	if m.Private {
		lines = append(lines, wrap(t.look.faint, "(private to "+string(t.user)+")"))
	}
	if m.Pings != nil {
		lines = append(lines, wrap(t.look.Code, "@"+strings.Join(m.Pings, " @")))
	}
	if m.Title != "" {
		lines = append(lines, wrap(t.look.Bold, m.Title.Render(markup.Plain)))
	}
	if m.Body != "" {
		lines = append(lines, t.render(m.Body)...)
	}
	for _, block := range m.Blocks {
		if m.Body != "" || len(m.Blocks) > 1 {
			lines = append(lines, "")
		}
		if lines = append(lines, t.render(block.Text)...); len(block.Buttons) > 0 {
			lines = append(lines, t.buttons(block.Buttons))
		}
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
		lines = append(lines, t.buttons(row))
	}
	return lines
}

func (t *Table) buttons(row []reply.Button) string {
	return t.labels(text.Names(row, func(b reply.Button) string { return b.Label }))
}
func (t *Table) labels(labels []string) string {
	return wrap(t.look.Code, text.Inert("["+strings.Join(labels, "] [")+"]"))
}
