package spirit

import (
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

// Facts lists this rule set's kinds of event. New ones go last.
var Facts = []rules.Fact{
	Awakening{}, Leveled{}, Paid{}, Gained{}, Worked{}, Hurled{}, Blasted{}, Sapped{}, Healed{}, Divined{},
	Negated{}, Shown{}, Answered{}, Fired{}, Reminded{}, Gathered{}, Committed{}, Reached{}, ContactRolled{}, Overcame{},
	Declined{}, Stayed{}, StandingSet{}, ConcertFormed{}, Offered{}, Gave{}, ConcertLeft{}, ConcertBegan{}, PoolMade{}, Raised{},
	PoolLeft{}, ConcertEnded{}, Shared{}, Bespoke{}, Haunted{}, Said{}, Revealed{},
}

// Masters and their energy.
type (
	// Awakening is a new character's roll.
	Awakening struct {
		rules.Told
		Face    int `json:"face"`
		Against int `json:"against"`
	}
	// Leveled is the actor's new level.
	Leveled struct {
		rules.Told
		Level int        `json:"level"`
		Dice  dice.Faces `json:"dice,omitempty"`
		Bonus int        `json:"bonus,omitzero"`
		HP    int        `json:"hp"`
		Picks int        `json:"picks,omitzero"`
	}
	// Paid is the actor's cost. Where it came from is a figure.
	Paid struct {
		rules.Told
		Energy int        `json:"energy"`
		For    Reason     `json:"for,omitzero"`
		From   Payment    `json:"from,omitzero"`
		Dice   dice.Faces `json:"dice,omitempty"`
	}
	// Gained is the actor's temporary energy, which is Lost on one out of their body.
	Gained struct {
		rules.Told
		Energy int  `json:"energy"`
		Lost   bool `json:"lost,omitzero"`
	}
)

// What modes do.
type (
	// Worked is a mode doing what its tier says.
	Worked struct {
		rules.Told
		Mode      string `json:"mode"`
		Energy    int    `json:"energy,omitzero"`
		Allowance int    `json:"allowance,omitzero"` // of a mode whose reach depends on it
	}
	// Hurled is an Impulse throwing the target, or else a mass that needs so much energy.
	Hurled struct {
		rules.Told
		Energy int `json:"energy"`
		Mass   int `json:"mass"`
	}
	// Blasted is the damage of a Bolt or an Impulse.
	Blasted struct {
		rules.Told
		Mode string     `json:"mode"`
		Dice dice.Faces `json:"dice"`
	}
	// Sapped is a Drain's dice.
	Sapped struct {
		rules.Told
		Dice dice.Faces `json:"dice"`
	}
	// Healed is a Balance's.
	Healed struct {
		rules.Told
		Dice dice.Faces `json:"dice"`
	}
	// Divined is a Divine's.
	Divined struct {
		rules.Told
		Dice     dice.Faces `json:"dice"`
		Definite bool       `json:"definite,omitzero"`
	}
	// Negated is the target's save stopping a mode.
	Negated struct {
		rules.Told
		Mode string `json:"mode"`
	}
	// Shown is the target, if anyone, sharing in a Glamor or a Support.
	Shown struct {
		rules.Told
		Mode string `json:"mode"`
	}
	// Answered is the GM's word on the actor's question.
	Answered struct {
		rules.Told
		Mode     string `json:"mode"`
		Definite bool   `json:"definite,omitzero"`
	}
	// Fired is the Program in the target being triggered.
	Fired struct {
		rules.Told
		Mode string `json:"mode"`
	}
	// Reminded is a trigger of the target's redacted memory.
	Reminded struct{ rules.Told }
	// Gathered is the actor's Radiance becoming a blaze.
	Gathered struct {
		rules.Told
		Dice   dice.Faces `json:"dice"`
		People int        `json:"people"`
	}
)

// Contact, from the actor to the target.
type (
	// Committed is a forcing mode, while it is still a secret.
	Committed struct {
		rules.Told
		Mode   string   `json:"mode"`
		With   []string `json:"with,omitempty"`
		Energy int      `json:"energy"`
	}
	// Reached is contact being asked for, or forced.
	Reached struct {
		rules.Told
		Forcing bool `json:"forcing,omitzero"`
	}
	// ContactRolled is one faculty against another. The roll is a figure.
	ContactRolled struct {
		rules.Told
		Aggressor Faculty `json:"aggressor"`
		Defense   Faculty `json:"defense"`
		Passed    bool    `json:"passed,omitzero"`
		Face      int     `json:"face,omitzero"`
		Modifier  int     `json:"modifier,omitzero"`
		Energy    int     `json:"energy,omitzero"`
	}
	// Overcame is that roll with no target, for the GM to read off.
	Overcame struct {
		rules.Told
		Aggressor Faculty `json:"aggressor"`
		Face      int     `json:"face"`
		Bonus     int     `json:"bonus,omitzero"`
	}
	// Declined is the actor refusing the target.
	Declined struct{ rules.Told }
	// Stayed is the actor not leaving a contact.
	Stayed struct {
		rules.Told
		ByChoice bool `json:"by_choice,omitzero"`
	}
	// StandingSet is the actor's standing answer.
	StandingSet struct {
		rules.Told
		Answer rules.Choice `json:"answer,omitzero"`
	}
)

// Bare implements rules.Figured.
func (p Paid) Bare() rules.Fact { return Paid{Energy: p.Energy, For: p.For} }

// Bare implements rules.Figured.
func (r ContactRolled) Bare() rules.Fact {
	return ContactRolled{Aggressor: r.Aggressor, Defense: r.Defense, Passed: r.Passed}
}
