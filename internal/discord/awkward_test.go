package discord_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"psibot/internal/commands"
	"psibot/internal/discord/discordtest"
	"psibot/internal/router"
	"psibot/internal/rules/spirit"
)

var awkward = []string{
	"*", "🧙🏽‍♀️", "`**20** || __x__ ~~y~~ [a](https://b.example) ", "@everyone <@1> <@&2> </roll:0> ",
	"\u200b\u202e\u2060", "# \x1b[31m\n> ", "é\u0301\u0301", `\`, "|",
}

func repeated(s string, length int) string { return string([]rune(strings.Repeat(s, length))[:length]) }

// Values that get past an option's own check, so that the awkward ones go deep.
var sensible = map[string]string{
	"dice": "20#50d1000", "power": "Disable", "mode": "Mind Spike", "field": "name", "topic": "Backlash",
	"advance": "1h", "system": "both",
}

// The fake Discord fails the test on any reply that the real one would refuse.
func TestEveryCommandAnswersAwkwardValues(t *testing.T) {
	r := started(t)
	for n, value := range awkward {
		w := walker{rig: r, guild: fmt.Sprint("awkward", n), value: value, name: repeated("N"+value, 64)}
		w.send("character create", map[string]string{
			"name": w.name, "system": "both", "scores": "18 18 18 18 18 18 18", "level": "14", "npc": "false",
			"psionic_dice": "4", "powers": "Disable, Search, Subtlety, Program, Mind Spike, Mind Blank, Consult",
		})
		for _, command := range commands.All() {
			w.walk(command.Name)
		}
	}
	r.stop()
	if log := r.log.String(); strings.Contains(log, "level=ERROR") {
		t.Error(log)
	}
}

type walker struct {
	*rig
	guild, value, name string
	sent               int
}

// user is someone new each time, to stay under the limit on one user's commands.
func (w *walker) user() discordtest.User {
	w.sent++
	u := w.User(w.guild + strconv.Itoa(w.sent))
	u.Guild, u.Manager, u.File = w.guild, true, []byte(w.value)
	return u
}

func (w *walker) send(name string, options map[string]string) {
	w.tb.Helper()
	w.user().Command(name, options, "").Deliver().Message(0)
}

// walk sends the command with each of its options awkward in turn, the required ones being sensible.
func (w *walker) walk(name string) {
	command := commands.Find(name)
	if command.Name == "campaign create" || command.Name == "campaign gm" { // afterwards, nobody new would be GM
		defer func(guild string) { w.guild = guild }(w.guild)
		w.guild += command.Name
	}
	base := map[string]string{}
	for i, o := range command.Options {
		if o.Required || o.Name == "as" || o.Name == "target" || o.Name == "name" || o.Name == "power" {
			base[o.Name] = w.usual(command.Name, i)
		}
	}
	w.send(command.Name, base)
	for i, o := range command.Options {
		given := maps.Clone(base)
		given[o.Name] = w.usual(command.Name, i)
		switch {
		case o.Type == router.Number:
			given[o.Name] = strconv.Itoa(o.Max)
		case o.Name == "dice":
			w.send(command.Name, map[string]string{"dice": repeated("20#50d1000 # "+w.value, 500), "target": w.name})
			fallthrough
		case o.Type == router.Text && o.Choices == nil:
			given[o.Name] = repeated(w.value, o.Longest())
		}
		w.send(command.Name, given)
		if o.Suggests() {
			w.user().Command(command.Name, given, o.Name).Deliver().Message(0)
			given[o.Name] = ""
			w.user().Command(command.Name, given, o.Name).Deliver().Message(0)
		}
	}
}

// usual is a sensible value for a command's ith option.
func (w *walker) usual(command string, i int) string {
	o := commands.Find(command).Options[i]
	switch {
	case o.Type == router.Number:
		return strconv.Itoa(max(o.Min, 1))
	case o.Type == router.Flag:
		return "true"
	case sensible[o.Name] != "" && o.Name != "mode" || o.Name == "mode" && o.Choices == nil:
		return sensible[o.Name]
	case o.Choices != nil:
		return o.Choices[0]
	}
	return repeated(w.name, min(o.Longest(), 64))
}

func TestLongThingsComeInPages(t *testing.T) {
	r := started(t)
	var modes []string
	for _, choice := range spirit.Modes {
		modes = append(modes, choice.Name)
	}
	const sage = `/character create name:Sage system:both scores:"18 18 18 18 18 18 18" level:14 powers:`
	r.says(r.gm.Do(sage+strconv.Quote(strings.Join(modes, ","))), modes...)
	r.says(r.gm.Do("/character create name:"+repeated("_", 60)+" system:both npc:true count:200"), "200")
	page := r.gm.Do("/character list")
	first, all := page.ID, page.Text()
	for slices.Contains(page.Labels(), "Next page") {
		page = r.inPrivate(r.gm.Press(page, "Next page").Message(0))
		all += page.Text()
	}
	if page.ID != first || !strings.Contains(all, " 200") {
		t.Errorf("the pages were not turned in place to the last:\n%s", page.Text())
	}
}

func TestTwentyLongRollsKeepEveryTotal(t *testing.T) {
	r := started(t)
	var totals []string
	for face := 901; face <= 920; face++ {
		for range 50 {
			r.load(1000, face)
		}
		totals = append(totals, fmt.Sprint("= ", 50*face))
	}
	label := repeated("a label ", 199) + "!"
	r.says(r.ann.Do(`/roll dice:"20#50d1000 # `+label+`"`), append(totals, label, "more]")...)
}

func TestNamesNeitherFormatNorPing(t *testing.T) {
	r := started(t)
	for name, shown := range map[string]string{
		"Io` **20** ||": "Io\\` \\*\\*20\\*\\* \\|\\|",
		"@everyone":     `\@everyone`,
		"<@123>":        `\<\@123>`,
		"# Big":         `\# Big`,
	} {
		m := r.ann.Command("character create", map[string]string{"name": name, "system": "cairn"}, "").Deliver().Message(0)
		if !strings.Contains(m.Text(), shown) || m.Mentions.Users != nil {
			t.Errorf("%s: %+v", name, m)
		}
	}
}
