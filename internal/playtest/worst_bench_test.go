package playtest

import (
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"strings"
	"sync"
	"testing"
	"time"

	"psibot/internal/campaign"
	"psibot/internal/router"
	"psibot/internal/rules"
)

// strain times a deed. It also reports the most that the heap grew, garbage
// included, and the longest that another server waited for a move meanwhile.
func (tb *table) strain(b *testing.B, deed func()) {
	heap := func() float64 {
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		metrics.Read(sample)
		return float64(sample[0].Value.Uint64()) / (1 << 20)
	}
	runtime.GC()
	base, done := heap(), make(chan struct{})
	var peak, wait float64
	var watchers sync.WaitGroup
	watch := func(look func()) {
		watchers.Go(func() {
			for {
				select {
				case <-done:
					return
				case <-time.After(time.Millisecond):
					look()
				}
			}
		})
	}
	watch(func() { peak = max(peak, heap()-base) })
	watch(func() {
		began := time.Now()
		tb.bot.Handle(router.Request{Server: tableServer + 1, Channel: "general", User: "gm", Manager: true,
			Command: "time", Options: map[string]string{"advance": "1m"}})
		wait = max(wait, time.Since(began).Seconds())
	})
	for b.Loop() {
		deed()
	}
	close(done)
	watchers.Wait()
	b.ReportMetric(peak, "MiB")
	b.ReportMetric(1000*wait, "ms-held-up")
}

func filled(size int, head, tail string, piece func(i int) string) string {
	var file strings.Builder
	file.WriteString(head)
	for i := 0; file.Len() < size-100; i++ {
		file.WriteString(piece(i))
	}
	return file.String() + tail
}

func numbered(format string) func(int) string {
	return func(i int) string { return fmt.Sprintf(format, i+1) }
}

func repeated(piece string) func(int) string { return func(int) string { return piece } }

// BenchmarkCostlyFiles reads files that fill a limit with whatever costs most. Run it with -benchtime 1x.
func BenchmarkCostlyFiles(b *testing.B) {
	const large, ours = 4 << 20, `{"format":"psibot-campaign","version":2,`
	for _, c := range []struct{ name, command, file string }{
		{"keys", "homebrew", filled(large, "", "", numbered("k%d=1\n"))},
		{"tables", "homebrew", filled(large, "", "", repeated("[[power]]\n"))},
		{"inline", "homebrew", filled(large, "power=[", "]", repeated("{},"))},
		{"powers", "homebrew", filled(large, "", "", numbered("[[power]]\nname='P%d'\ntext='x'\n"))},
		{"bestiary", "homebrew", filled(large, "", "", numbered("# M%d\n\n3 HP, 9 STR, 9 DEX, 9 WIL\n\n"))},
		{"quotes", "homebrew", filled(large, "3 HP\n", "", repeated("> [*"))},
		{"items", "character", filled(large, `{"name":"X","strength_max":9,"items":[`, "{}]}", repeated("{},"))},
		{"depth", "character", filled(large, `{"items":`, "", repeated("["))},
		{"entries", "campaign", filled(campaign.LargestFile, ours+`"log":[`, "{}]}", numbered(`{"number":{"n":%d}},`))},
		{"effects", "campaign", filled(large, ours+`"characters":[{"effects":[`, "{}]}]}", repeated("{},"))},
		{"sheets", "campaign", filled(campaign.LargestFile, ours+`"characters":[`, "{}]}", numbered(`{"id":%d},`))},
		{"packed", "campaign", gzipped(filled(100<<20, ours, "", repeated(strings.Repeat(" ", 64))))},
	} {
		b.Run(c.command+"-"+c.name, func(b *testing.B) {
			tb := newTable(b)
			tb.strain(b, func() { tb.send("gm", true, "/"+c.command+" import file:upload", c.file) })
		})
	}
}

// BenchmarkLargestMoves makes the moves that touch most, on a file that is synced. Run it with -benchtime 1x.
func BenchmarkLargestMoves(b *testing.B) {
	adopt := func(tb *table, file string) {
		tb.send("gm", true, "/campaign import file:upload", file)
		tb.must(tb.offered("Confirm").String())
	}
	try := func(tb *table, name string, deed func()) { b.Run(name, func(b *testing.B) { tb.strain(b, deed) }) }

	source, tb := newTable(b), onDisk(b, filepath.Join(b.TempDir(), "logs.db"))
	source.must(party, "as ann")
	for range campaign.KeptEntries / 2 {
		source.must("/attack mode:Mind Spike dice:1 target:Bram defense:Mind Blank")
		source.as("gm", "/rest length:week party:true")
	}
	file := source.exported()
	for i := range campaign.MostCampaigns - 1 {
		adopt(tb, file)
		tb.must(fmt.Sprint("/campaign create name:C", i))
	}
	try(tb, "import-full-log", func() { adopt(tb, file) })
	try(tb, "export-full-log", func() { tb.send("gm", true, "/campaign export", "") })
	try(tb, "privacy-export", func() { tb.send("ann", false, "/privacy export", "") })
	try(tb, "privacy-export-of-a-stranger", func() { tb.send("zed", false, "/privacy export", "") })
	try(tb, "privacy-erase", func() { tb.must("as ann", "/privacy erase", "press Confirm") })

	source, tb = newTable(b), onDisk(b, filepath.Join(b.TempDir(), "effects.db"))
	source.must(strings.Repeat("/character create name:Rat system:cairn npc:true count:200\n", campaign.MostNPCs/200))
	for first := 1; first < campaign.MostNPCs; first += 100 {
		for i := range rules.MostEffects {
			source.must(fmt.Sprintf("/effect add name:mark %d target:Rat %d-%d duration:%d minutes", i, first, first+99, first+i))
		}
	}
	file = source.exported()
	try(tb, "import-60000-effects", func() { adopt(tb, file) })
	for _, line := range []string{"/status", "/time advance:1 year", "/undo", "/rest length:week party:true"} {
		try(tb, strings.Fields(line)[0][1:]+"-60000-effects", func() { tb.must(line) })
	}
}
