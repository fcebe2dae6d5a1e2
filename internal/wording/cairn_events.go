package wording

import (
	"cmp"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
)

var cairnSentences = sentences{
	rules.Invested: func(f fact) markup.Text { return summed(f.Dice) + dot + fatigue(f.Amount) },
	rules.Described: func(f fact) markup.Text {
		if f.Passed {
			return "Unless the power says otherwise: " + markup.Escape(Term(f.Term)) + ", within " + markup.Escape(f.Manner) + "."
		}
		return markup.Lines(markup.Escape(f.Text), markup.F("Range: %s", f.Manner)+when(f.figured, "%sLasts %s", dot, cmp.Or(Term(f.Term), "until ended")))
	},
	rules.Defended: func(f fact) markup.Text {
		return "🛡️ " + f.actor() + " raises a defence" + dot + fatigue(f.Amount)
	},
	rules.DefenseRolled: func(f fact) markup.Text {
		return markup.F("🛡️ %s's defence is %s: %s", f.actor(), markup.Bold(f.Power), summed(f.Dice))
	},
	rules.DefenseLapsed: func(f fact) markup.Text { return f.actor() + "'s defence drops." },
	rules.Clashed: func(f fact) markup.Text {
		if f.Power == "" {
			return f.target() + " has no defence up."
		}
		outcome, a, d := cairn.Outcome(f.Manner), f.value(0), f.value(1)
		return markup.F("🛡️ %s meets it with %s: %s\n%s: %s = %s", f.target(), f.Power, summed(f.Dice),
			markup.Bold(f.Manner), Formula(outcome, number(a), number(d)), markup.Text(strings.Replace(string(number(outcome.Damage(a, d))), "-", "−", 1)))
	},
	rules.Untargeted: func(f fact) markup.Text {
		lines := []markup.Text{markup.F("Damage to %s, where D is the defence's sum:", f.Stat), markup.F("• No defence: **%d**", f.Amount)}
		for _, defense := range cairn.Defenses {
			outcome := cairn.Find(cairn.Attacks, f.Power).Against(defense)
			lines = append(lines, markup.F("• %s, %s: **%s**", defense.Name, outcome, Formula(outcome, number(f.Amount), "D")))
		}
		return markup.Lines(append(lines, "Below 0, it rebounds on the attacker.")...)
	},
	rules.Rebounded: func(f fact) markup.Text {
		return markup.F("It rebounds: %s takes **%d** damage to %s.", f.actor(), f.Amount, f.Stat)
	},
	rules.Backlashed: func(f fact) markup.Text {
		if origin := cairn.Origin(f.Manner); origin == cairn.Blank {
			return markup.F("⚡ A series: **backlash %d**. That row is blank, so the GM says what goes wrong.", f.Amount)
		}
		return markup.Lines(
			"⚡ A series: "+BacklashTitle(f.Amount, f.Power, cairn.Origin(f.Manner)),
			markup.Escape(f.Text),
			when(f.With != nil, "Effect: %s.", strings.Join(f.With, "; ")))
	},
	rules.Tired: func(f fact) markup.Text { return markup.F("%s takes **%d** more Fatigue.", f.actor(), f.Amount) },
}

func fatigue(n int) markup.Text { return either(n == 0, "no Fatigue", "**"+number(n)+" Fatigue**") }

// Formula writes an outcome's arithmetic: "2 × 5 − 4".
func Formula(outcome cairn.Outcome, attack, defense markup.Text) markup.Text {
	a, d := outcome.Weights()
	return when(a > 1, "%d × ", a) + attack + " − " + when(d > 1, "%d × ", d) + defense
}

// BacklashTitle writes "backlash 9, Restless Things (house row)".
func BacklashTitle(sum int, name string, origin cairn.Origin) markup.Text {
	return markup.F("**backlash %d%s**", sum, when(name != "", ", %s", name)) + when(origin != cairn.Published, " (%s row)", origin)
}
