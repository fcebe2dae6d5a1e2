package rules

import "psibot/internal/rules/dice"

// Turns and sides.
type (
	// TurnBegan is the actor's turn, in a turn order.
	TurnBegan struct {
		Told
		Order ID  `json:"order,omitzero"`
		Round int `json:"round"`
	}
	// JoinedTurns is the actor coming into a turn order or a fight.
	JoinedTurns struct{ Told }
	// LeftTurns is the actor being taken out of one.
	LeftTurns struct{ Told }
	// TurnsEnded is the GM ending one.
	TurnsEnded struct{ Told }
	// FightBegan is the start of a fight by sides.
	FightBegan struct{ Told }
	// SideBegan is one side's turn.
	SideBegan struct {
		Told
		Order ID   `json:"order"`
		Round int  `json:"round"`
		Side  Side `json:"side"`
	}
	// Passed is the actor giving up their action.
	Passed struct{ Told }
	// Shaken is the foes' morale falling due.
	Shaken struct {
		Told
		Order ID `json:"order"`
	}
	// FightEnded is one side having nobody left. With no Winner, neither has.
	FightEnded struct {
		Told
		Winner Side `json:"winner,omitzero"`
	}
	// Reacted is the GM's roll for a first meeting.
	Reacted struct {
		Told
		Dice dice.Faces `json:"dice"`
	}
)

// Blows.
type (
	// Attacked is the actor's weapon, or with none their hands, coming at the target.
	Attacked struct {
		Told
		Weapon   string      `json:"weapon,omitzero"`
		Edge     Edge        `json:"edge,omitzero"`
		Notation string      `json:"notation"`
		Result   dice.Result `json:"result"`
		Fellows  []Fellow    `json:"fellows,omitempty"`
	}
	// Outdone is only the highest of a side's strikes on the target counting.
	Outdone struct {
		Told
		Highest  int  `json:"highest"`
		Replaces bool `json:"replaces,omitzero"` // it takes the place of one that had landed
	}
	// Scarred is the actor's new Scar, whose dice wait in an effect.
	Scarred struct {
		Told
		Row    int `json:"row"`
		Effect ID  `json:"effect"`
	}
	// ScarRolled is those dice.
	ScarRolled struct {
		Told
		Row   int        `json:"row"`
		Where int        `json:"where,omitzero"` // the d6 of a row that has places
		Dice  dice.Faces `json:"dice,omitempty"`
	}
	// ScarWithdrawn is a Scar being passed over by a higher strike.
	ScarWithdrawn struct {
		Told
		Row int `json:"row"`
	}
	// Aided is the target being kept from dying: by the actor, or with none as the GM rules.
	Aided struct{ Told }
)

// A Fellow is an NPC who has the actor's name but for its number, and made the same attack at the same time.
type Fellow struct {
	Number int `json:"number"`
	Rolled int `json:"rolled"`
}

// Anonymous implements Personal.
func (a Attacked) Anonymous() Fact {
	if a.Weapon != "" {
		a.Weapon = "a weapon"
	}
	return a
}
