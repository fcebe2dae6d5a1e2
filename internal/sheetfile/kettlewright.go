package sheetfile

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"psibot/internal/rules"
	"psibot/internal/text"
)

type kettlewright struct {
	Name         string
	Strength     loose
	StrengthMax  loose `json:"strength_max"`
	Dexterity    loose
	DexterityMax loose `json:"dexterity_max"`
	Willpower    loose
	WillpowerMax loose `json:"willpower_max"`
	HP           loose
	HPMax        loose `json:"hp_max"`
	Armor        loose
	Deprived     loose
	Items        []struct {
		Name     string
		Tags     []string
		Location place
	}
	Containers []struct {
		ID    place
		Slots loose
	}
}

// A place is a container's id, which may be a number or any text. Container 0 is the character.
type place json.RawMessage

func (p *place) UnmarshalJSON(data []byte) error {
	*p = slices.Clone(data)
	return nil
}

func (p place) carried() bool {
	return slices.Contains([]string{"", "null", "0", "0.0"}, strings.Trim(string(p), `" `))
}

func readKettlewright(file []byte) (*rules.Sheet, Origin, error) {
	var k kettlewright
	if err := text.ReadJSON(file, &k, false); err != nil {
		return nil, "", err
	}
	s := &rules.Sheet{Name: k.Name, System: rules.Cairn, Slots: rules.DefaultSlots, Armor: min(k.Armor.n, rules.MostArmor), Deprived: k.Deprived.n != 0}
	for _, container := range k.Containers {
		if container.ID.carried() {
			s.Slots = container.Slots.or(s.Slots)
		}
	}
	for _, item := range k.Items {
		tagged := func(tag string) bool {
			return slices.ContainsFunc(item.Tags, func(t string) bool { return text.Fold(t) == tag })
		}
		switch {
		case !item.Location.carried() || tagged("petty"):
		case tagged("bulky"):
			pack{s}.carry(item.Name, 2)
		default:
			pack{s}.carry(item.Name, 1)
		}
	}
	return s, Kettlewright, cmp.Or(
		gauge(&s.Scores.STR, "strength", k.Strength, k.StrengthMax),
		gauge(&s.Scores.DEX, "dexterity", k.Dexterity, k.DexterityMax),
		gauge(&s.Scores.WIL, "willpower", k.Willpower, k.WillpowerMax),
		gauge(&s.HP, "hp", k.HP, k.HPMax))
}
