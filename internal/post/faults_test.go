package post_test

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"psibot/internal/post"
	"psibot/internal/reply"
	"psibot/internal/store"
)

// A mortal office dies at its nth step. It reads the clock as each transaction
// begins, so the steps are those, and the moments before and after each sending.
type mortal struct {
	*game
	left int
}

func (m *mortal) step() {
	if m.left--; m.left == 0 {
		runtime.Goexit()
	}
}

// run works until nothing is due, and restarts the bot if it dies.
func (m *mortal) run() {
	for idle := false; !idle; {
		office := m.bot.Office(func(ctx context.Context, letter post.Letter) post.Outcome {
			m.step()
			defer m.step()
			return m.send(ctx, letter)
		}, 1)
		office.Table.Now = func() time.Time {
			m.step()
			return m.now
		}
		var life sync.WaitGroup
		alive := m.left > 0
		life.Go(func() {
			next, err := office.Round(m.t.Context())
			if idle = next.IsZero() || next.After(m.now); err != nil {
				m.t.Error(err)
			}
		})
		if life.Wait(); alive && m.left <= 0 {
			m.restart()
		}
	}
}

func TestEachDeadlineTakesEffectOnceWhereverTheBotIsKilled(t *testing.T) {
	t.Parallel()
	for n, killed := 1, true; killed; n++ {
		m := &mortal{newGameOnDisk(t), n}
		m.do("ann", "/contact target:Orm")
		for range 2 {
			m.now = m.now.Add(day / 2)
			m.run()
		}
		m.expect(m.wait(30*day), 2, "Still waiting", "refuses")
		if killed = m.left <= 0; m.logged("refuses") != 1 || !killed && n < 12 {
			t.Fatalf("killed at step %d, the log is:\n%s", n, words(m.do("gm", "/log")...))
		}
	}
}

func TestAPressAndItsDeadlineDoNotBothCount(t *testing.T) {
	t.Parallel()
	for round := range 30 {
		g := newGame(t)
		asked := g.do("ann", "/contact target:Orm")
		g.wait(day - time.Second)
		g.now = g.now.Add(time.Second)
		var race sync.WaitGroup
		var answer []reply.Message
		sides := []func(){
			func() { answer = g.press("bob", "Accept", asked...) },
			func() { _, _ = g.bot.Office(g.send, 1).Round(t.Context()) }, // a fault would be logged
		}
		race.Go(sides[round%2])
		race.Go(sides[1-round%2])
		race.Wait()
		posted, pressed := len(g.wait(30*day)), g.logged("is in contact")
		if posted+pressed != 1 || g.logged("refuses") != posted || (answer[0].Tone == reply.Refused) != (posted == 1) {
			t.Fatalf("%d posts, and bob was told: %s\n%s", posted, words(answer...), words(g.do("gm", "/log")...))
		}
	}
}

func TestAfterADayOfDowntimeEveryoneHasHalfAPaceOfNotice(t *testing.T) {
	for _, up := range []time.Duration{time.Hour, 13 * time.Hour} { // down before the reminder, and after it
		g := newGameOnDisk(t)
		g.do("ann", "/contact target:Orm")
		g.do("gm", "/turn start order:Tam, Orm")
		g.wait(up)
		g.now = g.now.Add(day)
		g.restart()
		g.expect(g.wait(day/2-time.Second), 1, "ping ann", "ping bob", "Still waiting")
		g.expect(g.wait(time.Second), 2, "refuses", "Time is up for Tam", "Orm's turn")
	}
}

func TestNoticeRunsFromWhenTheReminderGetsThrough(t *testing.T) {
	g := newGame(t)
	g.do("ann", "/contact target:Orm")
	g.carry = func(post.Letter) post.Outcome { return post.Outcome{Result: post.Limited, Wait: day} }
	g.expect(g.wait(day+time.Hour), 0)
	if g.carry = nil; g.tries != 1 || g.logged("refuses") != 0 {
		t.Fatalf("%d tries, %d defaults", g.tries, g.logged("refuses"))
	}
	g.expect(g.wait(23*time.Hour), 1, "Still waiting") // it goes at 36 h, and this is 48
	g.expect(g.wait(time.Second), 1, "refuses")
}

