package store

import (
	"fmt"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// longestWait keeps another server saving changes while work runs, and reports its slowest.
func longestWait(b *testing.B, s *Store, work func()) {
	var other sync.WaitGroup
	var done atomic.Bool
	var longest time.Duration
	other.Go(func() {
		for !done.Load() {
			start := time.Now()
			must(b, s.Update(2, 0, set("k", "v")))
			longest = max(longest, time.Since(start))
		}
	})
	work()
	done.Store(true)
	other.Wait()
	b.ReportMetric(float64(longest.Milliseconds()), "ms-longest-wait")
}

// load gives a server records of 400 bytes, a move's worth, in one change.
func load(b *testing.B, s *Store, server Server, first, records int) {
	value := make([]byte, 400)
	do(b, s, server, func(tx *Tx) {
		for i := range records {
			tx.Put(fmt.Sprintf("r%07d", first+i), value)
		}
	})
}

func onDiskStore(b *testing.B) *Store {
	s, err := Open(filepath.Join(b.TempDir(), "psibot.db"), Options{})
	must(b, err)
	b.Cleanup(func() { must(b, s.Close()) })
	return s
}

func BenchmarkDeleteAServerOf500000Records(b *testing.B) {
	s := onDiskStore(b)
	for b.Loop() {
		b.StopTimer()
		for first := 0; first < 500_000; first += 10_000 {
			load(b, s, 1, first, 10_000)
		}
		b.StartTimer()
		longestWait(b, s, func() { do(b, s, 1, (*Tx).DeleteServer) })
	}
}

func BenchmarkOneLargeChange(b *testing.B) {
	for _, records := range []int{10_000, 60_000} {
		b.Run(fmt.Sprint(records), func(b *testing.B) {
			s := onDiskStore(b)
			for b.Loop() {
				longestWait(b, s, func() { load(b, s, 1, 0, records) })
			}
		})
	}
}

func BenchmarkAskAmong100000WaitingAlarms(b *testing.B) {
	s := scratch(b)
	for server := range Server(1000) {
		do(b, s, server, func(tx *Tx) {
			for i := range 100 {
				tx.SetAlarm(fmt.Sprint(i), hour(1+i))
			}
		})
	}
	b.ReportAllocs()
	for b.Loop() {
		_, _, err := s.Alarms(noon, 100)
		must(b, err)
	}
}

func BenchmarkMigrateAMillionRecords(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		s := onDiskStore(b)
		for server := range Server(200) {
			load(b, s, server, 0, 5000)
		}
		path := s.db.Path()
		must(b, s.Close())
		stampFormat(b, path, Format-1)
		runtime.GC()
		b.StartTimer()
		var heap uint64
		s, err := Open(path, Options{Migrate: shout, Progress: func(string, int) {
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			heap = max(heap, memory.HeapInuse)
		}})
		must(b, err)
		must(b, s.Close())
		b.ReportMetric(float64(heap>>20), "MiB-heap")
	}
}
