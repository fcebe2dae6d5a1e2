package discord_test

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"psibot/internal/discord/discordtest"
	"psibot/internal/reply"
	"psibot/internal/router"
)

func TestStartRegistersAndInvitesWithNoPrivilegedIntent(t *testing.T) {
	r := started(t)
	r.awaitLog("https://discord.com/oauth2/authorize?client_id=" + discordtest.AppID + "&scope=bot+applications.commands")
	const viewSendEmbedAttachAndThreads int64 = 1<<10 | 1<<11 | 1<<14 | 1<<15 | 1<<38
	if link := r.client.InviteLink(); !strings.HasSuffix(link, fmt.Sprint("&permissions=", viewSendEmbedAttachAndThreads)) {
		t.Errorf("the link is %s", link)
	}
	if intents := r.Counts().Intents; intents != 1 {
		t.Errorf("intents %b; want only GUILDS", intents)
	}
	var anywhere []string
	for _, c := range r.Commands() {
		if slices.Equal(c.Contexts, []int{0, 1, 2}) && slices.Equal(c.IntegrationTypes, []int{0, 1}) {
			anywhere = append(anywhere, c.Name)
		} else if !slices.Equal(c.Contexts, []int{0}) || !slices.Equal(c.IntegrationTypes, []int{0}) {
			t.Errorf("/%s is offered in %v to %v", c.Name, c.Contexts, c.IntegrationTypes)
		}
	}
	if !slices.Contains(anywhere, "roll") || !slices.Contains(anywhere, "odds") || slices.Contains(anywhere, "character") {
		t.Errorf("offered without a campaign: %s", anywhere)
	}
}

func TestUserInstallsAreNotOfferedIfThePortalHasThemOff(t *testing.T) {
	r := newRig(t)
	r.Set(func(c *discordtest.Conduct) { c.NoUserApps = true })
	r.start()
	r.awaitHealthy()
	for _, c := range r.Commands() {
		if slices.Contains(c.IntegrationTypes, 1) {
			t.Errorf("/%s is offered to user installs", c.Name)
		}
	}
}

func TestADuelCarriesOnAfterARestart(t *testing.T) {
	r := started(t)
	r.seatDuellists()
	r.load(6, 2, 5, 3)
	before := r.Counts().Requests
	x := r.ann.Send(`/attack mode:"Mind Spike" dice:2 target:Bram defense:"Mind Blank"`)
	r.inPrivate(x.Message(0), "Mind Blank")
	r.inPublic(x.Message(1), "16 → 9", "!Mind Blank")
	r.restart()
	r.load(6, 4)
	r.inPublic(r.bob.Do(`/attack mode:"Psychic Crush" dice:1 target:Ada`), "10 → 5")
	if requests := r.Counts().Requests - before; requests != 3 {
		t.Errorf("%d requests; want two for the secret and one for the other", requests)
	}
}

func TestAPromptPingsOneUserAndResolvesOnce(t *testing.T) {
	r := started(t)
	prompt := r.forceContact()
	r.says(prompt, "<@"+discordtest.ID("bob")+">")
	if !slices.Equal(prompt.Mentions.Users, []string{discordtest.ID("bob")}) {
		t.Errorf("pinged %v", prompt.Mentions.Users)
	}
	r.inPrivate(r.User("eve").Press(prompt, "Probing").Message(0), "not your character")
	r.inPrivate(r.bob.Press(prompt, "Binding").Message(0), "Binding")
	r.load(20, 10) // 10 + 2 + 2 falls short of 15
	first, second := r.bob.Press(prompt, "Probing"), r.bob.Press(prompt, "Probing")
	results := []discordtest.Message{first.Message(0), second.Message(0)}
	if results[0].Private {
		slices.Reverse(results)
	}
	r.inPublic(results[0], "force contact", "14", "repelled")
	r.inPrivate(results[1], "already been answered")
	if results[0].Callback != 7 || slices.Equal(results[0].Labels(), prompt.Labels()) {
		t.Errorf("the prompt kept its buttons: %+v", results[0])
	}
}

func TestAButtonWorksDaysAndARestartLater(t *testing.T) {
	r := started(t)
	prompt := r.forceContact()
	r.Set(func(c *discordtest.Conduct) { c.Skew = 72 * time.Hour })
	r.restart()
	r.load(20, 2)
	result := r.inPublic(r.gm.Press(prompt, "Accept").Message(0), "Disable", "hearing", discordtest.ID("gm"))
	if result.Callback != 4 {
		t.Errorf("callback %d: an edit to so old a message would go unnoticed", result.Callback)
	}
}

