package playtest

import (
	"fmt"
	"testing"
)

// BenchmarkFight times each command in a usual campaign, and in one ten times its size. Moves are undone off the clock.
func BenchmarkFight(b *testing.B) {
	for _, size := range []struct{ characters, foes int }{{100, 5}, {1000, 50}} {
		tb := newTable(b)
		tb.must(fourHeroes, `/npc add name:Bandit stats:"4 HP, 1 Armor, short sword (d6) or short bow (d6), claws (d4+d4)"`)
		for crowd := range 10 {
			tb.must(fmt.Sprintf(`/npc add name:"Crowd%d" stats:"3 HP, club (d6)" count:%d`, crowd,
				(size.characters-size.foes)/10-1))
		}
		move := func(name, line string) {
			b.Run(fmt.Sprint(name, "/", size.characters), func(b *testing.B) {
				for b.Loop() {
					tb.must(line)
					b.StopTimer()
					tb.must("/undo")
					b.StartTimer()
				}
			})
		}
		look := func(name string, step func()) {
			b.Run(fmt.Sprint(name, "/", size.characters), func(b *testing.B) {
				for b.Loop() {
					step()
				}
			})
		}
		fight := fmt.Sprintf(`/fight foes:"%d Bandit"`, size.foes)
		move("npc add", fmt.Sprintf(`/npc add name:Wolf stats:"6 HP, bite (d8)" count:%d`, size.foes))
		move("fight", fight)
		tb.must("dice d20 20 20 20 20", fight)
		move("Foes act", `press "Foes act"`)
		move("strike", `/strike as:Wren target:"Bandit 1"`)
		move("group save", "/save kind:WIL who:foes")
		look("status", func() { tb.must("/status") })
		look("suggest target", func() { tb.suggestions("/strike target:b") })
		look("suggest foes", func() { tb.suggestions("/fight foes:3 w") })
		tb.must(`/damage dice:"99 STR" target:Bandits`)
		move("npc clear", "/npc clear\npress Confirm")
	}
}
