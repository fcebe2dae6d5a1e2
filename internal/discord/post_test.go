package discord_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"psibot/internal/discord/discordtest"
	"psibot/internal/store"
)

// seatPenPals starts a game with a pace, in which bob is away, so that a request of him is refused at once.
func (r *rig) seatPenPals() {
	r.gm.BotMay = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages
	r.ann.Do(`/character create name:Tam system:spirit scores:"10 10 10 15 15 15" level:6 hp:9 powers:"Mass Sense, Subtlety"`)
	r.bob.Do(`/character create name:Orm system:spirit scores:"10 10 10 12 15 9" level:3 hp:9 powers:"Search"`)
	r.inPublic(r.gm.Do("/campaign settings pace:1 day"), "1 day")
	r.inPublic(r.bob.Do("/away length:3 days"), "away")
}

func (r *rig) awaitPosts(count int) []discordtest.Post {
	r.tb.Helper()
	r.await("the outbox to empty", func() bool {
		due, _, err := r.store.Alarms(time.Now().Add(time.Hour), 1)
		return err == nil && slices.Equal(due, []store.Alarm{}) && len(r.Posts()) >= count
	})
	if len(r.Posts()) != count {
		r.tb.Fatalf("there are %d posts, not %d", len(r.Posts()), count)
	}
	return r.Posts()
}

var withBotUser = conduct(func(c *discordtest.Conduct) { c.Guilds = []string{"table"} })

func answering(answer func(w http.ResponseWriter, n int) bool) func(*rig) {
	return conduct(func(c *discordtest.Conduct) { c.Post = answer })
}

func answerWith(w http.ResponseWriter, status int, body string) bool {
	w.WriteHeader(status)
	_, err := fmt.Fprint(w, body)
	return err == nil
}

func TestAPaceNeedsLeaveToPost(t *testing.T) {
	r := started(t, withBotUser)
	r.inPrivate(r.gm.Do("/campaign settings pace:1 day"), "Send Messages", r.client.InviteLink())
	r.inPrivate(r.gm.Do("/campaign settings"), "pace is `off`")
}

func TestADefaultIsPostedAndCanBeUndoneFromThere(t *testing.T) {
	r := started(t, withBotUser)
	r.seatPenPals()
	r.ann.Do("/contact target:Orm")
	posted := r.awaitPosts(1)[0]
	r.says(posted.Message, "Orm is away", "refuses contact")
	if posted.Channel != discordtest.ID("table#general") || !posted.EnforceNonce {
		t.Errorf("%+v", posted)
	}
	r.says(r.gm.Press(posted.Message, "Undo").Answer(), "accept contact", "Due <t:")
}

func TestASubtleUseReachesTheGMByDirectMessage(t *testing.T) {
	r := started(t, withBotUser)
	r.seatPenPals()
	r.ann.Do("/psi power:Mass Sense with:Subtlety")
	posted := r.awaitPosts(1)[0]
	r.says(posted.Message, "<#"+discordtest.ID("table#general")+">")
	if posted.Channel != discordtest.ID("gm") || strings.Contains(posted.Text(), "Tam") {
		t.Errorf("%+v", posted)
	}
	form := r.gm.Press(r.inPrivate(r.gm.Do("/recap"), "Mass Sense"), "Write answer").Answer()
	r.inPrivate(r.gm.Fill(form, "a hollow wall").Answer(), "a hollow wall")
	r.awaitPosts(2)
	r.inPrivate(r.ann.Do("/recap"), "a hollow wall")
}

func TestAPostWaitsOutA429(t *testing.T) {
	for _, global := range []bool{false, true} {
		t.Run(fmt.Sprint("global ", global), func(t *testing.T) {
			var tries sync.Map
			r := started(t, withBotUser, answering(func(w http.ResponseWriter, n int) bool {
				tries.Store(n, time.Now())
				return n == 1 && answerWith(w, http.StatusTooManyRequests, fmt.Sprintf(`{"retry_after":0.2,"global":%t}`, global))
			}))
			r.seatPenPals()
			r.ann.Do("/contact target:Orm")
			r.awaitPosts(1)
			first, _ := tries.Load(1)
			second, _ := tries.Load(2)
			if waited := second.(time.Time).Sub(first.(time.Time)); waited < 200*time.Millisecond || r.Counts().Posts != 2 {
				t.Errorf("%d tries, the second after %v", r.Counts().Posts, waited)
			}
		})
	}
}

func TestAPostWhoseAnswerIsLostAppearsOnce(t *testing.T) {
	r := started(t, withBotUser, conduct(func(c *discordtest.Conduct) { c.LostPosts = 1 }))
	r.seatPenPals()
	r.ann.Do("/contact target:Orm")
	if r.awaitPosts(1); r.Counts().Posts != 2 {
		t.Errorf("%d tries", r.Counts().Posts)
	}
}

func TestARefusedPostIsTriedOnceAndShownToTheGM(t *testing.T) {
	r := started(t, withBotUser, answering(func(w http.ResponseWriter, _ int) bool {
		return answerWith(w, http.StatusForbidden, `{"code":50013,"message":"Missing Permissions"}`)
	}))
	r.seatPenPals()
	r.ann.Do("/contact target:Orm")
	if r.awaitPosts(0); r.Counts().Posts != 1 {
		t.Errorf("%d tries", r.Counts().Posts)
	}
	r.inPrivate(r.gm.Do("/recap"), "I could not post in", "permission", "refuses contact")
}

func TestRepliesDoNotWaitForAPost(t *testing.T) {
	release := make(chan struct{})
	r := started(t, withBotUser, answering(func(http.ResponseWriter, int) bool {
		<-release
		return false
	}))
	r.seatPenPals()
	r.ann.Do("/contact target:Orm")
	r.await("the post to be tried", func() bool { return r.Counts().Posts == 1 })
	r.inPublic(r.bob.Do("/away length:back"), "is back")
	close(release)
	r.awaitPosts(1)
}
