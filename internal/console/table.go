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
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"psibot/internal/campaign"
	"psibot/internal/commands"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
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
	user    router.User
	channel router.Channel
	shown   []shown
	place   router.Channel // the thread, or else the channel
	forms   map[router.User]*openForm
	skipped time.Duration // the real time that wait has added
}

// New seats gm in general. It puts a queue of faces in front of the bot's dice.
func New(bot commands.Bot, out io.Writer) *Table {
	queue := &dice.Queue{Then: bot.Dice}
	bot.Dice = queue
	t := &Table{bot: &bot, dice: queue, out: out, look: plain, user: manager, channel: "general", place: "general"}
	t.forms = map[router.User]*openForm{}
	clock := bot.Now
	if clock == nil {
		clock = time.Now
	}
	bot.Now = func() time.Time { return clock().Add(t.skipped) }
	return t
}

func (t *Table) prompt() string { return string(t.user) + "> " }

// Transcribe plays each line of input, printing it after the prompt and then its replies.
func (t *Table) Transcribe(in io.Reader) error {
	lines := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	for {
		read, err := lines.ReadString('\n')
		for _, line := range text.SplitOn(read, "\r") {
			line = text.Inert(line)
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

const verbs = "a /command, as USER, in CHANNEL, press LABEL, fill TEXT, wait 12h, dice d6 2 2 5, or # a comment"

// Do plays one line, and shows and returns the reply, if it has one.
func (t *Table) Do(line string) reply.Reply {
	r, pressed, err := t.read(line)
	var answer reply.Reply
	switch {
	case err != nil:
		answer = reply.Refusal(err.Error())
	case r.Command == "" && r.Button == "":
		return answer
	default:
		answer = t.bot.Handle(r)
	}
	t.show(answer, pressed)
	t.passTime(0)
	return answer
}

// read returns the request that a line makes, and for a press the place in
// t.shown of the message pressed, or -1. A line that is only for the table makes none.
func (t *Table) read(line string) (r router.Request, pressed int, err error) {
	verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	verb, rest = strings.ToLower(verb), text.Clean(rest)
	switch {
	case len(line) > longestLine:
		err = refuse.Because("A line can be %d bytes long at most.", longestLine)
	case verb == "" || verb[0] == '#':
	case verb[0] == '/' || verb == "help":
		r, err = t.command(line)
	case verb == "fill":
		return t.fill(rest)
	case verb == "press" && rest != "":
		return t.press(strings.Trim(rest, quotes))
	default:
		err = t.aside(verb, strings.ToLower(strings.TrimLeft(rest, "@#")))
	}
	return r, -1, err
}

func (t *Table) aside(verb, name string) error {
	switch {
	case name == "":
	case verb == "as":
		err := campaign.CheckUser(router.User(name))
		if err == nil {
			t.user = router.User(name)
		}
		return err
	case verb == "in":
		parent, _, _ := strings.Cut(name, "/") // a thread follows its parent
		t.channel, t.place = router.Channel(text.Shorten(parent, 100)), router.Channel(text.Shorten(name, 200))
		return nil
	case verb == "wait":
		return t.wait(name)
	case verb == "dice":
		return t.queue(strings.Fields(strings.ReplaceAll(name, ",", " ")))
	}
	return refuse.Because("I expected %s.", verbs)
}

func (t *Table) request() router.Request {
	return router.Request{Server: server, Channel: t.channel, Place: t.place, CanPost: true, User: t.user,
		Manager: t.user == manager}
}

func (t *Table) command(line string) (r router.Request, err error) {
	r = t.request()
	r.Command, r.Options, err = Parse(line)
	if path := r.Options["file"]; err == nil && path != "" {
		r.Fetch = func(largest int) ([]byte, error) { return t.readFile(path, largest) }
	}
	return r, err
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
