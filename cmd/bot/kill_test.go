package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"psibot/internal/discord/discordtest"
)

var kills = flag.Int("kills", 5, "how many times to kill the bot under load")

// A counter is one server's count of hits on a character. Each changes a sheet
// and the log, which must agree however the process ended.
type counter struct {
	gm             discordtest.User
	sent, answered int
}

const startingHP = 9999

func TestKilledUnderLoadItLosesAndHalvesNothing(t *testing.T) {
	h, random := newHost(t), rand.New(rand.NewPCG(1, 1))
	p, counters := h.start(), make([]*counter, 16)
	for i := range counters {
		c := &counter{gm: h.User(fmt.Sprint("gm", i))}
		c.gm.Guild, c.gm.Manager, counters[i] = fmt.Sprint("server", i), true, c
		c.gm.Do(fmt.Sprint("/character create name:Post system:cairn hp:", startingHP))
	}
	total, cutOff := 0, 0
	for kill := range *kills {
		var load sync.WaitGroup
		killed, answers := make(chan struct{}), make(chan struct{}, 1000)
		for _, c := range counters {
			load.Go(func() { c.hit(killed, answers) })
		}
		for range 1 + random.IntN(200) {
			<-answers
		}
		time.Sleep(time.Duration(random.IntN(2000)) * time.Microsecond) // so as not always to fall just after a commit
		_ = p.Process.Kill()
		_ = p.Wait() // it reports the kill
		close(killed)
		load.Wait()
		for _, c := range counters {
			cutOff += c.sent - c.answered
		}
		printed := p.out.String()
		p, total = h.start(), 0 // starting checks the file
		for _, c := range counters {
			c.audit(t)
			total += c.sent
		}
		if t.Failed() {
			t.Fatalf("after kill %d:\n%s", kill+1, printed)
		}
	}
	h.stop(p)
	t.Logf("%d kills, %d changes stored, %d commands cut off", *kills, total, cutOff)
}

// hit keeps one command in flight until the bot is killed.
func (c *counter) hit(killed, answers chan struct{}) {
	for range 40 { // well within a user's burst, and the post's HP
		x := c.gm.Send("/damage dice:1 target:Post")
		c.sent++
		for !x.Within(10*time.Millisecond, 1) {
			select {
			case <-killed:
				return
			default:
			}
		}
		c.answered++
		x.Forget()
		answers <- struct{}{}
	}
}

var hitPoints = regexp.MustCompile(fmt.Sprintf(`(\d+)\D{1,6}%d`, startingHP))

// audit asks the restarted bot for the sheet and the log, and counts on from what they hold.
func (c *counter) audit(t *testing.T) {
	sheet := c.gm.Do("/character show name:Post").Text()
	found := hitPoints.FindStringSubmatch(sheet)
	if found == nil {
		t.Fatalf("%s has no HP on its sheet:\n%s", c.gm.Guild, sheet)
	}
	left, _ := strconv.Atoi(found[1]) // the pattern takes only digits
	lost := startingHP - left
	logged := func(entry int) bool {
		return strings.Contains(c.gm.Do(fmt.Sprint("/log entry:", entry)).Text(), "Post")
	}
	if last := 1 + lost; lost < c.answered || lost > c.sent || !logged(last) || logged(last+1) {
		t.Errorf("%s: %d sent and %d answered, but %d HP are lost, or the log does not end at %d",
			c.gm.Guild, c.sent, c.answered, lost, last)
	}
	c.sent, c.answered = lost, lost
}
