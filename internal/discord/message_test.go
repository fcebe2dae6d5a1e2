package discord_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"psibot/internal/discord/discordtest"
	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/router"
)

func buttons(labels ...string) (row []reply.Button) {
	for _, label := range labels {
		row = append(row, reply.Button{ID: label, Label: label})
	}
	return row
}

func rows(labels ...string) [][]reply.Button { return [][]reply.Button{buttons(labels...)} }

// byButton answers each button, or with "" a command, from a table.
func byButton(replies map[string]reply.Reply) func(*rig) {
	return scripted(func(request router.Request) reply.Reply { return replies[request.Button] })
}

func TestAMessageIsOneContainer(t *testing.T) {
	type part = discordtest.Component
	bob, drain := discordtest.ID("bob"), reply.Entry{Label: "Drain", Value: "d", About: "Takes HP"}
	m := started(t, saying(reply.Message{
		Tone: reply.Psionic, Pings: []string{bob}, Title: "Round 2", Body: "Ada is next.",
		Blocks: []reply.Block{
			{Text: "Radiance", Buttons: buttons("End")},
			{Text: "Contact", Buttons: buttons("Accept", "Resist")},
		},
		Menus: []reply.Menu{{ID: "modes", Hint: "Mode", Most: 1, Entries: []reply.Entry{drain}}},
		Rows:  rows("Act"),
	})).ann.Do("/status")
	text := func(s string) part { return part{Type: 10, Content: s} }
	button := func(s string) part { return part{Type: 2, CustomID: s, Label: s, Style: 2} }
	row := func(parts ...part) part { return part{Type: 1, Components: parts} }
	entries := []discordtest.Entry{{Label: "Drain", Value: "d", Description: "Takes HP"}}
	want := []part{{Type: 17, Colour: 0x8b7cf6, Components: []part{
		text("<@" + bob + ">\n### Round 2\nAda is next."),
		{Type: 9, Components: []part{text("Radiance")}, Accessory: new(button("End"))},
		text("Contact"),
		row(button("Accept"), button("Resist")),
		row(part{Type: 3, CustomID: "modes", Placeholder: "Mode", MaxValues: 1, Options: entries}),
		row(button("Act")),
	}}}
	if diff := cmp.Diff(want, m.Components); diff != "" {
		t.Error(diff)
	}
}

func TestAnOwnerFromTheTerminalIsNeitherPingedNorMentioned(t *testing.T) {
	bob := discordtest.ID("bob")
	r := started(t, saying(reply.Message{Pings: []string{"ann", bob}, Body: "Played by " + markup.Mention("a*n")}))
	m := r.says(r.gm.Do("/status"), "<@"+bob+">", "Played by @a*n", "!<@a")
	if !slices.Equal(m.Mentions.Users, []string{bob}) {
		t.Errorf("pinged %v", m.Mentions.Users)
	}
}

