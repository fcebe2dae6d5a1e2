package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"psibot/internal/discord/discordtest"
)

const loadServers, inFlight = 1000, 64

var workloads = []struct {
	name         string
	setUp, round []string
}{
	{"campaign", []string{
		`/character create name:Post system:cairn scores:"18 18 18" hp:6 psionic_dice:0`,
		`/character create name:Adept system:cairn scores:"10 10 10" hp:4 psionic_dice:3 powers:"Mind Spike"`,
	}, []string{"/psi dice:1", "/psi dice:1", `/attack mode:"Mind Spike" dice:1 target:Post`, "/psi dice:1",
		"/rest length:week party:true"}},
	{"roll", nil, []string{"/roll dice:4d6kh3+2"}},
}

// BenchmarkLoad runs the real program, with its default settings, against the fake Discord on the same cores.
func BenchmarkLoad(b *testing.B) {
	for _, workload := range workloads {
		b.Run(workload.name, func(b *testing.B) {
			h := newHost(b)
			p := h.start()
			h.load(slices.Concat(workload.setUp, workload.round))
			var waits []time.Duration
			for b.Loop() {
				waits = append(waits, h.load(workload.round)...)
			}
			slices.Sort(waits)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(waits))/b.Elapsed().Seconds(), "commands/s")
			b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(ownMemory(p.Process.Pid), "MiB")
			h.stop(p)
		})
	}
}

// load plays some lines in every server, and returns how long each waited for its reply.
func (h *host) load(lines []string) []time.Duration {
	waits := make([]time.Duration, loadServers*len(lines))
	var players sync.WaitGroup
	for first := range inFlight {
		players.Go(func() {
			for server := first; server < loadServers; server += inFlight {
				gm := discordtest.User{Server: h.Server, Name: fmt.Sprint("gm", server),
					Guild: fmt.Sprint("guild", server), Manager: true}
				for i, line := range lines {
					began, x := time.Now(), gm.Send(line)
					if answer := x.Answer(); answer.IsRefusal() {
						h.t.Errorf("%s: %s", line, answer.Text())
					}
					waits[server*len(lines)+i] = time.Since(began)
					x.Forget()
				}
			}
		})
	}
	players.Wait()
	return waits
}

var anonymousMemory = regexp.MustCompile(`RssAnon:\s*(\d+)`)

// ownMemory is a process's resident MiB, less mapped files; or 0 where there is no /proc.
func ownMemory(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if found := anonymousMemory.FindSubmatch(status); found != nil {
		kibibytes, _ := strconv.ParseFloat(string(found[1]), 64) // they are digits
		return kibibytes / 1024
	}
	return 0
}
