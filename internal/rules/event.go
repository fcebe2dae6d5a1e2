package rules

import "psibot/internal/rules/dice"

// An Event is one thing that happened, with every die. Its Kind says which
// fields it uses. Events are stored, so a Kind's meaning never changes.
type Event struct {
	Kind     Kind     `json:"kind"`
	Audience Audience `json:"audience,omitzero"`
	Actor    ID       `json:"actor,omitzero"`
	Target   ID       `json:"target,omitzero"`
	Power    string   `json:"power,omitzero"`
	With     []string `json:"with,omitempty"`
	Manner   string   `json:"manner,omitzero"` // a word of the game's: Augmented, Probing, night
	Stat     Stat     `json:"stat,omitzero"`
	Amount   int      `json:"amount,omitzero"`
	Passed   bool     `json:"passed,omitzero"`
	Text     string   `json:"text,omitzero"` // the GM's own words, or a name
	At       Time     `json:"at,omitzero"`   // within a skip of the clock
	Prompt   ID       `json:"prompt,omitzero"`
	Figures  *Figures `json:"figures,omitzero"`
	Note     Note     `json:"note,omitzero"`
}

// HasSecret reports whether any part of the event is kept from the table.
func (e Event) HasSecret() bool {
	return e.Audience.Secret || e.Note.Audience.Secret || e.Figures != nil && e.Figures.Audience.Secret
}

// Figures are the numbers behind an event, which fewer may know than know of it.
type Figures struct {
	Audience Audience      `json:"for,omitzero"`
	Dice     dice.Faces    `json:"dice,omitempty"`
	Bonus    int           `json:"bonus,omitzero"`
	Against  int           `json:"against,omitzero"`
	Values   []int         `json:"values,omitempty"`
	Term     Term          `json:"term,omitzero"`
	Changes  []Change      `json:"changes,omitempty"`
	Rolls    []dice.Result `json:"rolls,omitempty"`
}

// A Change is one number, before and after.
type Change struct {
	Stat Stat  `json:"stat"`
	From Gauge `json:"from"`
	To   Gauge `json:"to"`
}

// A Note is a player's own words: a limb, a question, a memory.
type Note struct {
	Text     string   `json:"text,omitzero"`
	Audience Audience `json:"audience,omitzero"`
}

// A Kind is a sort of event.
type Kind string

// Events of sheets.
const (
	Created    Kind = "created"    // Actor; Manner is the system
	Rerolled   Kind = "rerolled"   // Actor
	Generated  Kind = "generated"  // Actor, Dice coming to Amount of Stat
	Awakening  Kind = "awakening"  // Actor, Passed, Dice at or under Against
	Deleted    Kind = "deleted"    // Actor
	Renamed    Kind = "renamed"    // Actor, from Text
	Edited     Kind = "edited"     // Actor; Manner is the field, Text a value that is not a number
	Learned    Kind = "learned"    // Actor, With
	NotLearned Kind = "notlearned" // Actor, Power, Text says why
	Forgot     Kind = "forgot"     // Actor, Power
	Leveled    Kind = "leveled"    // Actor; Dice and Bonus, Values are HP gained and modes to pick
	Changed    Kind = "changed"    // Actor, Changes
	Fell       Kind = "fell"       // Actor; Manner is the Condition, empty on recovering
	Overloaded Kind = "overloaded" // Actor must drop Amount items
)

// Events that both rule sets share.
const (
	Used        Kind = "used"        // Actor, Power, Target, With, Amount of energy, Manner is the tier
	Rolled      Kind = "rolled"      // Text is the notation, Rolls
	Struck      Kind = "struck"      // Target, by ordinary damage
	Harmed      Kind = "harmed"      // Target, Amount off Stat; Passed if armour counts, which is the Bonus
	Saved       Kind = "saved"       // Actor, Passed; Manner is the save, Stat the score rolled under
	EffectBegan Kind = "effectbegan" // Target, Power, Term; Manner is Concentrating, or the Trait
	EffectEnded Kind = "effectended" // Target, Power; Manner is the Cause, Text the Trait; Passed if it was offstage
	Compelled   Kind = "compelled"   // Actor acts while under Power
	Rested      Kind = "rested"      // Actor, or the party; Manner is the length
	Mended      Kind = "mended"      // Actor, Dice of HP
	Unrested    Kind = "unrested"    // Actor; Manner says why
	TimePassed  Kind = "timepassed"  // Amount of minutes; Values are the new Time, sunrises and sunsets
	Wasted      Kind = "wasted"      // Actor loses Amount HP to Power
	Faded       Kind = "faded"       // Actor's Amount of temporary energy
	TurnBegan   Kind = "turnbegan"   // Actor, in round Amount
	JoinedTurns Kind = "joinedturns" // Actor
	TurnsEnded  Kind = "turnsended"
	Asked       Kind = "asked"     // Prompt, Actor, Target; Manner is the Question
	Lapsed      Kind = "lapsed"    // Prompt, Actor, Target
	Withdrawn   Kind = "withdrawn" // as Asked; Passed if by the actor, not the GM
)

