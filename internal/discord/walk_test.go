package discord_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"psibot/internal/discord/discordtest"
	"psibot/internal/rules/dice"
)

// A walk is a table whose users only tap and fill, once they have typed /help. The fake refuses any payload that Discord would.
type walk struct {
	*rig
	t       *testing.T
	chance  *rand.Rand
	channel []discordtest.Message
	moves   int
}

// tap makes a tap that must not be refused, and returns what its user then looks at.
func (w *walk) tap(u discordtest.User, on discordtest.Message, tap discordtest.Tap) discordtest.Message {
	w.t.Helper()
	seen := w.post(u.Tap(on, tap))
	if seen.IsForm() {
		seen = w.post(u.Fill(seen, slices.Repeat([]string{"Sword of " + u.Name}, len(seen.Fields()))...))
	}
	if seen.IsRefusal() {
		w.t.Fatalf("%s was offered %q on:\n%s\nand then refused:\n%s", u.Name, tap.Label, on.Text(), seen.Text())
	}
	return seen
}

func (w *walk) post(x *discordtest.Exchange) discordtest.Message {
	messages := w.whole(x)
	for _, m := range messages {
		if !m.Private && !m.IsForm() {
			w.channel = append(slices.DeleteFunc(w.channel, func(old discordtest.Message) bool { return old.ID == m.ID }), m)
		}
	}
	return messages[0]
}

func labelled(m discordtest.Message, label string) (discordtest.Tap, bool) {
	taps := m.Taps()
	i := slices.IndexFunc(taps, func(tap discordtest.Tap) bool { return strings.HasPrefix(tap.Label, label) })
	if i < 0 {
		return discordtest.Tap{}, false
	}
	return taps[i], true
}

// follow taps each label in turn. A blank one is any choice but the way back.
func (w *walk) follow(u discordtest.User, m discordtest.Message, labels ...string) discordtest.Message {
	w.t.Helper()
	for _, label := range labels {
		tap, found := labelled(m, label)
		if label == "" {
			tap = m.Taps()[w.chance.IntN(min(3, len(m.Taps())-1))]
		}
		if !found {
			w.t.Fatalf("no %q on:\n%s\n%q", label, m.Text(), m.Labels())
		}
		m = w.tap(u, m, tap)
	}
	return m
}

// act wanders through a panel until it has made a move, mostly by the likelier choices.
func (w *walk) act(u discordtest.User, notice discordtest.Message) {
	w.t.Helper()
	for m := w.follow(u, notice, "Act"); ; w.moves++ {
		taps := slices.DeleteFunc(m.Taps(), func(tap discordtest.Tap) bool { return !strings.HasPrefix(tap.ID, "tap") })
		if len(taps) == 0 {
			return
		}
		if !slices.Contains(m.Labels(), "Back") && !slices.Contains(m.Labels(), "Close") {
			w.t.Fatalf("there is no way back from:\n%s", m.Text())
		}
		m = w.tap(u, m, taps[min(w.chance.IntN(len(taps)), w.chance.IntN(len(taps)))])
	}
}

// answer has the GM, who may answer for anyone, settle each thing that the channel is asking.
func (w *walk) answer(from int) {
	for i := from; i < len(w.channel); i++ {
		m := w.channel[i]
		asks := slices.DeleteFunc(m.Taps(), func(tap discordtest.Tap) bool {
			return !strings.HasPrefix(tap.ID, "answer|") && !strings.HasPrefix(tap.ID, "morale|")
		})
		if len(asks) > 0 {
			w.post(w.gm.Tap(m, asks[w.chance.IntN(len(asks))])) // a later part of the same move may have closed it
		}
	}
}

// notice returns the newest turn notice, unless the fight has ended since.
func (w *walk) notice() (discordtest.Message, bool) {
	for _, m := range slices.Backward(w.channel) {
		if strings.Contains(m.Text(), "fight is over") {
			return m, false
		}
		if strings.Contains(m.Text(), " act") && strings.Contains(m.Text(), "Round ") {
			return m, true
		}
	}
	w.t.Fatal("no fight has begun")
	return discordtest.Message{}, false
}

func (w *walk) takeTurn(notice discordtest.Message) {
	from := len(w.channel)
	defer func() { w.answer(from) }()
	if _, theirs := labelled(notice, "Foes act"); theirs {
		if w.chance.IntN(3) == 0 {
			w.act(w.gm, notice)
		} else {
			w.follow(w.gm, notice, "Foes act")
		}
		return
	}
	for _, u := range []discordtest.User{w.ann, w.bob} {
		if now, on := w.notice(); on && now.ID == notice.ID && strings.Contains(notice.Text(), "▶ **Sword of "+u.Name) {
			w.act(u, notice)
		}
	}
}

func TestWholeFightsCanBePlayedFromHelpByTappingAlone(t *testing.T) {
	for seed, system := range slices.Repeat([]string{"Cairn", "Spirit"}, 5) {
		t.Run(system, func(t *testing.T) {
			w := &walk{t: t, chance: rand.New(rand.NewPCG(uint64(seed), 0))}
			w.rig = started(t, func(r *rig) { r.dice.queue.Then = dice.Seeded(uint64(seed)) })
			for _, u := range []discordtest.User{w.ann, w.bob} {
				w.follow(u, u.Do("/help"), "Make a character", system, "Ready-made", "")
			}
			w.follow(w.gm, w.gm.Do("/help"), "Run a game", "", "3 foes")
			turns := 0
			for notice, on := w.notice(); on; notice, on = w.notice() {
				if w.takeTurn(notice); turns > 300 {
					t.Fatalf("the fight is stuck at:\n%s", notice.Text())
				}
				turns++
			}
			if w.moves < 5 {
				t.Errorf("the fight took only %d taps on panels", w.moves)
			}
		})
	}
}
