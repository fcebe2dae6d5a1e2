package commands

import (
	"fmt"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var _ = slash(
	&Command{
		Name: "effect end", About: "End an effect that you keep up; the GM can end any, a backlash too",
		secretive: true, run: writes(endEffect),
		Options: []Option{effectOption((*call).mayEnd)},
	},
	&Command{
		Name: "effect trigger", About: "Fire a Program, test a Redact, gather a Radiance, or burn a blaze for a round",
		secretive: true, run: writes(triggerEffect),
		Options: []Option{
			effectOption(canTrigger),
			{Name: "targets", About: "A blaze: whom it burns, parted by commas", Max: listLength, suggest: suggestCharacterList},
			{Name: "note", About: "A Program: the limb, action or the like", Max: noteLength},
		},
	},
)

func canTrigger(c *call, e rules.Effect) bool { return spirit.Triggers(e) && c.mayTrigger(e) }

func effectOption(allowed func(*call, rules.Effect) bool) Option {
	return Option{Name: "effect", About: "Which; it can be left out if there is only one", suggest: among(func(c *call) []string {
		return text.Names(c.effects(allowed), labelOf)
	})}
}

type labelled struct {
	rules.Effect
	label string
}

func labelOf(e labelled) string { return e.label }

// effects returns those that the caller knows of and is allowed, each under a name of its own.
func (c *call) effects(allowed func(*call, rules.Effect) bool) (found []labelled) {
	viewer, times := c.viewer(), map[string]int{}
	for _, id := range c.ledger.Running() {
		bearer := c.ledger.Sheet(id)
		for _, e := range bearer.Effects {
			if _, seen := viewer.Effect(id, e); !seen || e.Target != id || !allowed(c, e) {
				continue
			}
			label := e.Name
			switch {
			case e.Holds != "":
				label += " (" + e.Holds + ")"
			case e.Trait == rules.LockedOut:
				label += " lock-out"
			case e.Trait == rules.Strained:
				label += " strain"
			}
			label += " on " + bearer.Name
			if e.Note.Text != "" && !e.Note.Audience.Secret {
				label += ": " + e.Note.Text
			}
			label = text.Shorten(label, longestSuggestion-8)
			times[label]++
			if times[label] > 1 {
				label += fmt.Sprintf(" (%d)", times[label])
			}
			found = append(found, labelled{e, label})
		}
	}
	return found
}

func (c *call) effect(allowed func(*call, rules.Effect) bool, none string) (rules.Effect, error) {
	found := c.effects(allowed)
	switch {
	case len(found) == 0 && c.gm:
		return rules.Effect{}, refuse.Because("No such effect is running. /status shows what is.")
	case len(found) == 0:
		return rules.Effect{}, refuse.Because("%s /status shows what is running.", none)
	case c.args.has("effect"):
		i, err := text.Search("effect of yours", c.args["effect"], text.Names(found, labelOf))
		return found[i].Effect, err
	case len(found) > 1:
		return rules.Effect{}, refuse.Because("Say which, with “effect”: %s.", text.Join(text.Names(found[:min(len(found), 8)], labelOf), "or"))
	}
	return found[0].Effect, nil
}

func endEffect(c *call) error {
	e, err := c.effect((*call).mayEnd, "There is no effect for you to end. A player can end only what their own character keeps up.")
	if err == nil {
		c.game.End(e, rules.Released)
	}
	return err
}

func triggerEffect(c *call) error {
	e, err := c.effect(canTrigger, "There is nothing for you to trigger. A player can gather their own Radiance; Programs and Redacts are the GM's.")
	if err != nil {
		return err
	}
	victims, err := c.namedAll(c.args["targets"])
	if err != nil {
		return err
	}
	return spirit.Trigger(c.game, e, victims, c.args["note"])
}
