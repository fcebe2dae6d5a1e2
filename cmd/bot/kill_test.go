package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"psibot/internal/campaign"
	"psibot/internal/discord/discordtest"
	"psibot/internal/rules"
	"psibot/internal/store"
)

var kills = flag.Int("kills", 8, "how many times to kill the bot under load")

// A ledger is one server's count of hits on an NPC. Each changes a sheet, a
// counter and the log, which must agree however the process ended.
type ledger struct {
	gm             discordtest.User
	sent, answered int
}

const startingHP = 9999

func TestKilledUnderLoadItLosesAndHalvesNothing(t *testing.T) {
	h, random := newHost(t), rand.New(rand.NewPCG(1, 1))
	p, ledgers := h.start(), make([]*ledger, 16)
	for i := range ledgers {
		l := &ledger{gm: h.User(fmt.Sprint("gm", i))}
		l.gm.Guild, l.gm.Manager, ledgers[i] = fmt.Sprint("server", i), true, l
		l.gm.Do(fmt.Sprint("/character create name:Post system:cairn npc:true hp:", startingHP))
	}
	total, cutOff := 0, 0
	for kill := range *kills {
		var load sync.WaitGroup
		killed, answers := make(chan struct{}), make(chan struct{}, 1000)
		for _, l := range ledgers {
			load.Go(func() { l.hit(killed, answers) })
		}
		for range 1 + random.IntN(200) {
			<-answers
		}
		time.Sleep(time.Duration(random.IntN(2000)) * time.Microsecond) // so as not always to fall just after a commit
		_ = p.Process.Kill()
		_ = p.Wait() // it reports the kill
		close(killed)
		load.Wait()
		for _, l := range ledgers {
			cutOff += l.sent - l.answered
		}
		total = audit(t, filepath.Join(h.folder, "psibot.db"), ledgers)
		if t.Failed() {
			t.Fatalf("after kill %d:\n%s", kill+1, &p.out)
		}
		p = h.start()
	}
	h.stop(p)
	t.Logf("%d kills, %d changes stored, %d commands cut off", *kills, total, cutOff)
}

// hit keeps one command in flight until the bot is killed.
func (l *ledger) hit(killed, answers chan struct{}) {
	for range 40 { // well within a user's burst, and the post's HP
		x := l.gm.Send("/damage dice:1 target:Post")
		l.sent++
		for !x.Within(10*time.Millisecond, 1) {
			select {
			case <-killed:
				return
			default:
			}
		}
		l.answered++
		x.Forget()
		answers <- struct{}{}
	}
}

// audit opens the file, which checks it, and starts each ledger again from what it holds.
func audit(t *testing.T, path string, ledgers []*ledger) (total int) {
	db, err := store.Open(path, store.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range ledgers {
		var server store.Server
		_, _ = fmt.Sscan(discordtest.ID(l.gm.Guild), &server) // an id is a number
		err = db.View(server, func(tx *store.Tx) error {
			s := campaign.OpenServer(tx)
			book := s.Open(s.At(""))
			lost := startingHP - book.Sheet(book.Everyone()[0]).HP.Now
			var newest *campaign.Entry
			for newest = range book.Log(campaign.Number{}, 0) {
				break
			}
			if lost < l.answered || lost > l.sent || int(newest.Number.Public) != lost || lost > 0 && newest.Events[0].Kind != rules.Struck {
				t.Errorf("%s: %d sent and %d answered, but %d HP are lost and the log ends at %s", l.gm.Guild, l.sent, l.answered, lost, newest.Number)
			}
			l.sent, l.answered, total = lost, lost, total+lost
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
	if err := db.Close(); err != nil {
		t.Error(err)
	}
	return total
}
