package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Little stays live, so Go's usual goal of twice that would collect every few
// commands, and a larger multiple would magnify whatever does grow.
const heapGoal = 20 << 20

// paceCollector lets the heap reach heapGoal between collections, or a quarter as
// much again as is live if that is more. It runs anew after each one.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := int(100*heapGoal/max(live[0].Value.Uint64(), 1<<20)) - 100
	debug.SetGCPercent(min(max(percent, 25), 500))
	runtime.AddCleanup(new([64]byte), func(struct{}) { paceCollector() }, struct{}{})
}
