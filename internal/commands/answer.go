package commands

import (
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
)

var answerOptions = []Option{id("prompt"), id("revision"), {Name: "choice", Required: true}}

// An answer from /status leaves that message standing, since it may hold other prompts.
var _ = buttons(
	&Command{Name: "answer", Options: answerOptions, run: writes(settling(reply.Append, answer))},
	&Command{Name: "answer-status", Options: answerOptions, run: writes(answer)},
)

// settling marks a step as dealing with the message whose button was pressed.
func settling(how reply.Placement, step func(*call) error) func(*call) error {
	return func(c *call) error {
		c.result.settles = how
		return step(c)
	}
}

func (c *call) promptButtons(p *rules.Prompt, command, prefix string) (row []Button) {
	for _, choice := range p.Choices() {
		row = append(row, c.choiceButton(p, choice, command, prefix))
	}
	return row
}

func (c *call) choiceButton(p *rules.Prompt, choice rules.Choice, command, prefix string) Button {
	style := reply.Primary
	switch choice {
	case rules.Withdraw, rules.Cancel:
		style = reply.Secondary
	case rules.Pay:
		style = reply.Danger
	}
	return c.button(prefix+string(choice), style, command, digits(p.ID), digits(p.Revision), string(choice))
}

func answer(c *call) error {
	p, choice := c.ledger.Prompt(c.args.id("prompt")), rules.Choice(c.args["choice"])
	switch {
	case p == nil || !c.viewer().Sees(p.Audience):
		return c.closed(c.args.id("prompt"))
	case p.Revision != c.args.id("revision"):
		return refuse.Because("That prompt was answered, and the answer undone. Use the buttons that came with the undo, or those in /status.")
	}
	if err := c.mayChoose(p, choice); err != nil {
		return err
	}
	return spirit.Answer(c.game, p, choice)
}

// closed says what became of a prompt.
func (c *call) closed(prompt rules.ID) error {
	left := 2 * campaign.KeptUndos
	for e := range c.ledger.Log(campaign.Number{}, 0) {
		seen := e.SeenBy(e.Viewer(c.User, c.gm))
		if seen != nil && slices.ContainsFunc(seen.Events, func(event rules.Event) bool { return event.Kind == rules.Asked && event.Prompt == prompt }) {
			if e.Undone {
				return refuse.Because("The GM undid the move that opened that prompt, so there is nothing to answer. /status shows what is open.")
			}
			if seen.Events[0].Kind != rules.Undone {
				break
			}
		}
		left--
		if left == 0 {
			break
		}
	}
	return refuse.Because("That prompt has already been answered, or withdrawn or overtaken. /log shows how it went, and /status what is open.")
}

// Waiting returns the buttons of the open prompts that a user can see, the newest first.
func (b *Bot) Waiting(r Request) (waiting []Button) {
	c := &call{Request: r, bot: b, command: Find("status")}
	_ = c.read(func(c *call) error { // with no campaign to read, nothing is waiting
		var others []Button
		for _, p := range slices.Backward(c.visiblePrompts(c.viewer())) {
			for _, choice := range append(p.Choices(), rules.Cancel) {
				if button := c.choiceButton(p, choice, "answer", ""); c.mayChoose(p, choice) == nil {
					waiting = append(waiting, button)
				} else if choice != rules.Cancel {
					others = append(others, button)
				}
			}
		}
		waiting = append(waiting, others...)
		return nil
	})
	return waiting
}

func (c *call) visiblePrompts(viewer rules.Viewer) []*rules.Prompt {
	return slices.DeleteFunc(c.ledger.Prompts(), func(p *rules.Prompt) bool { return !viewer.Sees(p.Audience) })
}
