package discord_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"psibot/internal/discord/discordtest"
)

func TestAnInteractionDeliveredTwiceTakesEffectOnce(t *testing.T) {
	r := started(t)
	r.seatDuellists()
	r.load(6, 6, 6, 6)
	x := r.ann.Send("/psi dice:1").Deliver()
	x.Message(0)
	// Winding Discord's clock back makes it no older after the restart than it was before.
	r.Set(func(c *discordtest.Conduct) { c.Skew = -time.Minute })
	r.restart()
	before := r.Counts().Requests
	x.Deliver()
	r.await("the repeat to be turned away", func() bool { return r.Counts().Requests > before })
	r.Set(func(c *discordtest.Conduct) { c.Skew = 0 })
	r.says(r.ann.Do("/character show"), "Fatigue 1 ")
	if r.thrown() != 1 || len(x.Messages()) != 1 {
		t.Errorf("%d dice and %d messages", r.thrown(), len(x.Messages()))
	}
}

func TestALateInteractionRollsNothingWhateverTheHostsClockSays(t *testing.T) {
	for _, skew := range []time.Duration{0, 48 * time.Hour, -48 * time.Hour} {
		t.Run(skew.String(), func(t *testing.T) {
			r := newRig(t)
			r.Set(func(c *discordtest.Conduct) { c.Skew = skew })
			r.start()
			r.awaitHealthy()
			late := r.ann
			late.Late = 5 * time.Second
			x := late.Send("/roll dice:d6")
			r.awaitLog("came too late")
			r.inPublic(r.ann.Do("/roll dice:d6"), "1d6")
			if r.thrown() != 1 || x.Messages() != nil {
				t.Errorf("%d dice; the late one got %v", r.thrown(), x.Messages())
			}
		})
	}
}

func TestAStalledStoreIsAcknowledgedInPrivateAndChargedOnce(t *testing.T) {
	r := started(t)
	r.seatDuellists()
	r.load(6, 5, 4, 1)
	reached, release := r.stall()
	secret := r.ann.Send(`/attack mode:"Mind Spike" dice:1 target:Bram defense:"Mind Blank"`)
	<-reached
	open := r.bob.Send("/psi dice:1")
	r.inPublic(r.gm.Do("/roll dice:2+2"), "= 4") // quick rolls and reads do not wait for the writer
	r.says(r.gm.Do("/character show name:Bram"), "WIL 16/16")
	for _, x := range []*discordtest.Exchange{secret, open} {
		if m := r.inPrivate(x.Message(0)); m.Callback != 5 {
			t.Errorf("callback %d; want a deferral", m.Callback)
		}
	}
	release()
	r.inPrivate(secret.Message(1), "Mind Blank")
	r.inPublic(secret.Message(2), "WIL 16 → 11/16", "Fatigue 0 → 2", "!Mind Blank")
	r.inPrivate(open.Message(1), "The result follows")
	r.inPublic(open.Message(2), "Bram uses a psionic power")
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
		c.Callback = func(w http.ResponseWriter, _ int) bool {
			hangUp(w)
			return true
		}
	})
	r.gm.Send("/time advance:90m")
	r.awaitLog("an interaction was not answered")
	r.Set(func(c *discordtest.Conduct) { c.Callback = nil })
	r.says(r.bob.Do("/log"), "1 hour 30 minutes later")
	status := r.says(r.bob.Do("/status"), "09:30", "Waiting for")
	r.load(20, 1)
	r.inPublic(r.bob.Press(status, "Probing").Message(0), "repelled")
}

func TestAPanicCostsOneCommand(t *testing.T) {
	r := started(t)
	r.seatDuellists()
	for _, line := range []string{"/psi dice:1", "/roll dice:d6"} { // in the writer, and outside it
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
	r := started(t)
	r.seatDuellists()
	reached, release := r.stall()
	r.ann.Send("/psi dice:1")
	<-reached
	var flood []*discordtest.Exchange
	for i := range 300 {
		flood = append(flood, r.User("u"+strconv.Itoa(i)).Send("/character create system:cairn name:U"+strconv.Itoa(i)))
	}

	r.await("the overflow to be refused", func() bool {
		refused := 0
		for _, x := range flood {
			if answeredWith(x, "too many commands waiting")() {
				refused++
			}
		}
		return refused == 300-255
	})
	other := r.bob
	other.Guild = "other"
	r.inPublic(other.Do("/roll dice:2+2"), "= 4")
	release()
}
