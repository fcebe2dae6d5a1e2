package wording

import (
	"regexp"
	"strconv"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
	"psibot/internal/text"
)

var fightWords = []phrasing{
	heads(func(t teller, f rules.TurnBegan) markup.Text {
		return markup.F("Round %d: %s's turn", f.Round, t.actor())
	}),
	says(func(t teller, _ rules.JoinedTurns) markup.Text { return t.actor() + " joins in." }),
	says(func(t teller, _ rules.LeftTurns) markup.Text { return t.actor() + " is out of the order." }),
	says(func(teller, rules.TurnsEnded) markup.Text { return "Turns are no longer tracked." }),
	words[rules.FightBegan]{role: Title,
		text: func(teller, rules.FightBegan) markup.Text { return "⚔️ A fight begins" },
		reminder: func(teller, rules.FightBegan) markup.Text {
			return "Those who fail their DEX save lose their first turn."
		}},
	heads(func(_ teller, f rules.SideBegan) markup.Text {
		return markup.F("Round %d: %s", f.Round, either(f.Side == rules.Party, "the party acts", "the foes act"))
	}),
	says(func(t teller, _ rules.Passed) markup.Text { return t.actor() + " passes." }),
	tallies(func(teller, rules.Shaken) markup.Text { return "😨 The foes waver: morale is due." }),
	words[rules.FightEnded]{role: Ending, text: func(_ teller, f rules.FightEnded) markup.Text {
		return "⚔️ **The fight is over.** " + outcomes[f.Winner]
	}},
	says(reacted),
	says(attacked),
	says(func(t teller, f rules.Outdone) markup.Text {
		if f.Replaces {
			return markup.F("Only the highest on %s counts: this **%d** replaces the earlier strike.", t.target(), f.Highest)
		}
		return markup.F("Only the highest on %s counts: **%d**.", t.target(), f.Highest)
	}),
	says(func(t teller, f rules.Scarred) markup.Text {
		row := rules.ScarOf(f.Row)
		return markup.F("🩸 %s takes **Scar %d, %s**. %s", t.actor(), f.Row, row.Name, row.Text)
	}),
	says(func(t teller, f rules.ScarRolled) markup.Text {
		row := rules.ScarOf(f.Row)
		return markup.Join(dot, markup.F("🩸 %s's %s", t.actor(), row.Name),
			when(f.Where != 0, "%s%s %s", die, faces(dice.Faces{f.Where}), row.Place(f.Where)),
			either(f.Dice == nil, "nothing comes of it", summed(f.Dice)))
	}),
	says(func(t teller, f rules.ScarWithdrawn) markup.Text {
		return markup.F("%s's Scar, %s, is withdrawn.", t.actor(), rules.ScarOf(f.Row).Name)
	}),
	says(func(t teller, _ rules.Aided) markup.Text {
		deed := either(t.Actor == 0, t.target()+" was tended", t.actor()+" tends "+t.target())
		return "🩹 " + deed + ". Rest will bring them round."
	}),
}

var outcomes = map[rules.Side]markup.Text{
	rules.Party: "No foe is left standing.", rules.Foes: "None of the party is left standing.", "": "Nobody is left standing.",
}

var oneDie = regexp.MustCompile(`^d\d+$`)

func attacked(t teller, f rules.Attacked) markup.Text {
	who, rolls := t.actor()+" strikes", Rolls([]dice.Result{f.Result}, rules.ShownDice/10)
	if oneDie.MatchString(f.Notation) {
		rolls = markup.Bold(Total(f.Result))
	}
	if f.Fellows != nil {
		names, totals := []string{t.names(t.Actor)}, []string{Total(f.Result)}
		for _, fellow := range f.Fellows {
			names, totals = append(names, strconv.Itoa(fellow.Number)), append(totals, strconv.Itoa(fellow.Rolled))
		}
		who, rolls = markup.Bold(text.Join(names, "and"))+" strike", markup.Escape(strings.Join(totals, ", "))
	}
	how := either(f.Weapon == "", ", unarmed", markup.F(" with %s", f.Weapon)) + when(f.Edge != "", ", %s", f.Edge)
	return markup.F("🗡️ %s %s%s\n%s%s: %s", who, t.target(), how, die, f.Notation, rolls)
}

func reacted(_ teller, f rules.Reacted) markup.Text {
	for _, reaction := range rules.Reactions {
		if f.Dice.Sum() <= reaction.UpTo {
			return markup.F("Reaction: %s, **%s**", summed(f.Dice), reaction.Mood)
		}
	}
	return ""
}
