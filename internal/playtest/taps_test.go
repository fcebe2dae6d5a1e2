package playtest

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"psibot/internal/reply"
	"psibot/internal/router"
)

// A tap is one use of a button, a menu or a form. As a line, it is "tap" and its JSON.
type tap struct {
	Label  string
	ID     string
	Picked []string `json:",omitempty"`
	Filled []string `json:",omitempty"`
}

func (t tap) String() string {
	data, _ := json.Marshal(t) // it holds only strings
	return "tap " + string(data)
}

// A screen is what one message or form offers, and to whom.
type screen struct {
	only string // empty if it is public
	taps []tap
	form *reply.Form
}

// display keeps what a reply offers.
func (tb *table) display(answer reply.Reply) {
	if form := answer.Form; form != nil {
		tb.screens = append(tb.screens, screen{tb.user, []tap{{Label: form.Title, ID: form.ID}}, form})
	}
	for _, m := range answer.Messages {
		var s screen
		if m.Private {
			s.only = tb.user
		}
		for _, button := range m.Buttons() {
			s.taps = append(s.taps, tap{Label: button.Label, ID: button.ID})
		}
		for _, menu := range m.Menus {
			for _, entry := range menu.Entries {
				s.taps = append(s.taps, tap{Label: entry.Label, ID: menu.ID, Picked: []string{entry.Value}})
			}
		}
		if s.taps != nil {
			tb.screens = append(tb.screens, s)
		}
	}
}

// blank is a request of the table's user that asks nothing yet.
func (tb *table) blank() router.Request {
	return router.Request{Server: tableServer, Channel: "general", CanPost: true, User: router.User(tb.user),
		Manager: tb.user == "gm"}
}

func (tb *table) tap(written string) reply.Reply {
	var t tap
	if err := json.Unmarshal([]byte(written), &t); err != nil {
		tb.t.Fatalf("%s: %v", written, err)
	}
	r := tb.blank()
	r.Button, r.Picked, r.Filled = t.ID, t.Picked, t.Filled
	return tb.bot.Handle(r)
}

// offered returns the newest control with a label, whoever was shown it. A form goes by "form".
func (tb *table) offered(label string) tap {
	tb.t.Helper()
	for _, s := range slices.Backward(tb.screens) {
		if label == "form" && s.form != nil {
			return tap{Label: label, ID: s.form.ID, Filled: slices.Repeat([]string{"Words"}, len(s.form.Fields))}
		}
		if i := slices.IndexFunc(s.taps, func(t tap) bool { return strings.HasPrefix(t.Label, label) }); i >= 0 {
			return s.taps[i]
		}
	}
	tb.t.Fatalf("nothing has offered %q", label)
	return tap{}
}

// tap picks among what the table's user can see: mostly on the newest message, so that it goes deep into panels.
func (c chooser) tap(tb *table) string {
	seen := slices.DeleteFunc(slices.Clone(tb.screens), func(s screen) bool { return cmp.Or(s.only, tb.user) != tb.user })
	if len(seen) == 0 {
		return "/help"
	}
	s := seen[len(seen)-1]
	if c.IntN(4) == 0 {
		s = pickFrom(c, seen[max(len(seen)-12, 0):])
	}
	t := pickFrom(c, s.taps)
	if t.Label == "Undo" && tb.user != "gm" && c.IntN(8) > 0 { // it is on every result, and always refused
		return "/act"
	}
	if s.form != nil {
		for range s.form.Fields {
			t.Filled = append(t.Filled, pickFrom(c, []string{"north", "2", "d6", "Rope", ""}))
		}
	}
	return t.String()
}
