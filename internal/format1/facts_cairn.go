package format1

import (
	"strings"

	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
)

func cairnFact(t told) rules.Fact {
	switch t.Kind {
	case "invested":
		return cairn.Invested{Dice: t.numbers.Dice, Fatigue: t.Amount}
	case "described":
		described := cairn.Described{Text: t.Text, Range: t.Manner}
		if t.Figures != nil {
			described.Term = new(t.numbers.Term.today())
		}
		return described
	case "defended":
		return cairn.Defended{Fatigue: t.Amount}
	case "defenserolled":
		return cairn.DefenseRolled{Mode: t.Power, Dice: t.numbers.Dice}
	case "defenselapsed":
		return rules.DefenseLapsed{}
	case "clashed":
		return cairn.Clashed{Defense: t.Power, Dice: t.numbers.Dice, Outcome: cairn.Outcome(t.Manner), AttackSum: t.value(0)}
	case "untargeted":
		return cairn.Untargeted{Attack: t.Power, Sum: t.Amount}
	case "rebounded":
		return cairn.Rebounded{Stat: t.Stat, Damage: t.Amount}
	case "backlashed": // the row is kept as it was told, since the house rows may have changed since
		row := cairn.Backlash{Sum: t.Amount, Name: t.Power, Text: t.Text, Effect: strings.Join(each(t.With, clause), "; ")}
		return cairn.Backlashed{Sum: t.Amount, Origin: cairn.Origin(t.Manner), Written: &row}
	case "tired":
		return cairn.Tired{Fatigue: t.Amount}
	}
	return nil
}

// clause puts a consequence of a quick roll, which format 1 kept in words, back as a row would write it.
func clause(words string) string {
	if amount, ok := strings.CutSuffix(words, " more Fatigue"); ok {
		return "fatigue " + amount
	}
	if amount, score, ok := strings.Cut(words, " damage to "); ok {
		return "damage " + amount + " " + score
	}
	return clauses.Replace(words)
}

var clauses = strings.NewReplacer("no powers for", "lockout", "-6 for", " for")
