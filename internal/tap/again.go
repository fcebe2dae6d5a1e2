package tap

import (
	"slices"
	"strconv"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// again offers the character's last action, if it could be taken now.
func (p Panel) again(actor rules.ID) []reply.Block {
	actions := p.Ledger.Seat(p.User).Actions
	i := slices.IndexFunc(actions, func(a campaign.Action) bool { return a.Actor == actor })
	if i < 0 {
		return nil
	}
	line, err := router.LineOf(p.Scene, actions[i])
	if err != nil || p.Rehearse(line) != nil {
		return nil
	}
	return []reply.Block{{
		Text:    markup.F("Last time: %s", describe(line)),
		Buttons: []reply.Button{reply.Press("Again", reply.Primary, "tap-again", reply.Digits(actions[i].Ticket))},
	}}
}

// The options that say what an action was, in the panel's order, each with what it counts.
var described = []struct{ option, unit string }{
	{"weapon", ""}, {"power", ""}, {"mode", ""}, {"target", ""}, {"edge", ""}, {"dice", "die"},
	{"energy", "energy"}, {"mass", ""}, {"defense", ""}, {"defense_dice", "die"}, {"with", ""}, {"note", ""},
}

func describe(line router.Line) string {
	var parts []string
	if line.Command == "strike" && line.Options["weapon"] == "" {
		parts = append(parts, "Strike")
	}
	for _, d := range described {
		switch value := line.Options[d.option]; {
		case value == "":
		case d.unit == "die":
			count, _ := strconv.Atoi(value) // the command took it
			parts = append(parts, text.Count(count, d.unit))
		default:
			parts = append(parts, strings.TrimSpace(text.Shorten(value, 40)+" "+d.unit))
		}
	}
	return strings.Join(parts, " · ")
}
