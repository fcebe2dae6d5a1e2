package console

import (
	"fmt"
	"io"
	"log/slog"
	"maps"
	"strings"
	"testing"

	"psibot/internal/commands"
	"psibot/internal/reply"
	"psibot/internal/rules/dice"
	"psibot/internal/store"
)

func sample(tb testing.TB, out io.Writer) *Table {
	db, err := store.OpenScratch()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = db.Close() }) // it keeps nothing
	table := New(commands.Bot{Store: db, Dice: dice.Seeded(1), Log: slog.New(slog.DiscardHandler)}, out)
	table.Folder = tb.TempDir()
	table.SeatSample()
	return table
}

func TestParse(t *testing.T) {
	want := map[string]string{"mode": "Mind Spike", "dice": "2"}
	for _, line := range []string{`/attack mode:"Mind Spike" dice:2`, `/ATTACK Mode: Mind Spike  dice: 2`,
		`/att mode:“Mind Spike” dice:2`, `/attack Mind Spike dice:2`} {
		if name, options, err := Parse(line); name != "attack" || !maps.Equal(options, want) {
			t.Errorf("%s: %s %v %v", line, name, options, err)
		}
	}
	for line, cause := range map[string]string{"/attack dice:1 dice:2": "twice", "/attack power:x": "no option",
		"/character": "needs one of", "/atack": "Did you mean attack"} {
		if _, _, err := Parse(line); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestTabCompletes(t *testing.T) {
	table := sample(t, io.Discard)
	for typed, want := range map[string]string{
		"/att": "/attack ", "/character cr": "/character create ", "/attack mo": "/attack mode:",
		"/attack mode:m":   `/attack mode:"Mind Spike" `,
		"/attack target:g": "/attack target:Ghoul ", "/rest length:n": "/rest length:night ", "/c": "/c",
	} {
		if got, _ := table.Complete(typed); got != want {
			t.Errorf("%s becomes %s; want %s", typed, got, want)
		}
	}
}

func TestEveryHintWorks(t *testing.T) {
	table := sample(t, io.Discard)
	for _, line := range strings.Split(sampleHints, "\n")[1:] {
		if answer := table.Do(line); answer.Messages != nil && answer.Messages[0].Tone == reply.Refused {
			t.Errorf("%s: %s", line, answer.Messages[0].Body)
		}
	}
}

func TestATranscriptIsPlainHoweverItsInputWasSaved(t *testing.T) {
	var out strings.Builder
	table := sample(t, &out)
	out.Reset()
	if err := table.Transcribe(strings.NewReader("\ufeffas Bob\r\n\r\n/roll dice:2 # \x1b[2Jclear\r/time")); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); !strings.HasPrefix(got, "ann> as Bob\nbob> /roll") || strings.ContainsAny(got, "\x1b\r\ufeff") ||
		!strings.Contains(got, "08:00") {
		t.Errorf("%q", got)
	}
}

// Any line at all is answered or refused. This reaches the readers of scores, shares, times and effects too.
func FuzzLine(f *testing.F) {
	for line := range strings.Lines(sampleParty + sampleHints + `/time advance:1h30m
/concert end shares:Orm 3, Ilse 2
/homebrew backlash sum:9 text:x effect:"lockout 1d6 hours; fatigue on 3 for [dice] days; damage 1 WIL"
/character edit field:hp value:-1d6 name:Ilse
/undo entry:2.1
/odds roll dice:4d6kh3
dice d6 1 2`) {
		f.Add(strings.TrimSpace(line))
	}
	f.Fuzz(func(t *testing.T, line string) {
		var out strings.Builder
		table := sample(t, &out)
		table.Do("as gm")
		table.Complete(line)
		if !strings.Contains(strings.ToLower(line), "imp") { // which would read whatever file it names
			table.Do(line)
		}
		if got := out.String(); strings.Contains(got, "Something went wrong on my side") || strings.Contains(got, "\x1b") {
			t.Errorf("%q", got)
		}
	})
}
