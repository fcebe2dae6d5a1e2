package cairn

import (
	"cmp"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

// A Mode is a psionic attack or defence.
type Mode struct {
	Name  string
	Score rules.Stat
	About string
	// An attack is Augmented against the defence that it Beats, and Diminished
	// against the one that shares its score.
	Beats string
}

// The defences' names.
const (
	MentalBarrier     = "Mental Barrier"
	MindBlank         = "Mind Blank"
	IntellectFortress = "Intellect Fortress"
)

// Attacks lists the three.
var Attacks = []Mode{
	{"Psychic Crush", rules.STR, "Bears down on the body with raw force.", MindBlank},
	{"Synapse Overload", rules.DEX, "Floods the nerves until they misfire.", IntellectFortress},
	{"Mind Spike", rules.WIL, "Drives a point into the mind and tears.", MentalBarrier},
}

// Defenses lists the three.
var Defenses = []Mode{
	{Name: MentalBarrier, Score: rules.STR, About: "Thought, packed hard enough to stop a blow."},
	{Name: MindBlank, Score: rules.DEX, About: "A mind gone so quiet that nothing finds a grip."},
	{Name: IntellectFortress, Score: rules.WIL, About: "The self, drawn back behind its own walls."},
}

// Find returns the mode of that name, or the zero Mode.
func Find(modes []Mode, name string) Mode {
	if i := slices.IndexFunc(modes, func(m Mode) bool { return m.Name == name }); i >= 0 {
		return modes[i]
	}
	return Mode{}
}

// NameOf returns a mode's name.
func NameOf(m Mode) string { return m.Name }

// Known returns those of the modes that a character knows.
func Known(s *rules.Sheet, modes []Mode) []Mode {
	return slices.DeleteFunc(slices.Clone(modes), func(m Mode) bool { return !s.Knows(m.Name) })
}

// An Outcome is how an attack meets a defence.
type Outcome string

// The outcomes.
const (
	Normal     Outcome = "Normal"
	Augmented  Outcome = "Augmented"
	Diminished Outcome = "Diminished"
)

// Against returns how an attack meets a defence, or the zero Mode for none.
func (m Mode) Against(defense Mode) Outcome {
	switch {
	case defense.Name == m.Beats:
		return Augmented
	case defense.Score == m.Score:
		return Diminished
	}
	return Normal
}

// Weights returns what the attack's sum and the defence's are multiplied by.
func (o Outcome) Weights() (attack, defense int) {
	switch o {
	case Augmented:
		return 2, 1
	case Diminished:
		return 1, 2
	}
	return 1, 1
}

// Damage is negative when the attack rebounds.
func (o Outcome) Damage(attack, defense int) int {
	a, d := o.Weights()
	return a*attack - d*defense
}

// An Action is one turn of psionic combat: an attack, a defence or both.
// With no User it is a quick roll.
type Action struct {
	User, Target            *rules.Sheet
	Attack, Defense         Mode
	AttackDice, DefenseDice int
	Note                    string
}

// Check refuses an action that cannot be taken.
func (a Action) Check() error {
	if a.User == nil {
		return nil
	}
	if a.Target == a.User {
		return refuse.Because("%s cannot attack their own mind. Choose another target.", a.User.Name)
	}
	return cmp.Or(canInvest(a.User, a.AttackDice+a.DefenseDice, a.Attack.Name, a.Defense.Name),
		cmp.Or(a.Target, a.User).CanBeTargeted())
}

// Fight takes the action: the attack's dice, the defence's, damage, then backlash.
func Fight(g *rules.Game, table Table, a Action) error {
	if err := a.Check(); err != nil {
		return err
	}
	var earlier, attack, defense Cast // earlier is the other half of this turn's action
	var fatigue int
	if a.User != nil {
		g.TakePart(a.User, a.Target)
		earlier = slices.Clone(a.User.Invested)
	}
	if a.AttackDice > 0 {
		g.Tell(rules.Event{Actor: rules.IDOf(a.User), Target: rules.IDOf(a.Target), Note: g.Note(a.Note),
			Fact: rules.Used{Power: a.Attack.Name}})
		attack = investOpenly(g, a.User, a.AttackDice)
	}
	if a.DefenseDice > 0 {
		defense, fatigue = invest(g, a.User, a.DefenseDice)
	}
	if a.AttackDice > 0 {
		a.strike(g, attack.Sum())
	}
	if a.DefenseDice > 0 {
		a.raise(g, defense, fatigue)
	} else if a.User != nil && a.User.Defense != nil && !a.User.Defense.ThisTurn {
		g.LowerDefense(a.User)
	}
	switch g.Settings.Series {
	case rules.PerMode:
		suffer(g, table, a.User, attack)
		suffer(g, table, a.User, defense)
	case rules.Pooled:
		if !earlier.Series() { // one action has one backlash
			suffer(g, table, a.User, slices.Concat(earlier, attack, defense))
		}
	}
	return nil
}

func (a Action) raise(g *rules.Game, cast Cast, fatigue int) {
	id := a.User.ID
	a.User.Defense = &rules.Defense{Mode: a.Defense.Name, Dice: cast, ThisTurn: a.User.Invested != nil}
	g.Tell(rules.Event{Actor: id, Fact: Defended{Fatigue: fatigue}})
	g.Tell(rules.Event{Actor: id, Audience: rules.Only(id), Fact: DefenseRolled{Mode: a.Defense.Name, Dice: dice.Faces(cast)}})
}

func (a Action) strike(g *rules.Game, sum int) {
	score := a.Attack.Score
	switch {
	case a.Target == nil:
		g.Tell(rules.Event{Fact: Untargeted{Attack: a.Attack.Name, Sum: sum}})
		return
	case score == rules.WIL && a.Target.Mindless():
		g.Tell(rules.Event{Target: a.Target.ID, Fact: rules.FoundNoMind{}})
		return
	}
	damage, clash := sum, Clashed{}
	if defense := a.Target.Defense; defense != nil {
		defense.Struck = true
		clash = Clashed{Defense: defense.Mode, Dice: defense.Dice, Outcome: a.Attack.Against(Find(Defenses, defense.Mode)),
			AttackSum: sum}
		damage = clash.Outcome.Damage(sum, clash.Dice.Sum())
	}
	g.Tell(rules.Event{Target: a.Target.ID, Fact: clash})
	if damage < 0 {
		g.Tell(rules.Event{Actor: a.User.ID, Fact: Rebounded{Stat: a.User.System.StandIn(score), Damage: -damage}})
		g.Wither(a.Target, a.User, score, -damage, false)
		return
	}
	g.Tell(rules.Event{Target: a.Target.ID, Fact: rules.Harmed{Stat: a.Target.System.StandIn(score), Damage: damage}})
	g.Wither(a.User, a.Target, score, damage, g.Settings.Unguarded == rules.HPFirst && a.Target.PsionicDice == 0)
}
