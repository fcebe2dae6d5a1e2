// Package console is the terminal table: the same commands, through the same
// code, with no Discord account.
package console

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"psibot/internal/campaign"
	"psibot/internal/commands"
	"psibot/internal/refuse"
	"psibot/internal/rules/dice"
	"psibot/internal/text"
)

// The table is one server, whose manager is its first user.
const (
	server  = 1
	manager = "gm"
)

// A Table is people at one keyboard.
type Table struct {
	// Folder is where files are read from and saved to; empty is the working directory.
	Folder string

	bot     *commands.Bot
	dice    *dice.Queue
	out     io.Writer
	look    look
	user    commands.User
	channel commands.Channel
	shown   []shown
}

// New seats gm in general. It puts a queue of faces in front of the bot's dice.
func New(bot commands.Bot, out io.Writer) *Table {
	queue := &dice.Queue{Then: bot.Dice}
	bot.Dice = queue
	return &Table{bot: &bot, dice: queue, out: out, look: plain, user: manager, channel: "general"}
}

func (t *Table) prompt() string { return string(t.user) + "> " }

// Transcribe plays each line of input, printing it after the prompt and then its replies.
func (t *Table) Transcribe(in io.Reader) error {
	lines := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	for {
		line, err := lines.ReadString('\n')
		if line = strings.TrimSpace(text.Inert(line)); line != "" {
			t.print(t.prompt() + text.Shorten(line, longestLine))
			t.Do(line)
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

const longestLine = 20_000

const verbs = "a /command, as USER, in CHANNEL, press LABEL, dice d6 2 2 5, or # a comment"

// Do plays one line.
func (t *Table) Do(line string) {
	var err error
	verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	switch rest = text.Clean(rest); {
	case len(line) > longestLine:
		err = refuse.Because("A line can be %d bytes long at most.", longestLine)
	case verb == "" || verb[0] == '#':
	case verb[0] == '/':
		err = t.command(line)
	default:
		err = t.aside(strings.ToLower(verb), rest)
	}
	if err != nil {
		t.show(commands.Refusal(err.Error()), -1)
	}
}

func (t *Table) aside(verb, rest string) error {
	name := strings.ToLower(strings.TrimLeft(rest, "@#"))
	switch {
	case verb == "help":
		return t.command("/help " + rest)
	case rest == "":
	case verb == "as":
		if err := campaign.CheckUser(commands.User(name)); err != nil || name == "" {
			return refuse.Because("A user's name is one word, of up to 32 letters and digits.")
		}
		t.user = commands.User(name)
		return nil
	case verb == "in":
		parent, _, _ := strings.Cut(name, "/") // a thread follows its parent
		t.channel = commands.Channel(text.Shorten(parent, 100))
		return nil
	case verb == "press":
		return t.press(strings.Trim(rest, quotes))
	case verb == "dice":
		return t.queue(strings.Fields(strings.ReplaceAll(name, ",", " ")))
	}
	return refuse.Because("I expected %s.", verbs)
}

func (t *Table) request() commands.Request {
	return commands.Request{Server: server, Channel: t.channel, User: t.user, Manager: t.user == manager}
}

func (t *Table) command(line string) (err error) {
	r := t.request()
	if r.Command, r.Options, err = Parse(line); err != nil {
		return err
	}
	if path := r.Options["file"]; path != "" {
		if r.File, err = t.readFile(path); err != nil {
			return err
		}
	}
	t.show(t.bot.Handle(r), -1)
	return nil
}

func (t *Table) queue(words []string) error {
	numbers := make([]int, len(words))
	for i, word := range words {
		if i == 0 {
			word = strings.TrimPrefix(word, "d")
		}
		numbers[i], _ = strconv.Atoi(word)
	}
	if len(words) < 2 || words[0][0] != 'd' || slices.Contains(numbers, 0) {
		return refuse.Because("Give the size of die, then its faces: dice d6 2 2 5.")
	}
	return t.dice.Push(numbers[0], numbers[1:]...)
}

// print ignores failure: with nowhere to write, there is nobody to tell.
func (t *Table) print(line string) { _, _ = fmt.Fprintln(t.out, line) }
