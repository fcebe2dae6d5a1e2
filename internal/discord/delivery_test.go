package discord_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"psibot/internal/discord/discordtest"
	"psibot/internal/reply"
	"psibot/internal/router"
)

func TestAnInteractionDeliveredTwiceTakesEffectOnce(t *testing.T) {
	r := started(t)
	r.seatDuellists()
	r.load(6, 6, 6, 6)
	x := r.ann.Send("/psi dice:1").Deliver()
	x.Message(0)
	r.restart()
	before := r.Counts().Requests
	x.Deliver()
	r.await("the repeat to be turned away", func() bool { return r.Counts().Requests > before })
	r.says(r.ann.Do("/character show"), "Fatigue 1")
	if r.thrown() != 1 || len(x.Messages()) != 1 {
		t.Errorf("%d dice and %d messages", r.thrown(), len(x.Messages()))
	}
}

func TestWhatComesLiveIsAnsweredHoweverTheHostsClockRuns(t *testing.T) {
	r := started(t)
	for _, skew := range []time.Duration{-5 * time.Second, 2 * day, -2 * day} {
		r.Set(func(c *discordtest.Conduct) { c.Skew = skew })
		r.inPublic(r.ann.Do("/roll dice:2+2"), "= 4")
	}
}

func TestALateReplayRollsNothingHoweverTheHostsClockHasRun(t *testing.T) {
	t.Parallel()
	for _, skew := range []time.Duration{0, time.Hour, -time.Hour} {
		t.Run(skew.String(), func(t *testing.T) {
			r := started(t)
			r.Set(func(c *discordtest.Conduct) { c.Skew = skew })
			r.Drop(0)
			r.ann.Late = 5 * time.Second
			x := r.ann.Send("/roll dice:d6")
			r.awaitLog("came too late")
			if r.thrown() != 0 || x.Messages() != nil {
				t.Errorf("%d dice and %v", r.thrown(), x.Messages())
			}
		})
	}
}

func TestAReplayThatSeemsInTimeRollsNothingUnlessDiscordAgrees(t *testing.T) {
	r := started(t)
	r.Drop(0)
	r.ann.Late = 4 * time.Second
	x := r.ann.Line("/roll dice:d6", "")
	r.Set(func(c *discordtest.Conduct) { c.Skew = -time.Minute }) // so that Date understates its age
	x.Deliver()
	r.awaitLog("10062")
	if r.thrown() != 0 {
		t.Errorf("%d dice", r.thrown())
	}
}

// slowly restarts the bot so that it defers whatever is held up.
func (r *rig) slowly() {
	r.config.Timing.Defer = 20 * time.Millisecond
	r.restart()
}

func TestAStalledCommandIsAcknowledgedInPrivateAndChargedOnce(t *testing.T) {
	r := started(t)
	r.seatDuellists()
	r.slowly()
	r.load(6, 5, 4, 1)
	reached, release := r.stall()
	secret := r.ann.Send(`/attack mode:"Mind Spike" dice:1 target:Bram defense:"Mind Blank"`)
	<-reached
	open := r.bob.Send("/psi dice:1")
	r.await("a read, which waits for no change", answeredWith(r.gm.Send("/character show name:Bram"), "16/16"))
	for _, x := range []*discordtest.Exchange{secret, open} {
		if m := r.inPrivate(x.Message(0)); !m.IsDeferral() {
			t.Errorf("callback %d; want a deferral", m.Callback)
		}
	}
	release()
	r.inPrivate(secret.Message(1), "Mind Blank")
	r.inPublic(secret.Message(2), "16 → 11", "!Mind Blank")
	r.inPrivate(open.Message(1), "The result follows")
	r.inPublic(open.Message(2), "Bram")
}

func TestSuggestionsThatAreHeldUpAreAnsweredWithNone(t *testing.T) {
	gate := make(chan struct{})
	defer close(gate)
	r := started(t, scripted(func(router.Request) reply.Reply {
		<-gate
		return reply.Reply{Suggestions: []string{"Bram"}}
	}))
	r.slowly()
	if m := r.ann.Line("/attack target:B", "target").Deliver().Message(0); m.Callback != 8 || len(m.Choices) != 0 {
		t.Errorf("%+v", m)
	}
}

func TestALargeFileCrossesASlowUplink(t *testing.T) {
	t.Parallel()
	file := &reply.File{Name: "main.campaign.json", Data: make([]byte, 2_700_000)}
	for _, private := range []bool{true, false} {
		t.Run(strconv.FormatBool(private), func(t *testing.T) {
			r := started(t, saying(reply.Message{Private: private, Body: "The export.", File: file}))
			r.Set(func(c *discordtest.Conduct) { c.Uplink = 5_000_000 / 8 })
			all := r.whole(r.gm.Send("/campaign export"))
			if last := all[len(all)-1]; len(last.Files[file.Name]) != len(file.Data) || last.Private != private {
				t.Errorf("%d messages, ending with %q", len(all), last.Text())
			}
		})
	}
}

func TestARefusedMessageGivesWayToPlainWords(t *testing.T) {
	r := started(t, saying(
		reply.Message{Private: true, Body: "Your secret."},
		reply.Message{Body: "Dov must answer.", Rows: [][]reply.Button{{{ID: "a", Label: "Accept"}}}},
	))
	r.Set(func(c *discordtest.Conduct) {
		c.Refuse = func(m discordtest.Message) bool { return m.Components != nil }
	})
	x := r.ann.Send("/status")
	r.inPrivate(x.Message(0), "Your secret.")
	r.inPublic(x.Message(1), "Dov must answer.", "/status")

	r.Set(func(c *discordtest.Conduct) {
		c.Refuse = func(m discordtest.Message) bool { return strings.Contains(m.Text(), "Dov") }
	})
	r.inPrivate(r.ann.Send("/status").Message(1), "would not show", "/log")
}

