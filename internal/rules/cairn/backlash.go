package cairn

import (
	"psibot/internal/rules"
)

// The sums that a series can have.
const (
	LowestRow  = 2
	HighestRow = 24
)

// The published text fills the rows up to this one.
const lastPublishedRow = 5

// A Backlash is one row of the table. Effect is what the bot enforces, in the
// words that ParseEffect reads.
type Backlash struct {
	Sum    int    `json:"sum" toml:"sum"`
	Name   string `json:"name,omitzero" toml:"name,omitempty"`
	Text   string `json:"text" toml:"text"`
	Effect string `json:"effect,omitzero" toml:"effect,omitempty"`
}

// An Origin is whose row a Backlash is.
type Origin string

// The origins.
const (
	Published Origin = ""
	House     Origin = "house"
	Homebrew  Origin = "homebrew"
	Blank     Origin = "blank" // left to the GM
)

// A Table returns the GM's own row for a sum, if there is one.
type Table func(sum int) (Backlash, bool)

// Row returns the row that a series with this sum brings on.
func (t Table) Row(settings rules.Settings, sum int) (Backlash, Origin) {
	if row, ok := t(sum); ok {
		return row, Homebrew
	}
	switch {
	case sum <= lastPublishedRow:
		return rows[sum-LowestRow], Published
	case settings.Backlash == rules.GMRows:
		return Backlash{Sum: sum}, Blank
	}
	return rows[sum-LowestRow], House
}

// NoHomebrew is the Table of a campaign that has rewritten no row.
func NoHomebrew(int) (Backlash, bool) { return Backlash{}, false }

// suffer applies the backlash if the cast is a series. A quick roll only reports it.
func suffer(g *rules.Game, table Table, user *rules.Sheet, cast Cast) {
	if !cast.Series() {
		return
	}
	row, origin := table.Row(g.Settings, cast.Sum())
	row = row.filled(cast)
	told := Backlashed{Sum: row.Sum, Dice: len(cast), Origin: origin}
	effect := rules.Effect{Name: row.Title(), Target: rules.IDOf(user), Row: row.Sum, Cast: cast}
	if origin == Homebrew {
		told.Written, effect.Cast, effect.Text = &row, nil, row.Text
	}
	g.Tell(rules.Event{Actor: rules.IDOf(user), Fact: told})
	if user == nil {
		return
	}
	consequences, _ := ParseEffect(row.Effect) // checked when the row was written
	for _, c := range consequences {
		c.apply(g, user, effect)
	}
}

func (b Backlash) filled(cast Cast) Backlash {
	b.Text, b.Effect = cast.Fill(b.Text), cast.Fill(b.Effect)
	return b
}

func (c Consequence) apply(g *rules.Game, user *rules.Sheet, effect rules.Effect) {
	amount := g.Roll(c.Span.amount, rules.Audience{})
	switch c.Stat {
	case "":
		effect.Trait, effect.Threshold = c.Trait, c.Threshold
		g.Begin(effect, c.Span.term(amount))
	case rules.Fatigue:
		user.Tire(amount)
		g.Tell(rules.Event{Actor: user.ID, Fact: Tired{Fatigue: amount}})
	default:
		g.Tell(rules.Event{Actor: user.ID, Fact: Scorched{Stat: user.System.StandIn(c.Stat), Damage: amount}})
		// No backlash is fatal: it leaves a score at 1 or more.
		g.Wither(user, user, c.Stat, min(amount, max(user.Score(c.Stat).Now-1, 0)), false)
	}
}

// rollDuration returns a power's term, and whether it lasts at all.
func rollDuration(g *rules.Game, duration string) (rules.Term, bool) {
	span, lasts, _ := parseDuration(duration) // checked when the power was written
	if span.amount == nil {
		return rules.Term{}, lasts
	}
	return span.term(g.Roll(span.amount, rules.Audience{})), true
}

// ParseTerm reads how long something lasts, rolling any dice in it.
func ParseTerm(g *rules.Game, duration string) (rules.Term, error) {
	if _, _, err := parseDuration(duration); err != nil {
		return rules.Term{}, err
	}
	term, _ := rollDuration(g, duration)
	return term, nil
}
