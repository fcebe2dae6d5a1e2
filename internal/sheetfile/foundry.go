package sheetfile

import (
	"cmp"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

type valued struct{ Value, Max loose }

type scores struct{ STR, DEX, CON, INT, WIS, CHA, WIL valued }

func (s *scores) of(score rules.Stat) valued {
	return map[rules.Stat]valued{rules.STR: s.STR, rules.DEX: s.DEX, rules.CON: s.CON, rules.INT: s.INT, rules.WIS: s.WIS, rules.CHA: s.CHA, rules.WIL: s.WIL}[score]
}

// An actor has Abilities in Cairn, and Scores in Old-School Essentials.
type actor struct {
	Name   string
	System struct {
		Abilities, Scores *scores
		HP                valued
	}
}

type cairnActor struct {
	System struct{ Armor, Deprived loose }
	Items  []struct {
		Name   string
		System struct{ Bulky, Weightless, Quantity loose }
	}
}

type oseActor struct {
	System struct {
		Details struct {
			Class string
			Level loose
		}
		Saves struct{ Spell, Breath valued }
	}
}

func readFoundry(file []byte) (*rules.Sheet, Origin, error) {
	var a actor
	if err := text.ReadJSON(file, &a, false); err != nil {
		return nil, "", err
	}
	s := &rules.Sheet{Name: a.Name, System: rules.Cairn, Slots: rules.DefaultSlots}
	from, field, origin, rest := a.System.Abilities, "system.abilities.", FoundryCairn, readCairnActor
	if a.System.Scores != nil {
		s.System, from, field, origin, rest = rules.Spirit, a.System.Scores, "system.scores.", FoundryOSE, readOSEActor
	}
	if from == nil {
		return nil, "", refuse.Because("That Foundry actor has neither “system.abilities” (Cairn) nor “system.scores” (Old-School Essentials), so it has no scores to import.")
	}
	for _, score := range s.System.Scores() {
		if err := gauge(s.Scores.Of(score), field+string(score), from.of(score).Value, from.of(score).Max); err != nil {
			return nil, "", err
		}
	}
	return s, origin, cmp.Or(gauge(&s.HP, "system.hp", a.System.HP.Value, a.System.HP.Max), rest(file, s))
}

func readCairnActor(file []byte, s *rules.Sheet) error {
	var a cairnActor
	err := text.ReadJSON(file, &a, false)
	s.Armor, s.Deprived = min(a.System.Armor.n, rules.MostArmor), a.System.Deprived.n != 0
	for _, item := range a.Items {
		if quantity := max(item.System.Quantity.or(1), 0); item.System.Weightless.n == 0 && quantity > 0 {
			pack{s}.carry(item.Name, quantity*(1+min(item.System.Bulky.n, 1)))
		}
	}
	return err
}

// A level counts only if it is a Spirit Master's: a fighter's would give a reserve.
func readOSEActor(file []byte, s *rules.Sheet) error {
	var a oseActor
	err := text.ReadJSON(file, &a, false)
	if class := text.Fold(a.System.Details.Class); strings.Contains(class, "spirit") && strings.Contains(class, "master") {
		s.Level, s.Awakened = a.System.Details.Level.or(1), true
	}
	s.SpellSave, s.BreathSave = a.System.Saves.Spell.Value.n, a.System.Saves.Breath.Value.n
	return err
}
