package format1

import (
	"cmp"

	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

func sheetFact(t told) rules.Fact {
	switch t.Kind {
	case "created":
		return rules.Created{}
	case "rerolled":
		return rules.Rerolled{}
	case "generated":
		return rules.Generated{Stat: t.Stat, Dice: t.numbers.Dice, Total: t.Amount}
	case "deleted":
		return rules.Deleted{}
	case "renamed":
		return rules.Renamed{From: t.Text}
	case "edited":
		return edited(t)
	case "learned":
		return rules.Learned{Powers: t.With}
	case "notlearned":
		return rules.NotLearned{Power: t.Power}
	case "forgot":
		return rules.Forgot{Power: t.Power}
	case "changed":
		return rules.Changed{Changes: each(t.numbers.Changes, change.today)}
	case "fell":
		return rules.Fell{Condition: rules.Condition(t.Manner)}
	case "overloaded":
		return rules.Overloaded{Excess: t.Amount}
	}
	return nil
}

func edited(t told) rules.Fact {
	switch {
	case t.Manner == "owner":
		return rules.Reassigned{ToGM: t.Text != ""}
	case t.Text != "":
		return rules.Edited{Field: t.Manner, To: new(t.Text == "true")}
	}
	return rules.Edited{Field: t.Manner}
}

func playFact(t told) rules.Fact {
	switch question := rules.Question(t.Manner); t.Kind {
	case "used":
		return rules.Used{Power: t.Power, With: t.With, Energy: t.Amount}
	case "rolled":
		return rules.Rolled{Notation: t.Text, Results: each(t.numbers.Rolls, result.today)}
	case "struck":
		return rules.Struck{}
	case "harmed":
		return rules.Harmed{Stat: t.Stat, Damage: t.Amount, Ordinary: t.Passed, Armor: t.numbers.Bonus}
	case "saved":
		return rules.Saved{Save: rules.Stat(t.Manner), Passed: t.Passed, Under: t.Stat,
			Face: t.face(), Bonus: t.numbers.Bonus, Against: t.numbers.Against}
	case "effectbegan":
		return effectBegan(t)
	case "effectended":
		return rules.EffectEnded{Name: t.Power, Cause: rules.Cause(t.Manner), Trait: rules.Trait(t.Text), Offstage: t.Passed}
	case "compelled":
		return rules.Compelled{Power: t.Power}
	case "burned":
		return rules.Burned{Face: t.face(), RoundsLeft: t.Amount}
	case "asked":
		return rules.Asked{Prompt: t.Prompt, Question: question, Power: t.Power, Points: t.Amount}
	case "lapsed":
		return rules.Lapsed{Question: question}
	case "withdrawn":
		return rules.Withdrawn{Question: question, ByActor: t.Passed}
	}
	return nil
}

func effectBegan(t told) rules.Fact {
	began := rules.EffectBegan{Name: t.Power, Trait: rules.Trait(t.Manner), Term: t.numbers.Term.today()}
	switch began.Trait {
	case "concentration":
		began.Trait, began.Concentration = "", true
	case rules.Strained:
		began.Threshold = t.Amount
	}
	return began
}

func clockFact(t told) rules.Fact {
	switch t.Kind {
	case "rested":
		return rules.Rested{Length: t.Manner}
	case "mended":
		return rules.Mended{Dice: t.numbers.Dice}
	case "unrested":
		if t.Manner == "projected" {
			return rules.Unrested{Why: rules.WhileAway}
		}
		return rules.Unrested{Why: rules.Hindrance(t.Manner)}
	case "timepassed":
		return rules.TimePassed{Skip: rules.Minutes(t.Amount), To: rules.Time(t.value(0))}
	case "wasted":
		return rules.Wasted{Power: t.Power, HP: t.Amount}
	case "faded":
		return rules.Faded{Energy: t.Amount}
	case "turnbegan":
		return rules.TurnBegan{Round: t.Amount}
	case "joinedturns":
		return rules.JoinedTurns{}
	case "turnsended":
		return rules.TurnsEnded{}
	}
	return nil
}

func campaignFact(t told) rules.Fact {
	switch t.Kind {
	case "settingchanged":
		return rules.SettingChanged{Setting: t.Manner, Value: t.Text}
	case "brewed":
		return rules.Brewed{Power: t.Power, Row: t.Amount, Removed: t.Passed}
	case "rolledforgm":
		return rules.RolledForGM{}
	case "undone":
		return rules.Undone{Entry: cmp.Or(t.Text, t.Note.Text)}
	case "rewound":
		return rules.Rewound{To: rules.Time(t.Amount)}
	}
	return nil
}

func (t term) today() rules.Term {
	return rules.Term{Minutes: t.Minutes, Rests: t.Rests, Rounds: t.Rounds}
}

func (c change) today() rules.Change {
	return rules.Change{Stat: c.Stat, From: c.From.today(), To: c.To.today()}
}

func (r result) today() dice.Result {
	return dice.Result{Total: r.Total, Parts: each(r.Parts, part.today), Tested: r.Tested, Passed: r.Passed}
}

func (p part) today() dice.Part { return dice.Part{Text: p.Text, Dice: each(p.Dice, die.today)} }

func (d die) today() dice.Die {
	return dice.Die{Value: d.Value, Rerolled: d.Rerolled, Exploded: d.Exploded, Dropped: d.Dropped}
}
