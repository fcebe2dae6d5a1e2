package commands

import (
	"strconv"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/refuse"
	"psibot/internal/reply"
)

// A button's id is "command|campaign|option|option". The campaign is blank on
// one that works anywhere.
const separator = "|"

// longestID is Discord's limit.
const longestID = 100

func buttonID(command, campaignID string, options []string) string {
	return strings.Join(append([]string{command, campaignID}, options...), separator)
}

// button returns one that works only in this campaign.
func (c *call) button(label string, style reply.Style, command string, options ...string) Button {
	return Button{ID: buttonID(command, digits(c.ledger.ID), options), Label: label, Style: style}
}

func digits[N ~int | ~uint32 | ~uint64](n N) string { return strconv.FormatUint(uint64(n), 10) }

func (c *call) routeButton() (err error) {
	errUnknown := refuse.Because("I do not know that button. Use its command again for a new one.")
	name, rest, _ := strings.Cut(c.Button, separator)
	c.command = buttonCommands[name]
	if c.command == nil {
		return errUnknown
	}
	// The last option is the only one that may hold the separator.
	fields := strings.SplitN(rest, separator, len(c.command.Options)+1)
	if c.Picked != nil {
		fields = append(fields, strings.Join(c.Picked, ","))
	}
	if len(fields) != len(c.command.Options)+1 {
		return errUnknown
	}
	if !c.command.Anywhere {
		from, err := strconv.ParseUint(fields[0], 10, 32)
		if err != nil {
			return errUnknown
		}
		c.from = new(campaign.ID(from))
	}
	given := map[string]string{}
	for i, option := range c.command.Options {
		given[option.Name] = fields[i+1]
	}
	if c.args, err = c.command.parse(given, false); err != nil {
		return errUnknown
	}
	return nil
}

var _ = buttons(&Command{Name: "dismiss", Anywhere: true, run: dismiss})

func dismiss(c *call) error {
	c.say(Message{Private: true, Placement: reply.Replace, Body: "Cancelled. Nothing has changed."})
	return nil
}

// confirm asks before something destructive. The button runs the deed, which checks everything again.
func (c *call) confirm(m Message, command string, options ...string) {
	m.Private, m.Tone = true, reply.Waiting
	if m.Rows == nil {
		m.Rows = [][]Button{{{ID: buttonID("dismiss", "", nil), Label: "Cancel"}}}
	}
	m.Rows[0] = append([]Button{c.button("Confirm", reply.Danger, command, options...)}, m.Rows[0]...)
	c.say(m)
}