func TestTwoAttacksAtOnceBothLand(t *testing.T) {
	r := started(t)
	r.seatDuellists()
	r.load(6, 3, 3)
	const attack = `/attack mode:"Mind Spike" dice:1 target:Bram`
	first, second := r.ann.Send(attack), r.ann.Send(attack)
	first.Message(0)
	second.Message(0)
	r.says(r.bob.Do("/character show"), "WIL 10/16")
}

func TestThreadsPostsAndVoiceChatsPlayTheirChannelsCampaign(t *testing.T) {
	r := started(t)
	r.gm.Channel, r.ann.Channel = "crypt", "crypt"
	r.gm.Do("/campaign create name:Crypt")
	r.ann.Do(`/character create name:Bel system:cairn`)
	thread, voice := r.ann, r.ann
	thread.Channel, thread.ChannelType, thread.Parent = "a forum post", 11, "crypt"
	voice.ChannelType = 2
	r.says(thread.Do("/character list"), "Crypt", "Bel")
	r.says(voice.Do("/character list"), "Crypt", "Bel")
	voice.Channel, voice.Parent = "lounge", "crypt" // a category is no parent
	r.says(voice.Do("/character list"), "!Bel")
}

func TestNothingCrossesServers(t *testing.T) {
	r := started(t)
	prompt := r.forceContact()
	elsewhere := r.gm
	elsewhere.Guild = "other"
	r.inPrivate(elsewhere.Press(prompt, "Accept").Message(0), "stale")
	r.inPrivate(elsewhere.Do("/character show name:Cass"), "no character")
}

func TestARoleCanBeGM(t *testing.T) {
	r := started(t)
	r.inPublic(r.gm.Do("/campaign gm role:referees"), "<@&"+discordtest.ID("referees")+">")
	r.inPrivate(r.gm.Do("/time advance:1h"), "Only the GM")
	r.ann.Roles = []string{"referees"}
	r.inPublic(r.ann.Do("/time advance:1h"), "09:00")
	r.inPrivate(r.gm.Do("/campaign gm role:table"), "everyone cannot be GM")
}

func TestQuickRollsWorkWithoutACampaignAndStoreNothing(t *testing.T) {
	r := started(t)
	dm, visitor := r.gm, r.gm
	dm.Guild, visitor.OwnInstall = "", true
	for _, u := range []discordtest.User{dm, visitor} {
		r.load(6, 4, 5, 1, 6, 2, 3)
		r.load(20, 9)
		r.inPublic(u.Do("/psi dice:3"), "= 10", "2 Fatigue")
		r.inPublic(u.Do(`/attack mode:"Mind Spike" dice:1`), "6")
		r.inPublic(u.Do("/contact mode:Search bonus:3"), "12", "repelled")
		roll := r.inPublic(u.Do("/roll dice:d6+1"), "= 3")
		r.inPublic(u.Press(roll, "Again").Message(0), "= 4")
		r.inPrivate(u.Do("/roll dice:d6 save_as:x"), "only in a server")
		r.inPrivate(u.Do("/character create name:A system:cairn"), "only in a server")
	}
	if servers, _ := r.store.Servers(); servers != nil {
		t.Errorf("stored %v", servers)
	}
}

func TestAUserWithTheirOwnInstallStillPlaysInAServerThatHasTheBot(t *testing.T) {
	r := started(t)
	r.ann.BothInstalls = true
	r.inPublic(r.ann.Do("/character create name:Ada system:cairn"), "Ada joins")
}

func TestACallForSuggestionsWithNoFocusRunsNothing(t *testing.T) {
	r := started(t)
	r.gm.Line("/time advance:1h", "no such option").Deliver().Message(0)
	r.says(r.gm.Do("/time"), "08:00")
}

func TestOddsComeWithAPictureAndAltText(t *testing.T) {
	m := started(t).ann.Do("/odds roll dice:2d6")
	picture, err := png.Decode(bytes.NewReader(m.Files["odds.png"]))
	if err != nil || picture.Bounds().Empty() || !strings.Contains(m.Attachments[0].Description, "7: 16.7%") {
		t.Errorf("%v, %+v", err, m.Attachments)
	}
}

