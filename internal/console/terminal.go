package console

import (
	"errors"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// Converse plays at a terminal, with line editing, history, completion and
// colour, until Ctrl-D, Ctrl-C or "quit".
func (t *Table) Converse(in, out *os.File) error {
	before, err := term.MakeRaw(int(in.Fd()))
	if err != nil {
		return err
	}
	defer func() { _ = term.Restore(int(in.Fd()), before) }() // nothing more can be done for a terminal that has gone
	terminal := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, out}, "")
	t.out = terminal
	if os.Getenv("NO_COLOR") == "" {
		t.look = coloured
	}
	terminal.AutoCompleteCallback = func(line string, at int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		completed, choices := t.Complete(line[:at])
		if completed == line[:at] && len(choices) > 1 {
			t.print(wrap(t.look.faint, strings.Join(choices, " · ")))
		}
		return completed + line[at:], len(completed), true
	}
	for {
		if width, height, err := term.GetSize(int(out.Fd())); err == nil && width > 0 {
			_ = terminal.SetSize(width, height) // it fails only in redrawing, which the next read does again
		}
		terminal.SetPrompt(t.prompt())
		line, err := terminal.ReadLine()
		if errors.Is(err, io.EOF) || line == "quit" || line == "exit" {
			return nil
		} else if err != nil {
			return err
		}
		t.Do(line)
	}
}
