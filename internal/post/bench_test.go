package post_test

import (
	"bytes"
	"flag"
	"fmt"
	"runtime"
	"testing"

	"golang.org/x/sync/errgroup"

	"psibot/internal/store"
)

var keep = flag.String("keep", "", "a folder in which to leave the benchmark's databases, to run the bot on")

// BenchmarkIdle times the look that an idle bot takes once a minute, with so many servers each waiting on a deadline.
func BenchmarkIdle(b *testing.B) {
	for _, servers := range []int{1, 100_000} {
		b.Run(fmt.Sprint(servers), func(b *testing.B) {
			folder := *keep
			if folder == "" {
				folder = b.TempDir()
			}
			g := seat(b, fmt.Sprintf("%s/%d.db", folder, servers))
			g.now = g.now.AddDate(10, 0, 0) // so that none is due on a real clock either
			g.do("ann", "/contact target:Orm")
			g.copyTo(servers)
			g.restart()
			office := g.bot.Office(g.send, 16)
			for b.Loop() {
				if next, err := office.Round(b.Context()); err != nil || !next.Equal(g.now.Add(day/2)) {
					b.Fatal(next, err)
				}
			}
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc)/1024, "heap-KiB")
		})
	}
}

// copyTo gives every server up to the last the game of the first, with its alarm.
func (g *game) copyTo(last int) {
	records := map[string][]byte{}
	g.check(g.bot.Store.View(1, func(tx *store.Tx) error {
		for key, value := range tx.Scan("", "") {
			records[string(key)] = bytes.Clone(value)
		}
		return nil
	}))
	alarms, _, err := g.bot.Store.Alarms(g.now.Add(day), 1)
	g.check(err)
	var writers errgroup.Group
	writers.SetLimit(256)
	for server := 2; server <= last; server++ {
		writers.Go(func() error {
			return g.bot.Store.Update(store.Server(server), 0, func(tx *store.Tx) error {
				for key, value := range records {
					tx.Put(key, value)
				}
				tx.SetAlarm(alarms[0].Key, alarms[0].At)
				return nil
			})
		})
	}
	g.check(writers.Wait())
}

// BenchmarkDeadline times a prompt's whole life: the move that asks, the reminder, the default, and both posts.
func BenchmarkDeadline(b *testing.B) {
	for _, crowd := range []int{0, 1000} {
		b.Run(fmt.Sprint("npcs=", crowd), func(b *testing.B) {
			g := seat(b, b.TempDir()+"/psibot.db")
			for range crowd / 200 {
				g.do("gm", "/character create name:Rat system:cairn npc:true count:200")
			}
			for b.Loop() {
				g.do("ann", "/contact target:Orm")
				if sent := g.wait(day); len(sent) != 2 {
					b.Fatalf("a reminder and a default were due, and this was sent: %s", words(sent...))
				}
			}
		})
	}
}
