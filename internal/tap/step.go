// Package tap is the Act panel: every move of a character, as a tree of choices
// whose leaves are slash commands. It holds no rule. A choice is offered if the
// rules would not refuse it, and a panel's place in the tree rides in its buttons.
package tap

import (
	"cmp"
	"hash/crc32"
	"iter"
	"slices"
	"strconv"

	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
)

// A step is one question. Its parts are functions because most steps are only looked into, and never shown.
type step struct {
	ask     markup.Text
	stakes  func() []markup.Text
	choices iter.Seq[choice] // the likeliest first
	extras  []choice         // rare ones, which do not keep the step from being skipped
	change  string           // labels the button that reaches the extras of a step that was skipped
	stays   bool             // it is shown even with one choice, since the label that led here does not say what that is
	terse   bool             // its choices need no line each

	toggles []string
	toggled func(string) step
	find    func(key string) (choice, bool) // in place of a search of very many choices
	several bool                            // find also takes a list of keys
	again   bool                            // the last action can be taken again from here
	anew    bool                            // its character is dead, so it leads to making another
}

// A choice leads to the next step, or else makes the move that its line would.
type choice struct {
	label string
	key   string // stands for it in a button; made from the label if empty
	quiet bool   // it goes without saying in the heading
	about func() markup.Text

	next  func() step
	line  router.Line
	blank *blank
	// check is the rule that would refuse it. A line without one is rehearsed.
	check func() error
}

// A blank is an option of a line that a form fills in.
type blank struct {
	reply.Field
	option string
}

func (c choice) id() string {
	if c.key != "" {
		return c.key
	}
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(c.label))), 36)
}

func list(choices ...choice) iter.Seq[choice] { return slices.Values(choices) }

func says(plain string) func() markup.Text { return func() markup.Text { return markup.Escape(plain) } }

// checked is the check of a choice that an earlier step's check has covered.
func checked() error { return nil }

func (s step) lookUp(key string) (choice, bool) {
	if i := slices.IndexFunc(s.extras, func(c choice) bool { return c.id() == key }); i >= 0 {
		return s.extras[i], true
	}
	if s.find != nil {
		if c, found := s.find(key); found {
			return c, true
		}
	}
	for c := range s.choices {
		if c.id() == key {
			return c, true
		}
	}
	return choice{}, false
}

// An offer is a legal choice, followed through every step that leaves nothing to choose.
type offer struct {
	choice
	path  path
	final bool // it makes the move
}

var errNothing = refuse.Because("There is nothing there to choose just now.")

func (p Panel) allows(c choice) error {
	switch {
	case c.check != nil:
		return c.check()
	case c.next == nil && c.blank == nil:
		return p.Rehearse(c.line)
	}
	return nil
}

// follow refuses a choice from which no legal move can be reached.
func (p Panel) follow(c choice) (offer, error) {
	o := offer{choice: c, path: path{c.id()}, final: c.next == nil}
	if err := p.allows(c); err != nil || o.final {
		return o, err
	}
	s, enough := c.next(), 2
	if s.stays {
		enough = 1
	}
	found, err := p.offers(s.choices, enough)
	onlyExtras := found == nil
	if onlyExtras {
		var why error
		if found, why = p.offers(list(s.extras...), enough); found == nil {
			return o, cmp.Or(err, why, errNothing)
		}
	}
	// A last step stays for the sake of its toggles and extras, which nothing after it could offer.
	if len(found) == enough || found[0].final && !onlyExtras && (s.toggles != nil || p.hasExtras(s)) {
		return o, nil
	}
	o.path, o.final = append(o.path, found[0].path.skipped()...), found[0].final
	return o, nil
}

// offers returns up to so many legal choices, and the first refusal on the way.
func (p Panel) offers(choices iter.Seq[choice], most int) (found []offer, refusal error) {
	for c := range choices {
		o, err := p.follow(c)
		if refusal = cmp.Or(refusal, err); err != nil {
			continue
		}
		if found = append(found, o); len(found) == most {
			break
		}
	}
	return found, refusal
}

func (p Panel) hasExtras(s step) bool {
	found, _ := p.offers(list(s.extras...), 1)
	return found != nil
}

// ledBy puts a choice before the step's own.
func (s step) ledBy(first choice) step {
	rest := s.choices
	s.choices = func(yield func(choice) bool) {
		if yield(first) {
			rest(yield)
		}
	}
	return s
}
