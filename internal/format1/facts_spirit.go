package format1

import (
	"cmp"
	"slices"
	"strings"

	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
)

func spiritFact(t told) rules.Fact {
	switch t.Kind {
	case "awakening":
		return spirit.Awakening{Face: t.face(), Against: t.numbers.Against}
	case "leveled":
		return spirit.Leveled{Level: t.Amount, Dice: t.numbers.Dice, Bonus: t.numbers.Bonus, HP: t.value(0), Picks: t.value(1)}
	case "paid":
		from := spirit.Payment{Pool: t.value(0), Temporary: t.value(1), Reserve: t.value(2), Fatigue: t.value(3), HP: t.value(4)}
		reason := cmp.Or(reasons[t.Manner], spirit.Reason(strings.TrimPrefix(t.Manner, "for ")))
		return spirit.Paid{Energy: t.Amount, For: reason, From: from, Dice: t.numbers.Dice}
	case "gained":
		return spirit.Gained{Energy: t.Amount, Lost: t.Passed}
	case "worked":
		return worked(t)
	case "threw":
		return threw(t)
	case "negated":
		return spirit.Negated{Mode: t.Power}
	case "shown":
		return spirit.Shown{Mode: t.Power}
	case "answered":
		return spirit.Answered{Mode: t.Power, Definite: t.Passed}
	case "triggered":
		return triggered(t)
	}
	return nil
}

var reasons = map[string]spirit.Reason{
	"to repel it": spirit.ToRepel, "to Forceful": spirit.ToForceful, "for the failed Drain": spirit.FailedDrain,
}

func worked(t told) rules.Fact {
	if t.Power == "Impulse" {
		return spirit.Hurled{Energy: t.Amount, Mass: t.value(0)}
	}
	return spirit.Worked{Mode: t.Power, Energy: t.Amount, Allowance: allowance(t)}
}

// allowance works back from a mode's reach, which is what format 1 kept.
func allowance(t told) int {
	mode := spirit.Find(t.Power)
	if mode == nil || !mode.ByAllowance {
		return 0
	}
	for allowance := range spirit.MostAllowance + 1 {
		if slices.Equal(mode.Values(max(t.Amount, 1), allowance), t.numbers.Values) {
			return allowance
		}
	}
	return 0
}

func threw(t told) rules.Fact {
	switch faces := t.numbers.Dice; t.Power {
	case "Drain":
		return spirit.Sapped{Dice: faces}
	case "Balance":
		return spirit.Healed{Dice: faces}
	case "Divine":
		return spirit.Divined{Dice: faces, Definite: t.Passed}
	default:
		return spirit.Blasted{Mode: t.Power, Dice: faces}
	}
}

func triggered(t told) rules.Fact {
	switch {
	case t.Power == "Program":
		return spirit.Fired{Mode: t.Manner}
	case t.Figures != nil:
		return spirit.Gathered{Dice: t.numbers.Dice, People: t.Amount}
	}
	return spirit.Reminded{}
}

func contactFact(t told) rules.Fact {
	switch t.Kind {
	case "committed":
		return spirit.Committed{Mode: t.Power, With: t.With, Energy: t.Amount}
	case "reached":
		return spirit.Reached{Forcing: t.Passed}
	case "contactrolled":
		return spirit.ContactRolled{Aggressor: spirit.Faculty(t.Power), Defense: spirit.Faculty(t.Manner), Passed: t.Passed,
			Face: t.face(), Modifier: t.value(0), Energy: t.value(1)}
	case "overcomes":
		return spirit.Overcame{Aggressor: spirit.Faculty(t.Manner), Face: t.face(), Bonus: t.numbers.Bonus}
	case "contacted":
		return rules.Contacted{Bond: rules.Bond(t.Manner)}
	case "declined":
		return spirit.Declined{}
	case "parted":
		return rules.Parted{}
	case "stayed":
		return spirit.Stayed{ByChoice: t.Passed}
	case "standingset":
		return spirit.StandingSet{Answer: rules.Choice(t.Manner)}
	}
	return nil
}

func concertFact(t told) rules.Fact {
	switch t.Kind {
	case "concertformed":
		return spirit.ConcertFormed{}
	case "offered":
		if t.Passed {
			return spirit.Gave{Energy: t.value(0), Offered: t.value(1)}
		}
		return spirit.Offered{Energy: t.value(0)}
	case "concertleft":
		return spirit.ConcertLeft{}
	case "concertbegan":
		return spirit.ConcertBegan{}
	case "poolmade":
		return spirit.PoolMade{Given: t.value(0), Pool: t.Amount}
	case "raised":
		return spirit.Raised{Allowances: openings(t), Lasts: t.numbers.Term.Minutes}
	case "shared":
		return spirit.Shared{Energy: t.Amount}
	case "poolleft":
		return spirit.PoolLeft{Pool: t.Amount}
	case "concertended":
		return spirit.ConcertEnded{Begun: t.Passed, Left: t.value(0), Returned: t.value(1)}
	}
	return nil
}

func openings(t told) (open []spirit.Opening) {
	for i, faculty := range []spirit.Faculty{"Binding", "Discernment", "Manifestation", "Probing", "Transportation"} {
		if t.value(i) > 0 {
			open = append(open, spirit.Opening{Faculty: faculty, Allowance: t.value(i)})
		}
	}
	return open
}
