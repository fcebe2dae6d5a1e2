package cairn

import (
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

// Facts lists this rule set's kinds of event. New ones go last.
var Facts = []rules.Fact{
	Invested{}, Described{}, Defended{}, DefenseRolled{}, Clashed{}, Untargeted{}, Rebounded{}, Backlashed{}, Tired{}, Scorched{},
}

// What happens in Cairn psionics.
type (
	// Invested is Psionic Dice being rolled in the open.
	Invested struct {
		rules.Told
		Dice    dice.Faces `json:"dice" cbor:"1,keyasint"`
		Fatigue int        `json:"fatigue,omitzero" cbor:"2,keyasint,omitzero"`
	}
	// Described is what a power does: a house power by its name and Cast, the GM's in
	// the GM's words, and an unnamed one by neither. It has a Term if no effect records one.
	Described struct {
		rules.Told
		House string      `json:"house,omitzero" cbor:"1,keyasint,omitzero"`
		Cast  Cast        `json:"cast,omitempty" cbor:"2,keyasint,omitempty"`
		Text  string      `json:"text,omitzero" cbor:"3,keyasint,omitzero"`
		Range string      `json:"range,omitzero" cbor:"4,keyasint,omitzero"`
		Term  *rules.Term `json:"term,omitzero" cbor:"5,keyasint,omitzero"`
	}
	// Defended is all that the table learns of the actor's defence.
	Defended struct {
		rules.Told
		Fatigue int `json:"fatigue,omitzero"`
	}
	// DefenseRolled is the rest.
	DefenseRolled struct {
		rules.Told
		Mode string     `json:"mode"`
		Dice dice.Faces `json:"dice"`
	}
	// Clashed is an attack meeting the target's defence, if they have one.
	Clashed struct {
		rules.Told
		Defense   string     `json:"defense,omitzero" cbor:"1,keyasint,omitzero"`
		Dice      dice.Faces `json:"dice,omitempty" cbor:"2,keyasint,omitempty"`
		Outcome   Outcome    `json:"outcome,omitzero" cbor:"3,keyasint,omitzero"`
		AttackSum int        `json:"attack_sum,omitzero" cbor:"4,keyasint,omitzero"`
	}
	// Untargeted is an attack for the GM to apply.
	Untargeted struct {
		rules.Told
		Attack string `json:"attack"`
		Sum    int    `json:"sum"`
	}
	// Rebounded is damage coming back on the actor.
	Rebounded struct {
		rules.Told
		Stat   rules.Stat `json:"stat"`
		Damage int        `json:"damage"`
	}
	// Backlashed is the actor's series, or a quick roll's. Written is the row, filled in, if it is not one of the table's own.
	Backlashed struct {
		rules.Told
		Sum     int       `json:"sum"`
		Dice    int       `json:"dice,omitzero"`
		Origin  Origin    `json:"origin,omitzero"`
		Written *Backlash `json:"written,omitzero"`
	}
	// Tired is a backlash's Fatigue.
	Tired struct {
		rules.Told
		Fatigue int `json:"fatigue"`
	}
	// Scorched is a backlash's damage to the actor's score.
	Scorched struct {
		rules.Told
		Stat   rules.Stat `json:"stat"`
		Damage int        `json:"damage"`
	}
)

// Row returns the backlash, filled in.
func (b Backlashed) Row() Backlash {
	switch {
	case b.Written != nil:
		return *b.Written
	case b.Origin == Blank || b.Sum < LowestRow || b.Sum > HighestRow:
		return Backlash{Sum: b.Sum}
	}
	cast := make(Cast, min(max(b.Dice, 1), MostDice))
	cast[0] = b.Sum // only the count and the sum are read
	return rows[b.Sum-LowestRow].filled(cast)
}

// Power returns the power's text and range, filled in.
func (d Described) Power() (text, reach string) {
	if house, ok := HousePower(d.House); ok {
		return d.Cast.Fill(house.Text), d.Cast.Fill(house.Range)
	}
	return d.Text, d.Range
}

// TextOf returns what a running backlash or power does.
func TextOf(e rules.Effect) string {
	if e.Cast == nil {
		return e.Text
	}
	if e.Row != 0 {
		return Backlashed{Sum: e.Row, Dice: len(e.Cast)}.Row().Text
	}
	text, _ := Described{House: e.Name, Cast: e.Cast}.Power()
	return text
}
