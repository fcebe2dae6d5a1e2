// Package sheetfile reads and writes one character as a JSON file: psibot's
// own, and for reading also Kettlewright's and Foundry VTT's.
package sheetfile

import (
	"cmp"
	"encoding/json"
	"html"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// Largest is the limit on a file, in bytes. A Foundry actor with a full pack is about a tenth of it.
const Largest = 4 << 20

const format = "psibot-character"

// An Origin is the tool that wrote a file.
type Origin string

// The origins.
const (
	Psibot       Origin = "psibot"
	Kettlewright Origin = "Kettlewright"
	FoundryCairn Origin = "Foundry's Cairn"
	FoundryOSE   Origin = "Foundry's Old-School Essentials"
)

type ownFile struct {
	Format    string       `json:"format"`
	Version   int          `json:"version"`
	Character *rules.Sheet `json:"character"`
}

// portable returns the sheet without what ties it to one campaign: its owner,
// clock and other characters.
func portable(s *rules.Sheet) *rules.Sheet {
	return &rules.Sheet{
		Name: s.Name, System: s.System, Scores: s.Scores, HP: s.HP, Armor: s.Armor, Slots: s.Slots, Items: s.Items, Fatigue: s.Fatigue,
		Powers: s.Powers, Deprived: s.Deprived, OutOfAction: s.OutOfAction, PsionicDice: s.PsionicDice,
		Level: s.Level, Awakened: s.Awakened || s.Level > 0, Spent: s.Spent, Drained: s.Drained, SpellSave: s.SpellSave, BreathSave: s.BreathSave,
	}
}

// Write returns a sheet as psibot's own file.
func Write(s *rules.Sheet) ([]byte, error) {
	data, err := json.MarshalIndent(ownFile{format, 1, portable(s)}, "", "  ")
	return append(data, '\n'), err
}

// Read returns the sheet in a file. Its numbers are sound; its powers are as the file spells them.
func Read(file []byte) (*rules.Sheet, Origin, error) {
	var shape struct {
		Format   json.RawMessage
		Strength json.RawMessage
		System   json.RawMessage
	}
	if err := text.ReadJSON(file, &shape, false); err != nil {
		return nil, "", err
	}
	read := readOwn
	switch {
	case shape.Format != nil:
	case shape.Strength != nil:
		read = readKettlewright
	case len(shape.System) > 0 && shape.System[0] == '{':
		read = readFoundry
	default:
		return nil, "", errUnknown
	}
	s, origin, err := read(file)
	if err != nil {
		return nil, "", err
	}
	if origin != Psibot {
		s.Name = html.UnescapeString(s.Name)
	}
	s.Name = text.Clean(s.Name)
	return s, origin, s.ValidateNumbers()
}

var errUnknown = refuse.Because("That is not a character that I can read. I take a file from /character export, from Kettlewright, or of a Cairn or Old-School Essentials actor in Foundry VTT.")

func readOwn(file []byte) (*rules.Sheet, Origin, error) {
	var own ownFile
	switch err := text.ReadJSON(file, &own, false); {
	case text.Fold(own.Format) == "psibot-campaign":
		return nil, "", refuse.Because("That file is a whole campaign. The GM loads it with /campaign import.")
	case err != nil:
		return nil, "", err
	case text.Fold(own.Format) != format || own.Character == nil:
		return nil, "", errUnknown
	case own.Version != 1:
		return nil, "", refuse.Because("The file's “version” is %d, and this psibot reads version 1.", own.Version)
	}
	s := portable(own.Character)
	s.System, s.Slots = rules.System(text.Fold(string(s.System))), cmp.Or(s.Slots, rules.DefaultSlots)
	return s, Psibot, text.ReadJSON(file, &own, true) // a misspelt field must not be lost in silence
}
