package wording

import (
	"cmp"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/dice"
	"psibot/internal/text"
)

var cairnWords = []phrasing{
	says(func(_ teller, f cairn.Invested) markup.Text { return cast(f.Dice) + dot + fatigue(f.Fatigue) }),
	says(described),
	says(func(t teller, f cairn.Defended) markup.Text {
		return "🛡️ " + t.actor() + " raises a defence" + dot + fatigue(f.Fatigue)
	}),
	says(func(t teller, f cairn.DefenseRolled) markup.Text {
		return markup.F("🛡️ %s's defence is %s: %s", t.actor(), markup.Bold(f.Mode), cast(f.Dice))
	}),
	says(clashed),
	says(untargeted),
	says(func(t teller, f cairn.Rebounded) markup.Text {
		return markup.F("It rebounds: %s takes **%d** damage to %s.", t.actor(), f.Damage, f.Stat)
	}),
	says(backlashed),
	says(func(t teller, f cairn.Tired) markup.Text {
		return markup.F("%s takes **%d** more Fatigue.", t.actor(), f.Fatigue)
	}),
	says(func(t teller, f cairn.Scorched) markup.Text {
		return markup.F("%s loses **%d** %s, never the last point, until a week's rest.", t.actor(), f.Damage, f.Stat)
	}),
}

func described(_ teller, f cairn.Described) markup.Text {
	text, reach := f.Power()
	var lasts markup.Text
	if f.Term != nil {
		lasts = markup.F("Lasts %s", cmp.Or(Term(*f.Term), "until ended"))
	}
	return markup.Lines(markup.Escape(text), markup.Join(dot, "Range: "+markup.Escape(cmp.Or(reach, cairn.DefaultRange)), lasts))
}

func clashed(t teller, f cairn.Clashed) markup.Text {
	if f.Defense == "" {
		return ""
	}
	a, d := f.AttackSum, f.Dice.Sum()
	return markup.F("🛡️ %s meets it with %s: %s\n%s: %s = %s",
		t.target(), f.Defense, cast(f.Dice), markup.Bold(string(f.Outcome)),
		Formula(f.Outcome, number(a), number(d)),
		markup.Text(strings.Replace(string(number(f.Outcome.Damage(a, d))), "-", "−", 1)))
}

func untargeted(_ teller, f cairn.Untargeted) markup.Text {
	attack := cairn.Find(cairn.Attacks, f.Attack)
	lines := []markup.Text{markup.F("Damage to %s, where D is the defence's sum:", attack.Score),
		markup.F("• No defence: **%d**", f.Sum)}
	for _, defense := range cairn.Defenses {
		outcome := attack.Against(defense)
		lines = append(lines, markup.F("• %s, %s: **%s**", defense.Name, outcome, Formula(outcome, number(f.Sum), "D")))
	}
	return markup.Lines(append(lines, "Below 0, it rebounds on the attacker.")...)
}

func backlashed(t teller, f cairn.Backlashed) markup.Text {
	row, series := f.Row(), "⚡ A series"+when(t.Actor != 0, " for %s", t.actor())+": "
	if f.Origin == cairn.Blank {
		return series + markup.F("**backlash %d**. That row is blank, so the GM says what goes wrong.", f.Sum)
	}
	var effect markup.Text
	if consequences, _ := cairn.ParseEffect(row.Effect); t.Actor == 0 && consequences != nil { // a quick roll applies none of it
		effect = markup.F("Effect: %s.", strings.Join(text.Names(consequences, cairn.Consequence.String), "; "))
	}
	return markup.Lines(series+BacklashTitle(f.Sum, row.Name, f.Origin), markup.Escape(row.Text), effect)
}

// cast writes Psionic Dice. One die is its own sum, which is not said twice.
func cast(thrown dice.Faces) markup.Text {
	return either(len(thrown) == 1, die+"**"+faces(thrown)+"**", summed(thrown))
}

func fatigue(n int) markup.Text { return either(n == 0, "no Fatigue", "**"+number(n)+" Fatigue**") }

// Formula writes an outcome's arithmetic: "2 × 5 − 4".
func Formula(outcome cairn.Outcome, attack, defense markup.Text) markup.Text {
	a, d := outcome.Weights()
	return when(a > 1, "%d × ", a) + attack + " − " + when(d > 1, "%d × ", d) + defense
}

// BacklashTitle writes "backlash 9, Restless Things (house row)".
func BacklashTitle(sum int, name string, origin cairn.Origin) markup.Text {
	return markup.F("**backlash %d%s**", sum, when(name != "", ", %s", name)) +
		when(origin != cairn.Published, " (%s row)", origin)
}
