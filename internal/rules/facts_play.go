package rules

import "psibot/internal/rules/dice"

// Powers, damage and effects.
type (
	// Used is the actor's power, on the target if there is one. With no actor it is a quick roll.
	Used struct {
		Told
		Power  string   `json:"power,omitzero" cbor:"1,keyasint,omitzero"`
		With   []string `json:"with,omitempty" cbor:"2,keyasint,omitempty"`
		Energy int      `json:"energy,omitzero" cbor:"3,keyasint,omitzero"`
	}
	// Rolled is any notation.
	Rolled struct {
		Told
		Notation string        `json:"notation"`
		Results  []dice.Result `json:"results"`
	}
	// Struck is ordinary damage coming at the target from no one in particular.
	Struck struct{ Told }
	// Harmed is damage to the target's HP or a score. Their armour is a figure.
	Harmed struct {
		Told
		Stat     Stat `json:"stat" cbor:"1,keyasint"`
		Damage   int  `json:"damage" cbor:"2,keyasint"`
		Ordinary bool `json:"ordinary,omitzero" cbor:"3,keyasint,omitzero"` // armour counts
		Armor    int  `json:"armor,omitzero" cbor:"4,keyasint,omitzero"`
	}
	// Saved is the actor's save. The roll is a figure.
	Saved struct {
		Told
		Save   Stat `json:"save" cbor:"1,keyasint"`
		Passed bool `json:"passed,omitzero" cbor:"2,keyasint,omitzero"`
		// The score to roll under; without one, Against is to be reached.
		Under   Stat `json:"under,omitzero" cbor:"3,keyasint,omitzero"`
		Face    int  `json:"face,omitzero" cbor:"4,keyasint,omitzero"`
		Bonus   int  `json:"bonus,omitzero" cbor:"5,keyasint,omitzero"`
		Against int  `json:"against,omitzero" cbor:"6,keyasint,omitzero"`
	}
	// EffectBegan is an effect taking hold of the target. Its term is a figure.
	EffectBegan struct {
		Told
		Name          string `json:"name"`
		Trait         Trait  `json:"trait,omitzero"`
		Concentration bool   `json:"concentration,omitzero"`
		Threshold     int    `json:"threshold,omitzero"`
		Term          Term   `json:"term,omitzero"`
	}
	// EffectEnded is an effect leaving the target. The minute of its expiry is a figure.
	EffectEnded struct {
		Told
		Name     string `json:"name"`
		Cause    Cause  `json:"cause"`
		Trait    Trait  `json:"trait,omitzero"`
		Offstage bool   `json:"offstage,omitzero"`
	}
	// Compelled is the actor acting while not their own master.
	Compelled struct {
		Told
		Power string `json:"power"`
	}
	// Burned is one round of the actor's blaze.
	Burned struct {
		Told
		Face       int `json:"face"`
		RoundsLeft int `json:"rounds_left"`
	}
	// Marked is the GM putting a word on the target.
	Marked struct {
		Told
		Name string `json:"name"`
	}
	// DefenseLapsed is the actor's Cairn defence dropping.
	DefenseLapsed struct{ Told }
	// Contacted is the actor's mind meeting the target's.
	Contacted struct {
		Told
		Bond Bond `json:"bond"`
	}
	// Parted is the end of that.
	Parted struct{ Told }
	// FoundNoMind is a power wasted on a mindless target.
	FoundNoMind struct{ Told }
)

// Rests and the clock.
type (
	// Rested is the actor's rest, or with no actor the party's.
	Rested struct {
		Told
		Length string `json:"length" cbor:"1,keyasint"`
	}
	// Mended is HP healing by the day.
	Mended struct {
		Told
		Dice dice.Faces `json:"dice"`
	}
	// Unrested is the actor recovering less than they might.
	Unrested struct {
		Told
		Why Hindrance `json:"why"`
	}
	// TimePassed is a skip of the clock.
	TimePassed struct {
		Told
		Skip Minutes `json:"skip" cbor:"1,keyasint"`
		To   Time    `json:"to" cbor:"2,keyasint"`
	}
	// Wasted is HP lost by the body that the actor has left.
	Wasted struct {
		Told
		Power string `json:"power"`
		HP    int    `json:"hp"`
	}
	// Faded is the end of the actor's temporary energy.
	Faded struct {
		Told
		Energy int `json:"energy"`
	}
	// Starved is the Fatigue of so many days deprived.
	Starved struct {
		Told
		Days int `json:"days"`
	}
)

// Prompts, each between the actor and the target.
type (
	// Asked opens one.
	Asked struct {
		Told
		Prompt   ID       `json:"prompt"`
		Question Question `json:"question"`
		Power    string   `json:"power,omitzero"`
		Points   int      `json:"points,omitzero"`
	}
	// Lapsed closes one in which a side can no longer take part.
	Lapsed struct {
		Told
		Question Question `json:"question"`
	}
	// Withdrawn closes one by choice.
	Withdrawn struct {
		Told
		Question Question `json:"question"`
		ByActor  bool     `json:"by_actor,omitzero"`
	}
)

// Bare implements Figured.
func (h Harmed) Bare() Fact { return Harmed{Stat: h.Stat, Damage: h.Damage, Ordinary: h.Ordinary} }

// Bare implements Figured.
func (s Saved) Bare() Fact { return Saved{Save: s.Save, Passed: s.Passed} }

// Bare implements Figured.
func (b EffectBegan) Bare() Fact {
	return EffectBegan{Name: b.Name, Trait: b.Trait, Concentration: b.Concentration}
}

// Bare implements Figured.
func (e EffectEnded) Bare() Fact { return e }