// Events of Cairn psionics.
const (
	Invested      Kind = "invested"      // Dice, Amount of Fatigue from faces at or over Against
	Described     Kind = "described"     // Text, with Manner as the range, Term; Passed if they are the defaults
	Defended      Kind = "defended"      // Actor, Amount of Fatigue
	DefenseRolled Kind = "defenserolled" // Actor, Power, Dice
	DefenseLapsed Kind = "defenselapsed" // Actor
	Clashed       Kind = "clashed"       // Power is the defence, Manner, Dice of the defence, Values are A and D
	Untargeted    Kind = "untargeted"    // Power, Amount is A, Stat
	Rebounded     Kind = "rebounded"     // Actor, Amount off Stat
	Backlashed    Kind = "backlashed"    // Actor, row Amount, Power, Text; Manner is whose row it is
	Tired         Kind = "tired"         // Actor, Amount of Fatigue
)

// Events of Spirit Masters.
const (
	Paid          Kind = "paid"          // Actor, Amount; Values by Source, Dice of HP; Manner says why
	Worked        Kind = "worked"        // Power at Amount of energy, Target, Values
	Threw         Kind = "threw"         // Dice for Power, coming to Amount
	Negated       Kind = "negated"       // Power, by Target's save
	Committed     Kind = "committed"     // as Used, while it is still a secret
	Reached       Kind = "reached"       // Actor asks Target for contact, or with Passed forces it
	ContactRolled Kind = "contactrolled" // Actor's faculty Power against Target's Manner, Passed; Dice, Values are modifier and energy
	Overcomes     Kind = "overcomes"     // Manner is the attacking faculty, Dice and Bonus
	Contacted     Kind = "contacted"     // Actor, Target; Manner is the Bond
	Declined      Kind = "declined"      // Actor refuses Target
	Parted        Kind = "parted"        // Actor, Target
	Stayed        Kind = "stayed"        // Actor, Target; Passed if by choice
	Shown         Kind = "shown"         // Target, if anyone, sees the Glamor, or runs on air: Power
	Gained        Kind = "gained"        // Actor, Amount of energy; with Passed it is lost, out of the body
	Answered      Kind = "answered"      // Actor, Power; Passed if there is a definite answer
	StandingSet   Kind = "standingset"   // Actor; Manner is the Choice
	Triggered     Kind = "triggered"     // Power on Target; Manner is the mode that it holds
	Burned        Kind = "burned"        // Actor's blaze, Dice; Amount of rounds left

	ConcertFormed Kind = "concertformed" // Actor
	Offered       Kind = "offered"       // Actor, Values are the energy; Passed once given
	ConcertLeft   Kind = "concertleft"   // Actor
	ConcertBegan  Kind = "concertbegan"  // Actor
	PoolMade      Kind = "poolmade"      // Amount, from the Values given
	Raised        Kind = "raised"        // Actor; Values are the allowances, Term
	Shared        Kind = "shared"        // Actor, Amount
	PoolLeft      Kind = "poolleft"      // Actor, Amount
	ConcertEnded  Kind = "concertended"  // Actor; Values are remaining and returned; Passed if it had begun
)

// Events of the campaign.
const (
	SettingChanged Kind = "settingchanged" // Manner is the setting, Text its value
	Brewed         Kind = "brewed"         // Power, or backlash row Amount; Passed if removed
	RolledForGM    Kind = "rolledforgm"
	Undone         Kind = "undone"  // Text is the entry's number, or Note if that is a secret
	Rewound        Kind = "rewound" // Amount is the Time
)
