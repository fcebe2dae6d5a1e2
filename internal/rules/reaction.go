package rules

import "psibot/internal/rules/dice"

// Reactions gives the mood of strangers, by the most that 2d6 can show for it.
var Reactions = []struct {
	UpTo int
	Mood string
}{{2, "Hostile"}, {5, "Wary"}, {8, "Curious"}, {11, "Kind"}, {12, "Helpful"}}

// React rolls a reaction, for the GM alone.
func (g *Game) React() {
	g.Tell(Event{Audience: Only(), Fact: Reacted{Dice: dice.Throw(g.Dice, 2, 6)}})
}
