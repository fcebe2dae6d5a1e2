package console

import (
	"context"
	"time"

	"psibot/internal/post"
	"psibot/internal/rules"
)

// wait moves real time on, as though the bot had been running all the while.
func (t *Table) wait(typed string) error {
	length, err := rules.ParseSeconds(typed, 1, rules.LongestWait)
	if err == nil {
		t.passTime(time.Duration(length) * time.Second)
	}
	return err
}

// passTime shows whatever the bot posts by itself from now until so much later.
func (t *Table) passTime(left time.Duration) {
	office := t.bot.Office(t.receive, 1)
	for {
		next, err := office.Round(context.Background())
		if err != nil {
			t.bot.Log.Error("cannot keep deadlines", "error", err)
		}
		step := max(next.Sub(t.bot.Now()), 0)
		if err != nil || next.IsZero() || step > left {
			t.skipped += left
			return
		}
		t.skipped, left = t.skipped+step, left-step
	}
}

func (t *Table) receive(_ context.Context, letter post.Letter) post.Outcome {
	where := "(posted in #" + string(letter.Place) + ")"
	if letter.To != "" {
		where = "(direct message to " + string(letter.To) + ")"
	}
	t.keep(shown{place: letter.Place, buttons: letter.Message.Buttons()})
	t.print(t.framed(letter.Message, append([]string{wrap(t.look.faint, where)}, t.lines(letter.Message)...)))
	return post.Outcome{Result: post.Sent}
}

// relative writes a real time as Discord would.
func (t *Table) relative(unix int64) string {
	switch ahead := rules.Seconds(unix - t.bot.Now().Unix()); {
	case ahead > 0:
		return "in " + ahead.Roughly()
	case ahead < 0:
		return (-ahead).Roughly() + " ago"
	}
	return "just now"
}
