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
	channel router.Channel
	only    router.User // empty if it is public
	buttons []reply.Button
	menus   []reply.Menu
}

// mostShown is how far back a press can reach. Open prompts are always in reach.
const mostShown = 500

// remember keeps a message's controls, in the place of those of the message pressed if it settles that.
func (t *Table) remember(m reply.Message, pressed int) {
	if m.Placement != reply.Alone && pressed >= 0 && m.Private == (t.shown[pressed].only != "") {
		t.shown[pressed] = shown{}
	}
	s := shown{channel: t.channel, buttons: slices.Concat(m.Rows...), menus: m.Menus}
	if m.Private {
		s.only = t.user
	}
	if len(s.buttons)+len(s.menus) > 0 {
		t.shown = append(t.shown, s)
	}
}

// press finds the newest button or menu entry with that label, looking at open prompts first.
func (t *Table) press(label string) (router.Request, int, error) {
	r, want := t.request(), text.Fold(label)
	matches := func(label string) bool { return strings.Contains(text.Fold(label), want) }
	button := func(buttons []reply.Button) bool {
		i := slices.IndexFunc(buttons, func(b reply.Button) bool { return text.Fold(b.Label) == want })
		if i < 0 {
			i = slices.IndexFunc(buttons, func(b reply.Button) bool { return matches(b.Label) })
		}
		if i >= 0 {
			r.Button = buttons[i].ID
		}
		return i >= 0
	}
	entry := func(menu reply.Menu) bool {
		if found := text.Suggest(label, text.Names(menu.Entries, func(e reply.Entry) string { return e.Label })); found != nil {
			r.Button, r.Picked = menu.ID, found[:1]
		}
		return r.Picked != nil
	}
	t.shown = t.shown[max(len(t.shown)-mostShown, 0):]
	if button(t.bot.Waiting(r)) {
		return r, -1, nil
	}
	for i, s := range slices.Backward(t.shown) {
		if s.channel == t.channel && (s.only == "" || s.only == t.user) && (button(s.buttons) || slices.ContainsFunc(s.menus, entry)) {
			return r, i, nil
		}
	}
	return r, -1, refuse.Because("No button that you can see here is labelled “%s”. /status shows those that are waiting.", text.Shorten(label, 80))
}
