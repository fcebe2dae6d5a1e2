package format1

import (
	"cmp"
	"slices"

	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
)

func (c *converter) sheet(old *sheet) *rules.Sheet {
	s := &rules.Sheet{ID: old.ID, Owner: old.Owner, Hidden: old.Hidden, Fresh: old.Fresh}
	s.Profile = rules.Profile{
		Name: old.Name, System: old.System, Scores: old.Scores.today(), HP: old.HP.today(), Armor: old.Armor, Powers: old.Powers,
		Deprived: old.Deprived, OutOfAction: old.OutOfAction, Drained: old.Drained,
		Pack:  rules.Pack{Slots: old.Slots, Items: old.Items, Fatigue: old.Fatigue},
		Psion: rules.Psion{PsionicDice: old.PsionicDice},
		Master: rules.Master{
			Level: old.Level, Awakened: old.Awakened, Spent: old.Spent, SpellSave: old.SpellSave, BreathSave: old.BreathSave},
	}
	s.SpiritState = rules.SpiritState{
		Contacts: each(old.Contacts, contact.today), Temporary: old.Temporary, TemporaryUntil: old.TemporaryUntil,
		Standing: old.Standing, Unseen: old.Unseen, Conductor: old.Conductor,
	}
	if d := old.Defense; d != nil {
		s.Defense = &rules.Defense{Mode: d.Mode, Dice: d.Dice, Struck: d.Struck}
	}
	if k := old.Concert; k != nil {
		s.Concert = &rules.Concert{
			ID: k.ID, Members: each(k.Members, member.today), Begun: k.Begun, Over: k.Over, Pool: k.Pool, Until: k.Until}
	}
	alike := map[identity]int{}
	for _, e := range old.Effects {
		converted, id := c.effect(e), e.identity()
		id.nth, alike[id] = alike[id], alike[id]+1
		if c.effects[id] == 0 {
			c.effects[id] = c.newID(converted.Known.Secret || old.Hidden)
		}
		converted.ID = c.effects[id]
		s.Effects = append(s.Effects, converted)
	}
	return s
}

// An identity is how format 1 told effects apart. Each gets one id, so that the
// copies on two sheets, and those that an undo would bring back, stay one effect.
type identity struct {
	name, holds, note string
	source, target    rules.ID
	trait             rules.Trait
	offstage          bool
	nth               int // two whose sources were deleted can be alike in all else
}

func (e effect) identity() identity {
	return identity{name: e.Name, holds: e.Holds, note: e.Note.Text, source: e.Source, target: e.Target,
		trait: e.Trait, offstage: e.Offstage}
}

func (c *converter) effect(old effect) rules.Effect {
	e := rules.Effect{
		Name: old.Name, Source: old.Source, Target: old.Target, Offstage: old.Offstage, Trait: old.Trait,
		Concentration: old.Concentration, Until: old.Until, Rests: old.Rests, Rounds: old.Rounds,
		Victims: old.Victims, Holds: old.Holds, Text: old.Text, Note: c.noteOf(old.Source, old.Note),
		// To know of an effect is now to know its source, so only those who knew both may.
		Known: old.Secrets.Effect.today().And(old.Secrets.Source.today()), Timed: old.Secrets.End.today(),
	}
	switch e.Trait {
	case rules.Strained:
		e.Threshold = old.Amount
	case rules.Radiant, rules.Blazing:
		e.People = old.Amount
	case rules.Programmed:
		e.Energy = old.Amount
	}
	switch mode := spirit.Find(cmp.Or(e.Holds, e.Name)); {
	case e.Source == 0 && e.Text != "":
		e.Row = c.rows[e.Name]
	case mode != nil && e.Source != e.Target:
		e.Hostile = slices.ContainsFunc(mode.Tiers, func(t spirit.Tier) bool { return t.Hostile == spirit.Hostile })
		e.Felt = mode.Felt && e.Known.Secret && e.Trait != rules.Programmed
	}
	return e
}

func (g gauge) today() rules.Gauge { return rules.Gauge{Now: g.Now, Max: g.Max} }

func (s scores) today() rules.Scores {
	return rules.Scores{STR: s.STR.today(), DEX: s.DEX.today(), CON: s.CON.today(), INT: s.INT.today(),
		WIS: s.WIS.today(), CHA: s.CHA.today(), WIL: s.WIL.today()}
}

func (c contact) today() rules.Contact {
	return rules.Contact{With: c.With, Bond: c.Bond, Held: c.Held, Tried: c.Tried, Audience: c.Audience.today()}
}

func (m member) today() rules.Member {
	return rules.Member{ID: m.ID, Offer: m.Offer, Spare: m.Spare, Temporary: m.Temporary, Reserve: m.Reserve, Fatigue: m.Fatigue}
}