func TestAReminderNotYetSentIsTakenBackByItsAnswer(t *testing.T) {
	g := newGame(t)
	asked := g.do("ann", "/contact target:Orm")
	g.carry = func(post.Letter) post.Outcome { return post.Outcome{Result: post.Limited, Wait: time.Hour} }
	g.wait(day / 2)
	g.carry = nil
	g.press("bob", "Accept", asked...)
	g.expect(g.wait(30*day), 0)
}

func TestAFailingPostBacksOffAndIsThenGivenUp(t *testing.T) {
	g := newGame(t)
	g.carry = func(post.Letter) post.Outcome { return post.Outcome{Result: post.Failed, Why: "no route"} }
	g.do("bob", "/away length:1 day")
	g.do("ann", "/contact target:Orm")
	if g.wait(time.Minute); g.tries != 5 { // at 0, 2, 6, 14 and 30 s
		t.Errorf("%d tries in a minute", g.tries)
	}
	if g.wait(30 * day); g.tries > 50 {
		t.Errorf("%d tries in all", g.tries)
	}
	g.expect(g.do("ann", "/recap"), 1, "refuses", "!no route")
	g.expect(g.do("gm", "/recap"), 1, "could not post in #general: no route")
	g.expect(g.do("gm", "/recap"), 1, "!no route")
}

func TestErasureEmptiesTheOutboxOfTheirs(t *testing.T) {
	g := newGame(t)
	g.carry = func(post.Letter) post.Outcome { return post.Outcome{Result: post.Limited, Wait: day} }
	g.do("ann", "/psi power:Divine note:Who lit the fire?")
	g.do("ann", "/away length:7 days")
	g.do("ann", "/notify direct:false")
	g.wait(day)
	g.press("ann", "Confirm", g.do("ann", "/privacy erase")...)
	g.check(g.bot.Store.View(1, func(tx *store.Tx) error {
		for key, value := range tx.Scan("", "") {
			// Her id is after its key's prefix, or its length.
			for _, theirs := range []string{"Tam", "the fire", "Mann", "cann"} {
				if strings.Contains(string(key)+string(value), theirs) {
					return fmt.Errorf("%q holds %q", key, value)
				}
			}
		}
		return nil
	}))
}

func TestTheOfficeWakesForANewAlarm(t *testing.T) {
	g, arrived := newGame(t), make(chan post.Letter)
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() {
		g.bot.Office(func(_ context.Context, letter post.Letter) post.Outcome {
			arrived <- letter
			return post.Outcome{}
		}, 4).Run(ctx, func() bool { return true })
	})
	g.do("bob", "/away length:1 day")
	g.do("ann", "/contact target:Orm")
	g.expect([]reply.Message{(<-arrived).Message}, 1, "refuses")
	stop()
	running.Wait()
}

func TestAPostThatWentIsNotSentAgainWhenThatCannotBeSaved(t *testing.T) {
	g := newGameOnDisk(t)
	g.do("bob", "/away length:1 day")
	g.do("ann", "/contact target:Orm")
	g.carry = func(post.Letter) post.Outcome {
		g.check(g.bot.Store.Close())
		return post.Outcome{}
	}
	office := g.bot.Office(g.send, 1)
	office.Log = slog.New(slog.DiscardHandler)
	for range 4 {
		if _, err := office.Round(t.Context()); err != nil {
			g.open()
			office.Table.Store = g.bot.Store
		}
	}
	if due, _, err := g.bot.Store.Alarms(g.now.Add(day), 1); g.tries != 1 || due != nil || err != nil {
		t.Error(g.tries, due, err)
	}
}
