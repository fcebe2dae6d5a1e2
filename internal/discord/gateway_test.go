package discord_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"psibot/internal/campaign"
	"psibot/internal/discord"
	"psibot/internal/discord/discordtest"
	"psibot/internal/store"
)

func TestTheGatewayComesBack(t *testing.T) {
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
			r.await("a new connection", func() bool { return strings.Count(r.log.String(), "msg=connected") == 2 && len(r.Shards()) == 1 })
			r.inPublic(r.ann.Do("/roll dice:2+2"), "= 4")
			if got := r.Counts(); got.Identifies != c.identifies || got.Resumes != c.resumes {
				t.Errorf("%+v; want %d identifies and %d resumes", got, c.identifies, c.resumes)
			}
		})
	}
}

func TestAHangIsNoticedByItsHeartbeats(t *testing.T) {
	r := newRig(t)
	r.config.Timing.Heartbeat = 200 * time.Millisecond
	r.Set(func(c *discordtest.Conduct) { c.Deaf = true })
	r.start()
	r.awaitLog("the gateway connection is down")
	r.Set(func(c *discordtest.Conduct) { c.Deaf = false })
	r.await("a resume", func() bool { return r.Counts().Resumes > 0 })
	r.inPublic(r.ann.Do("/roll dice:2+2"), "= 4")
}

func TestAConnectionThatNeverBecomesReadyIsReplaced(t *testing.T) {
	for _, answer := range []string{"silence", `{"op":7}`, `{"op":9,"d":false}`} {
		t.Run(answer, func(t *testing.T) {
			r := newRig(t)
			r.config.Timing.Connect = 2 * time.Second
			r.Set(func(c *discordtest.Conduct) { c.InPlaceOfOK = answer })
			r.start()
			r.awaitHealthy()
			r.inPublic(r.ann.Do("/roll dice:2+2"), "= 4")
			if identifies := r.Counts().Identifies; identifies != 2 {
				t.Errorf("%d identifies; want 2", identifies)
			}
		})
	}
}

func TestWhatWasMissedIsPlayedOnResuming(t *testing.T) {
	r := started(t)
	r.Drop(0)
	r.await("the result", answeredWith(r.ann.Send("/roll dice:2+2"), "= **4**"))
}

func TestRetriesBackOff(t *testing.T) {
	r := newRig(t)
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

func TestAServerThatRemovesTheBotHasAGracePeriod(t *testing.T) {
	r := newRig(t)
	r.config.Timing.Sweep = 5 * time.Millisecond
	r.start()
	r.awaitHealthy()
	for r.ann.Guild = range strings.FieldsSeq("removed returned outage unnoticed") {
		r.ann.Do("/character create name:Ada system:cairn")
	}
	tell := func(event, guild, more string) {
		r.Dispatch(discordtest.ID(guild), event, []byte(`{"id":"`+discordtest.ID(guild)+`"`+more+`}`))
	}
	tell("GUILD_DELETE", "removed", "")
	tell("GUILD_DELETE", "returned", "")
	tell("GUILD_CREATE", "returned", "")
	tell("GUILD_DELETE", "outage", `,"unavailable":true`)
	r.await("the removal to be noted", func() bool { return r.departures() == 1 })
	after := func(days time.Duration, left int) {
		t.Helper()
		r.Set(func(c *discordtest.Conduct) { c.Skew, c.Guilds = days*24*time.Hour, []string{"returned", "outage"} })
		r.restart()
		r.await("the sweep", func() bool { return len(r.servers()) == left && r.departures() == left-2 })
	}
	after(29, 4) // only now is the fourth found to have gone
	after(31, 3)
	after(60, 2)
	r.ann.Guild = "returned"
	r.says(r.ann.Do("/character list"), "Ada")
}

func (r *rig) servers() []store.Server {
	servers, err := r.store.Servers()
	if err != nil {
		r.tb.Fatal(err)
	}
	return servers
}

func (r *rig) departures() (count int) {
	for _, server := range r.servers() {
		_ = r.store.View(server, func(tx *store.Tx) error {
			if _, departed := campaign.OpenServer(tx).Departed(); departed {
				count++
			}
			return nil
		})
	}
	return count
}