func TestAFollowUpThatMayHaveLandedIsNotSentAgain(t *testing.T) {
	r := started(t, saying(reply.Message{Private: true, Body: "Your secret."}, reply.Message{Body: "Dov must answer."}))
	r.Set(func(c *discordtest.Conduct) { c.LostFollowUps = 2 })
	all := r.whole(r.ann.Send("/status"))
	if len(all) != 3 {
		t.Fatalf("%+v", all)
	}
	r.inPublic(all[1], "Dov must answer.")
	r.inPrivate(all[2], "did not confirm", "/status")
}

func TestABanIsSatOut(t *testing.T) {
	r := started(t)
	r.Set(func(c *discordtest.Conduct) { c.Ban = time.Hour })
	r.ann.Send("/roll dice:d6")
	r.awaitLog("an interaction was not answered")
	r.bob.Send("/roll dice:d6")
	r.awaitLog("nothing was rolled")
	r.stop()
	r.start()
	r.awaitLog("retry_in=1h0m0s")
	if calls := r.Counts().Banned; calls != 2 || r.thrown() != 1 {
		t.Errorf("%d calls and %d dice; want a call for each start, and the die that found the ban", calls, r.thrown())
	}
}

func hangUp(w http.ResponseWriter) {
	if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
		_ = conn.Close()
	}
}

func TestAFailedReplyIsRetriedAndNeverRerolled(t *testing.T) {
	r := started(t)
	r.seatDuellists()
	r.Set(func(c *discordtest.Conduct) {
		c.Callback = func(w http.ResponseWriter, n int) bool {
			switch n {
			case 1:
				hangUp(w)
			case 2:
				w.WriteHeader(http.StatusBadGateway)
			case 3:
				http.Error(w, `{"retry_after":0.05}`, http.StatusTooManyRequests)
			}
			return n <= 3
		}
	})
	r.load(6, 6)
	r.inPublic(r.ann.Do("/psi dice:1"), "[6]", "Fatigue 0 → 1")
	if r.thrown() != 1 {
		t.Errorf("%d dice", r.thrown())
	}
}

func TestAReplyLostForGoodIsStillInStatusAndLog(t *testing.T) {
	r := started(t)
	r.forceContact()
	r.Set(func(c *discordtest.Conduct) {
		c.Callback = func(w http.ResponseWriter, n int) bool {
			if n == 1 {
				hangUp(w)
			} else {
				http.Error(w, `{"code":10062}`, http.StatusNotFound)
			}
			return true
		}
	})
	r.gm.Send("/time advance:90m")
	r.awaitLog("an interaction was not answered")
	r.Set(func(c *discordtest.Conduct) { c.Callback = nil })
	r.says(r.bob.Do("/log"), "1 hour 30")
	status := r.says(r.bob.Do("/status"), "09:30")
	r.load(20, 1)
	r.inPublic(r.bob.Press(status, "Probing").Message(0), "repelled")
}

func TestAPanicCostsOneCommand(t *testing.T) {
	r := started(t)
	r.seatDuellists()
	for _, line := range []string{"/psi dice:1", "/roll dice:d6"} { // in a change, and outside one
		r.beforeNextThrow(func() { panic("a cracked die") })
		r.inPrivate(r.ann.Do(line), "Something went wrong", "!cracked")
	}
	r.load(6, 4)
	r.inPublic(r.ann.Do("/psi dice:1"), "Fatigue 0 → 1")
	r.awaitLog("a cracked die")
}

func TestShutdownFinishesWhatIsInFlight(t *testing.T) {
	r := started(t)
	r.seatDuellists()
	r.load(6, 4)
	reached, release := r.stall()
	x := r.ann.Send("/psi dice:1")
	<-reached
	r.cancel()
	r.await("the gateway to close", func() bool { return !r.client.Healthy() })
	release()
	r.stop()
	if !answeredWith(x, "Fatigue 0 → 1")() {
		t.Errorf("it stopped having sent %+v", x.Messages())
	}
}

func TestOneUsersBurstIsLimited(t *testing.T) {
	r := started(t)
	began, played := time.Now(), 0
	for !strings.Contains(r.ann.Do("/roll dice:1").Text(), "commands a second") {
		played++
		if played > 5000 {
			t.Fatal("there is no limit")
		}
	}
	if allowed := 200 + int(10*time.Since(began).Seconds()) + 1; played < 200 || played > allowed {
		t.Errorf("%d were played; want 200 to %d", played, allowed)
	}
	r.inPublic(r.bob.Do("/roll dice:2+2"), "= 4")
}

func TestOneServersFloodIsBoundedAndHoldsUpNoOther(t *testing.T) {
	gate := make(chan struct{})
	defer close(gate)
	r := started(t, scripted(func(request router.Request) reply.Reply {
		if request.Command == "status" {
			<-gate
		}
		return reply.Say(reply.Message{Body: "Played."})
	}))
	var flood []*discordtest.Exchange
	for i := range 300 {
		flood = append(flood, r.User("u"+strconv.Itoa(i)).Send("/status"))
	}
	r.await("the overflow to be refused", func() bool {
		refused := 0
		for _, x := range flood {
			if answeredWith(x, "too many commands waiting")() {
				refused++
			}
		}
		return refused == 300-256
	})
	other := r.bob
	other.Guild = "other"
	r.inPublic(other.Do("/log"), "Played.")
}