func TestCommandsAreMentionedByTheirIDs(t *testing.T) {
	typed := markup.Escape(`</roll:0> \`)
	r := started(t, saying(reply.Message{Body: typed + markup.Command("character create") + markup.Command("gone")}))
	want := string(typed) + "</character create:" + discordtest.ID("character") + ">`/gone`"
	if got := r.ann.Do("/help").Text(); got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}

func TestMentionsOfCommandsCostAMessageNoWords(t *testing.T) {
	body := markup.Text(strings.Repeat(string(markup.Command("roll")), 380)) + "The end."
	r := started(t, saying(reply.Message{Body: body}))
	r.says(r.ann.Do("/help"), "/roll", "The end.")
}

func TestAPanelsStepsTakeItsPlace(t *testing.T) {
	r := started(t, byButton(map[string]reply.Reply{
		"":    reply.Say(reply.Message{Body: "Ada's turn.", Rows: rows("Act")}),
		"Act": reply.Say(reply.Message{Private: true, Placement: reply.Replace, Body: "What?", Rows: rows("Strike")}),
		"Strike": reply.Say(
			reply.Message{Body: "Ada hits."},
			reply.Message{Private: true, Placement: reply.Replace, Body: "Struck."},
		),
	}))
	turn := r.ann.Do("/status")
	panel := r.inPrivate(r.ann.Press(turn, "Act").Message(0), "What?")
	x := r.ann.Press(panel, "Strike")
	last := r.inPrivate(x.Message(0), "Struck.", "!What?")
	r.inPublic(x.Message(1), "Ada hits.")
	if panel.ID == turn.ID || last.ID != panel.ID || last.Labels() != nil {
		t.Errorf("%+v\n%+v", panel, last)
	}
}

func TestASlowStepStillTakesThePanelsPlaceButOpensNoForm(t *testing.T) {
	gate := make(chan struct{})
	r := started(t, scripted(func(request router.Request) reply.Reply {
		if request.Button != "" {
			<-gate
		}
		if request.Button == "Note" {
			return reply.Reply{Form: &reply.Form{ID: "note", Title: "A note", Fields: []reply.Field{{Label: "Note"}}}}
		}
		step := markup.F("After %s.", request.Button)
		return reply.Say(reply.Message{Private: true, Placement: reply.Replace, Body: step, Rows: rows("Next", "Note")})
	}))
	r.slowly()
	panel := r.ann.Do("/status")
	next, note := r.ann.Press(panel, "Next"), r.ann.Press(panel, "Note")
	next.Message(0)
	note.Message(0)
	close(gate)
	if r.inPrivate(next.Answer(), "After Next.").ID != panel.ID || r.inPrivate(note.Answer(), "Press again").ID == panel.ID {
		t.Errorf("%+v\n%+v", next.Messages(), note.Messages())
	}
}

func TestOnlyTheFirstMessageThatCouldTakesThePressedOnesPlace(t *testing.T) {
	r := started(t, byButton(map[string]reply.Reply{
		"": reply.Say(reply.Message{Body: "Before.", Rows: rows("Two")}),
		"Two": reply.Say(reply.Message{Placement: reply.Replace, Body: "First."},
			reply.Message{Placement: reply.Replace, Body: "Second."}),
	}))
	before := r.ann.Do("/status")
	x := r.ann.Press(before, "Two")
	if r.inPublic(x.Message(0), "First.").ID != before.ID || r.inPublic(x.Message(1), "Second.").ID == before.ID {
		t.Errorf("%+v", x.Messages())
	}
}

func TestPlacementOnEachKindOfMessage(t *testing.T) {
	blocks := []reply.Block{{Text: "A block.", Buttons: buttons("End")}}
	controls := rows("Replace", "Append", "Long", "File")
	file := &reply.File{Name: "a.txt", Data: []byte("a")}
	r := started(t, byButton(map[string]reply.Reply{
		"":        reply.Say(reply.Message{Body: "Before.", Blocks: blocks, Rows: controls}),
		"Replace": reply.Say(reply.Message{Placement: reply.Replace, Body: "After."}),
		"Append":  reply.Say(reply.Message{Placement: reply.Append, Body: "After."}),
		"Long":    reply.Say(reply.Message{Placement: reply.Append, Body: markup.Text("After." + strings.Repeat("x", 3990))}),
		"File":    reply.Say(reply.Message{Placement: reply.Replace, Body: "After.", File: file, Rows: controls}),
	}))
	v2 := r.ann.Do("/status")
	plain := r.ann.Press(v2, "File").Message(0)
	old := discordtest.Message{
		ID: v2.ID, Content: "<@1>", Components: plain.Components,
		Embeds: []discordtest.Embed{{Title: "Before."}, {Description: "A block."}},
	}
	for i, c := range []struct {
		on      discordtest.Message
		press   string
		inPlace bool
		says    []string
	}{
		{v2, "Replace", true, []string{"!Before."}},
		{v2, "Append", true, []string{"Before.\nA block.\nAfter."}},
		{v2, "Long", false, []string{"!Before."}},
		{v2, "File", false, nil},
		{old, "Replace", true, []string{"!Before.", "!<@1>"}},
		{old, "Append", true, []string{"<@1>\n### Before.\nA block.\nAfter."}},
		{old, "Long", false, []string{"!Before."}},
		{plain, "Replace", true, nil},
		{plain, "Append", false, nil},
		{plain, "File", true, nil},
	} {
		m := r.inPublic(r.ann.Press(c.on, c.press).Message(0), append(c.says, "After.")...)
		if (m.ID == c.on.ID) != c.inPlace || c.press != "File" && m.Labels() != nil {
			t.Errorf("case %d: %+v", i, m)
		}
	}
}

func TestAFormComesBackInOrderAndUpdatesWhatOpenedIt(t *testing.T) {
	form := &reply.Form{ID: "named", Title: "A new character", Fields: []reply.Field{
		{Label: "Name", Longest: 64},
		{Label: "Notes", Paragraph: true, Optional: true},
		{Label: "Title"},
	}}
	r := started(t, scripted(func(request router.Request) reply.Reply {
		if request.Button == "Name" || slices.Contains(request.Filled, "again") {
			return reply.Reply{Form: form}
		}
		body := markup.F("%s: %s", request.Button, strings.Join(request.Filled, ","))
		return reply.Say(reply.Message{Private: true, Placement: reply.Replace, Body: body, Rows: rows("Name")})
	}))
	panel := r.ann.Do("/help")
	opened := r.says(r.ann.Press(panel, "Name").Message(0), "A new character\nName\nNotes\nTitle")
	if fields := opened.Fields(); fields[0].Longest != 64 || !fields[0].Required || fields[1].Required {
		t.Errorf("%+v", fields)
	}
	if m := r.inPrivate(r.ann.Fill(opened, "Ada", "", "Dr").Message(0), "named: Ada,,Dr"); m.ID != panel.ID {
		t.Errorf("the panel was not updated: %+v", m)
	}
	r.inPrivate(r.ann.Fill(opened, "again", "", "Dr").Message(0), "Press again") // no form may answer a form
}

// wild makes replies with no regard for Discord's limits.
type wild struct{ *rand.Rand }

func (w wild) count(most int) int { return w.IntN(1 + w.IntN(most+1)) }

func (w wild) words(most int) string { return repeated(awkward[w.IntN(len(awkward))], w.count(most)) }

func (w wild) id() string { return fmt.Sprint(w.IntN(200), w.words(110)) }

func (w wild) buttons() (row []reply.Button) {
	for range w.count(8) {
		row = append(row, reply.Button{ID: w.id(), Label: w.words(120)})
	}
	return row
}

func (w wild) message() reply.Message {
	m := reply.Message{Private: w.IntN(2) == 0, Placement: reply.Placement(w.IntN(3)), Title: "T" + markup.Escape(w.words(300))}
	m.Body = markup.Escape(w.words(4500))
	for range w.count(16) {
		m.Blocks = append(m.Blocks, reply.Block{Text: markup.Escape(w.words(400)), Buttons: w.buttons()})
	}
	for range w.count(3) {
		menu := reply.Menu{ID: w.id(), Hint: w.words(200), Most: w.count(30)}
		for range w.count(40) {
			menu.Entries = append(menu.Entries, reply.Entry{Label: w.words(120), Value: w.id(), About: w.words(120)})
		}
		m.Menus = append(m.Menus, menu)
	}
	m.Rows = append(rows("On"), w.buttons())
	if w.IntN(5) == 0 {
		m.File = &reply.File{Name: "a.txt", Data: []byte("a")}
	}
	return m
}

// The fake Discord fails the test on any payload that the real one would refuse.
func TestNoReplyBecomesWhatDiscordWouldRefuse(t *testing.T) {
	r := started(t, scripted(func(request router.Request) reply.Reply {
		return reply.Say(wild{rand.New(rand.NewPCG(uint64(len(request.Roles)), 1))}.message())
	}))
	u := r.ann
	var last discordtest.Message
	for range 80 {
		u.Roles = append(u.Roles, "one more, to seed the reply")
		if taps := last.Taps(); taps != nil {
			last = u.Tap(last, taps[0]).Message(0)
		} else {
			last = u.Do("/status")
		}
		r.says(last, "### T", "!would not show")
	}
}
