package discord_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"psibot/internal/discord"
	"psibot/internal/discord/discordtest"
)

func TestTheGatewayComesBack(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		upset               func(*rig)
		identifies, resumes int
	}{
		"from a cut":                    {func(r *rig) { r.Drop(0) }, 1, 1},
		"from an error":                 {func(r *rig) { r.Drop(4000) }, 1, 1},
		"from a reconnect request":      {func(r *rig) { r.Broadcast(`{"op":7}`) }, 1, 1},
		"from a session that timed out": {func(r *rig) { r.Drop(4009) }, 2, 0},
		"from an invalid session":       {func(r *rig) { r.Disown(`{"op":9,"d":false}`) }, 2, 0},
		"from a resume that is refused": {func(r *rig) { r.Disown("") }, 2, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := started(t)
			c.upset(r)
			r.awaitConnections(2)
			r.inPublic(r.ann.Do("/roll dice:2+2"), "= 4")
			if got := r.Counts(); got.Identifies != c.identifies || got.Resumes != c.resumes {
				t.Errorf("%+v; want %d identifies and %d resumes", got, c.identifies, c.resumes)
			}
		})
	}
}

func (r *rig) awaitConnections(count int) {
	r.tb.Helper()
	r.await("a new connection", func() bool {
		return strings.Count(r.log.String(), "msg=connected") >= count && len(r.Shards()) == 1
	})
}

func TestAHangIsNoticedByItsSilence(t *testing.T) {
	r := started(t, func(r *rig) { r.config.Timing.Silence = time.Second })
	r.Set(func(c *discordtest.Conduct) { c.Deaf = true })
	r.awaitLog("the gateway connection is down")
	r.await("a resume", func() bool { return r.Counts().Resumes > 0 })
}

func TestAConnectionThatNeverBecomesReadyIsReplaced(t *testing.T) {
	t.Parallel()
	const reconnect = `{"op":7}`
	for name, c := range map[string]struct {
		hello, ok string
		timing    func(*discord.Timing)
	}{
		"silence":                  {ok: "silence", timing: func(t *discord.Timing) { t.Connect = 1500 * time.Millisecond }},
		"an invalid session":       {ok: `{"op":9,"d":false}`, timing: func(*discord.Timing) {}},
		"a reconnect for Hello":    {hello: reconnect, timing: onlyADeadlockIsNoticed},
		"a reconnect for READY":    {ok: reconnect, timing: onlyADeadlockIsNoticed},
		"an acknowledgement early": {ok: `{"op":11}`, timing: onlyADeadlockIsNoticed},
	} {
		t.Run(name, func(t *testing.T) {
			r := started(t, func(r *rig) {
				c.timing(&r.config.Timing)
				r.Set(func(conduct *discordtest.Conduct) { conduct.InPlaceOfHello, conduct.InPlaceOfOK = c.hello, c.ok })
			})
			r.inPublic(r.ann.Do("/roll dice:2+2"), "= 4")
		})
	}
}

func onlyADeadlockIsNoticed(t *discord.Timing) {
	t.Connect, t.Silence, t.Deadlock = time.Hour, time.Hour, 300*time.Millisecond
}

// discordgo answers each "invalid session" with an identify, at once.
func TestIdentifiesThatAreAllDisownedDoNotRunAway(t *testing.T) {
	r := newRig(t)
	r.config.Timing.Retry = time.Hour
	r.Set(func(c *discordtest.Conduct) { c.DisownLogins = true })
	r.start()
	r.awaitLog("the gateway connection is down")
	if identifies := r.Counts().Identifies; identifies > 5 {
		t.Errorf("%d identifies", identifies)
	}
}

func TestSessionsDisownedOneAfterAnotherAreHeldToTheBudget(t *testing.T) {
	r := started(t)
	r.Set(func(c *discordtest.Conduct) { c.Remaining = 50 })
	for connections := 1; connections <= 3; connections++ {
		r.awaitConnections(connections)
		r.Disown(`{"op":9,"d":false}`)
	}
	r.awaitLog("few logins are left")
}

func TestWhatWasMissedIsPlayedOnResuming(t *testing.T) {
	r := started(t)
	r.Drop(0)
	r.await("the result", answeredWith(r.ann.Send("/roll dice:2+2"), "**4**"))
}

func TestRetriesBackOff(t *testing.T) {
	r := newRig(t)
	r.config.Timing.Retry = 8 * time.Millisecond
	r.Set(func(c *discordtest.Conduct) { c.Down, c.RefuseLogin = true, 4000 })
	r.start()
	r.awaitLog("cannot reach Discord")
	r.Set(func(c *discordtest.Conduct) { c.Down = false })
	r.await("five tries", func() bool { return r.Counts().Identifies > 5 })
	r.Set(func(c *discordtest.Conduct) { c.RefuseLogin = 0 })
	r.awaitHealthy()
	var waits []time.Duration
	for line := range strings.Lines(r.log.String()) {
		if _, wait, ok := strings.Cut(line, "resumable=false retry_in="); ok {
			d, _ := time.ParseDuration(strings.TrimSpace(wait))
			waits = append(waits, d)
		}
	}
	if len(waits) < 5 || !slices.IsSorted(waits) || waits[4] < 8*waits[0] {
		t.Errorf("the waits were %v", waits)
	}
}

// Each start asks Discord what is left, so a crash loop is held to the same budget.
func TestTheLastIdentifiesAreNeverSpent(t *testing.T) {
	r := newRig(t)
	r.Set(func(c *discordtest.Conduct) { c.Remaining = 50 })
	for start := range 3 {
		r.start()
		r.await("the bot to hold back", func() bool { return strings.Count(r.log.String(), "wait=24h0m0s") > start })
		r.stop()
	}
	if identifies := r.Counts().Identifies; identifies != 0 {
		t.Errorf("%d identifies", identifies)
	}
	r.Set(func(c *discordtest.Conduct) { c.Remaining, c.ResetAfter = 450, 4*time.Second }) // 400 to spread
	r.start()
	r.awaitLog("wait=10ms")
	r.awaitHealthy()
}

func TestAFatalCloseCodeEndsTheBot(t *testing.T) {
	t.Parallel()
	for name, upset := range map[string]func(*rig){
		"a wrong token": func(r *rig) {
			r.config.Token = "wrong"
			r.start()
		},
		"at login": func(r *rig) {
			r.Set(func(c *discordtest.Conduct) { c.RefuseLogin = 4004 })
			r.start()
		},
		"later": func(r *rig) {
			r.start()
			r.awaitHealthy()
			r.Set(func(c *discordtest.Conduct) { c.RefuseLogin = 4004 })
			r.Drop(4004)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			upset(r)
			if err := <-r.ended; !errors.Is(err, discord.ErrToken) || r.Counts().Identifies > 1 {
				t.Errorf("ended with %v after %+v", err, r.Counts())
			}
		})
	}
}

func TestShardsFollowDiscordsCount(t *testing.T) {
	r := newRig(t)
	r.Set(func(c *discordtest.Conduct) { c.Shards = 3 })
	r.start()
	r.AwaitShards(3)
	for r.ann.Guild = range strings.FieldsSeq("a b c d e f") {
		r.inPublic(r.ann.Do("/roll dice:2+2"), "= 4")
	}
	r.config.ShardCount, r.config.Shards = 3, []int{0, 2}
	r.restart()
	r.AwaitShards(2)
	if shards := r.Shards(); !slices.Equal(shards, []int{0, 2}) {
		t.Errorf("shards %v", shards)
	}
}
