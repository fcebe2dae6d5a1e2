package console

import (
	"slices"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/text"
)

// A shown message is one that still has something to press.
type shown struct {
	place   router.Channel
	only    router.User // empty if it is public
	buttons []reply.Button
	menus   []reply.Menu
}

// mostShown is how far back a press can reach. Open prompts are always in reach.
const mostShown = 500

// remember keeps a message's controls, and reports whether they take the place of those of the message pressed.
func (t *Table) remember(m reply.Message, pressed int) (replaced bool) {
	replaced = m.Placement != reply.Alone && pressed >= 0 && m.Private == (t.shown[pressed].only != "")
	if replaced {
		t.shown[pressed] = shown{}
	}
	s := shown{place: t.place, buttons: m.Buttons(), menus: m.Menus}
	if m.Private {
		s.only = t.user
	}
	t.keep(s)
	return replaced
}

func (t *Table) keep(s shown) {
	if len(s.buttons)+len(s.menus) > 0 {
		t.shown = append(t.shown, s)
	}
}

// press finds the newest button or menu entry with exactly that label, or else one that holds it, looking at open prompts first.
func (t *Table) press(label string) (router.Request, int, error) {
	r, want := t.request(), text.Fold(label)
	t.shown = t.shown[max(len(t.shown)-mostShown, 0):]
	waiting := shown{buttons: t.bot.Waiting(r)}
	for _, fits := range []func(label, want string) bool{func(a, b string) bool { return a == b }, strings.Contains} {
		matches := func(label string) bool { return fits(text.Fold(label), want) }
		if waiting.find(&r, matches) {
			return r, -1, nil
		}
		for i, s := range slices.Backward(t.shown) {
			if s.place == t.place && (s.only == "" || s.only == t.user) && s.find(&r, matches) {
				return r, i, nil
			}
		}
	}
	return r, -1, refuse.Because("No button that you can see here is labelled “%s”. /status shows those that are waiting.",
		text.Shorten(label, 80))
}

func (s shown) find(r *router.Request, matches func(label string) bool) bool {
	for _, button := range s.buttons {
		if matches(button.Label) {
			r.Button = button.ID
			return true
		}
	}
	for _, menu := range s.menus {
		for _, entry := range menu.Entries {
			if matches(entry.Label) {
				r.Button, r.Picked = menu.ID, []string{entry.Value}
				return true
			}
		}
	}
	return false
}

// An openForm is one that a user has yet to fill in.
type openForm struct {
	reply.Form
	pressed int // the place in Table.shown of the message that opened it, or -1
}

// fill answers the user's form, whose fields are parted by bars.
func (t *Table) fill(written string) (router.Request, int, error) {
	r, form := t.request(), t.forms[t.user]
	if form == nil {
		return r, -1, refuse.Because("No form is open. One opens when you press a button that needs words.")
	}
	r.Button, r.Filled = form.ID, make([]string, len(form.Fields))
	copy(r.Filled, strings.SplitN(written, "|", len(form.Fields)))
	if form.pressed >= len(t.shown) {
		return r, -1, nil
	}
	return r, form.pressed, nil
}
