package rules

import "psibot/internal/rules/dice"

// What happens to the actor's sheet.
type (
	// Created is a new character.
	Created struct{ Told }
	// Rerolled is a new character's second chance.
	Rerolled struct{ Told }
	// Generated is a score or HP being rolled.
	Generated struct {
		Told
		Stat  Stat       `json:"stat"`
		Dice  dice.Faces `json:"dice"`
		Total int        `json:"total"`
	}
	// Deleted is a character's end.
	Deleted struct{ Told }
	// Renamed is a change of name.
	Renamed struct {
		Told
		From string `json:"from,omitzero"`
	}
	// Edited is a field being set by hand. The change to a number is told apart.
	Edited struct {
		Told
		Field string `json:"field"`
		To    *bool  `json:"to,omitzero"`
	}
	// Reassigned is a change of owner.
	Reassigned struct {
		Told
		ToGM bool `json:"to_gm,omitzero"`
	}
	// Learned is powers being added.
	Learned struct {
		Told
		Powers []string `json:"powers"`
	}
	// NotLearned is a power that the rolled scores turned out not to allow.
	NotLearned struct {
		Told
		Power string `json:"power"`
	}
	// Forgot is a power being removed.
	Forgot struct {
		Told
		Power string `json:"power"`
	}
	// Changed is every number that a move changed.
	Changed struct {
		Told
		Changes []Change `json:"changes" cbor:"1,keyasint"`
	}
	// Fell is a change of condition, for better or worse.
	Fell struct {
		Told
		Condition Condition `json:"condition,omitzero"`
	}
	// Overloaded is a pack being filled, with Excess more than it can hold.
	Overloaded struct {
		Told
		Excess int `json:"excess,omitzero"`
	}
	// Packed is gear being added, dropped, used, or given to the target.
	Packed struct {
		Told
		Deed  Deed     `json:"deed"`
		Items []string `json:"items,omitempty"`
		Left  int      `json:"left,omitzero"` // uses, after one is spent
	}
)

// A Change is one number, before and after.
type Change struct {
	_    struct{} `cbor:",toarray"`
	Stat Stat     `json:"stat"`
	From Gauge    `json:"from"`
	To   Gauge    `json:"to"`
}

// Anonymous implements Personal.
func (Renamed) Anonymous() Fact { return Renamed{} }

// Anonymous implements Personal.
func (p Packed) Anonymous() Fact { return Packed{Deed: p.Deed} }

// Bare implements Figured.
func (p Packed) Bare() Fact { return Packed{Deed: p.Deed, Items: p.Items} }
