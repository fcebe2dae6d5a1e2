package character

import (
	"cmp"
	"slices"

	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
	"psibot/internal/statblock"
)

// FromBlock returns the sheet of a monster, a ready-made, or another tool's character.
func FromBlock(b statblock.Block) *rules.Sheet {
	return &rules.Sheet{Profile: rules.Profile{
		Name: b.Name, System: b.System, Scores: b.Scores, HP: b.HP, Armor: b.Armor, Powers: slices.Clone(b.Powers),
		XP: b.XP, Notes: b.Notes, Deprived: b.Deprived, Detachment: b.Detachment,
		Pack: rules.Pack{Slots: cmp.Or(b.Slots, rules.DefaultSlots), Items: b.Items, Gear: slices.Clone(b.Gear),
			Fatigue: b.Fatigue, Gold: b.Gold},
		Psion: rules.Psion{PsionicDice: b.PsionicDice},
		Master: rules.Master{Level: b.Level, Awakened: b.Awakened || b.Level > 0, SpellSave: b.SpellSave,
			BreathSave: b.BreathSave},
	}}
}

// ToBlock returns a sheet as it would be fresh from a bestiary.
func ToBlock(s *rules.Sheet, name string) statblock.Block {
	b := statblock.Block{
		Name: name, System: s.System, HP: rules.Full(s.HP.Max), Armor: s.Armor, Powers: s.Powers,
		Notes: s.Notes, Detachment: s.Detachment,
		Slots: s.Slots, Items: s.Items, Gear: s.Gear, PsionicDice: s.PsionicDice,
		Level: s.Level, Awakened: s.Awakened, SpellSave: s.SpellSave, BreathSave: s.BreathSave,
	}
	for _, score := range s.System.Scores() {
		*b.Scores.Of(score) = rules.Full(s.Score(score).Max)
	}
	return b
}

// Equip returns a block with more powers, and with Psionic Dice if they are given or a Cairn power needs one.
func Equip(b statblock.Block, powers []string, psionicDice *int) statblock.Block {
	b = b.Clone()
	b.Powers = append(b.Powers, powers...)
	if slices.ContainsFunc(powers, IsCairn) {
		b.PsionicDice = max(b.PsionicDice, 1)
	}
	b.PsionicDice = or(psionicDice, b.PsionicDice)
	b.Awakened = b.Awakened || slices.ContainsFunc(powers, func(power string) bool { return !IsCairn(power) })
	if b.PsionicDice > 0 && !b.System.HasDice() || b.Awakened && !b.System.HasEnergy() {
		b.SetSystem(rules.Both)
	}
	return b
}

// CanUse refuses a mode that the sheet knows, but that its scores would never allow.
func CanUse(g *rules.Game, s *rules.Sheet, power string) error {
	if mode := spirit.Find(power); mode != nil {
		return spirit.CanLearn(g, s, mode, nil, true)
	}
	return nil
}