func TestAutocomplete(t *testing.T) {
	r := started(t)
	r.seatDuellists()
	for typed, want := range map[string]string{
		`/attack mode:""`:   "[{Mind Spike Mind Spike}]",
		"/attack target:RA": "[{Bram Bram}]",
		"/attack target:zz": "[]",
	} {
		focus, _, _ := strings.Cut(strings.Fields(typed)[1], ":")
		if got := fmt.Sprint(r.ann.Line(typed, focus).Deliver().Message(0).Choices); got != want {
			t.Errorf("%s suggests %s; want %s", typed, got, want)
		}
	}
}

func TestDownloadsAreLimited(t *testing.T) {
	r := started(t)
	var err error
	if r.ann.File, err = os.ReadFile("../toolfile/testdata/kettlewright.json"); err != nil {
		t.Fatal(err)
	}
	r.inPublic(r.ann.Do("/character import file:a.json"), "joins")
	r.ann.FileURL = discordtest.New(t).APIURL() + "/elsewhere" // which fails the test if it is asked
	r.inPrivate(r.ann.Do("/character import file:a.json"), "not on Discord")
	r.ann.File, r.ann.FileURL = make([]byte, 25<<20), ""
	r.await("the refusal", answeredWith(r.ann.Send("/character import file:a.json"), "too large"))
}

func TestAStalledDownloadIsGivenUp(t *testing.T) {
	r := started(t, func(r *rig) { r.config.Timing.Download = 50 * time.Millisecond })
	r.Set(func(c *discordtest.Conduct) { c.StallUploads = true })
	r.await("the refusal", answeredWith(r.ann.Send("/character import file:a.json"), "could not download"))
}

func TestNothingIsDownloadedForOneWhoMayNotImport(t *testing.T) {
	r := started(t)
	r.inPrivate(r.ann.Do("/homebrew import file:a.toml"), "GM")
	if downloads := r.Counts().Downloads; downloads != 0 {
		t.Errorf("%d downloads", downloads)
	}
}

func TestARequestSaysWhereItWasMadeAndWhetherTheBotCanPostThere(t *testing.T) {
	const view, send, sendInThreads, administrator = 1 << 10, 1 << 11, 1 << 38, 1 << 3
	requests := make(chan router.Request, 1)
	r := started(t, conduct(func(c *discordtest.Conduct) { c.Guilds = []string{"table"} }),
		scripted(func(request router.Request) reply.Reply {
			requests <- request
			return reply.Reply{}
		}))
	for _, c := range []struct {
		guild        string
		may          int64
		thread, want bool
	}{
		{"table", view | send, false, true},
		{"table", send, false, false},
		{"table", administrator, false, true},
		{"table", view | send, true, false},
		{"table", view | sendInThreads, true, true},
		{"commands only", view | send, false, false},
	} {
		u, channel := r.ann, "general"
		u.Guild, u.BotMay = c.guild, c.may
		if c.thread {
			u.Channel, u.ChannelType, u.Parent = "a thread", 11, channel
		}
		u.Do("/status")
		got, id := <-requests, func(name string) router.Channel { return router.Channel(discordtest.ID(u.Guild + "#" + name)) }
		if got.CanPost != c.want || got.Place != id(u.Channel) || got.Channel != id(channel) {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}

func TestStartNamesThePortalSettingToChange(t *testing.T) {
	t.Parallel()
	for setting, change := range map[string]func(*discordtest.Conduct){
		"Interactions Endpoint URL": func(c *discordtest.Conduct) { c.EndpointURL = "https://bot.example/hook" },
		"Guild Install":             func(c *discordtest.Conduct) { c.NoServerApps = true },
	} {
		t.Run(setting, func(t *testing.T) {
			r := newRig(t)
			r.Set(change)
			r.start()
			r.await("the bot to stop", func() bool { return len(r.ended) > 0 })
			if err := <-r.ended; !strings.Contains(fmt.Sprint(err), setting) {
				t.Errorf("ended with %v", err)
			}
		})
	}
}

func answeredWith(x *discordtest.Exchange, phrase string) func() bool {
	return func() bool {
		return slices.ContainsFunc(x.Messages(), func(m discordtest.Message) bool { return strings.Contains(m.Text(), phrase) })
	}
}
