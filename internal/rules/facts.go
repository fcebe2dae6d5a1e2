package rules

// Facts lists the kinds of event that both rule sets share. New ones go last.
var Facts = []Fact{
	Created{}, Rerolled{}, Generated{}, Deleted{}, Renamed{}, Edited{}, Reassigned{}, Learned{}, NotLearned{}, Forgot{},
	Changed{}, Fell{}, Overloaded{}, Used{}, Rolled{}, Struck{}, Harmed{}, Saved{}, EffectBegan{}, EffectEnded{},
	Compelled{}, Burned{}, DefenseLapsed{}, Contacted{}, Parted{}, Rested{}, Mended{}, Unrested{}, TimePassed{}, Wasted{},
	Faded{}, TurnBegan{}, JoinedTurns{}, TurnsEnded{}, Asked{}, Lapsed{}, Withdrawn{}, SettingChanged{}, Brewed{}, RolledForGM{},
	Undone{}, Rewound{}, Erased{}, Amended{}, Abridged{}, Packed{}, Attacked{}, Outdone{}, Scarred{}, ScarRolled{},
	ScarWithdrawn{}, Aided{}, Starved{}, FoundNoMind{}, Marked{}, FightBegan{}, SideBegan{}, Passed{}, LeftTurns{}, Shaken{},
	FightEnded{}, Reacted{}, Defaulted{},
}

// What happens to a campaign, rather than in it.
type (
	// SettingChanged is the GM's choice of a rule.
	SettingChanged struct {
		Told
		Setting string `json:"setting"`
		Value   string `json:"value"`
	}
	// Brewed is a power, a backlash row or some monsters being written or removed.
	Brewed struct {
		Told
		Power    string `json:"power,omitzero"`
		Row      int    `json:"row,omitzero"`
		Monster  string `json:"monster,omitzero"`
		Monsters int    `json:"monsters,omitzero"`
		Removed  bool   `json:"removed,omitzero"`
	}
	// RolledForGM is all that the table learns of a secret roll.
	RolledForGM struct{ Told }
	// Undone is an entry of the log being reversed. A secret entry's number is a figure.
	Undone struct {
		Told
		Entry string `json:"entry,omitzero"`
	}
	// Rewound is the clock being put back by an undo.
	Rewound struct {
		Told
		To Time `json:"to"`
	}
	// Erased is a user taking themself out of the campaign.
	Erased struct{ Told }
	// Amended is a change of which no rule had anything to tell.
	Amended struct{ Told }
	// Abridged stands for the events of a move that had too many to keep.
	Abridged struct {
		Told
		Events int `json:"events"`
	}
)

// Bare implements Figured.
func (Undone) Bare() Fact { return Undone{} }
