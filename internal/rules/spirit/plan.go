package spirit

import (
	"cmp"
	"fmt"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// Usual is the Energy of a Use that asks for the mode's lowest cost.
const Usual = -1

// An act is one use of a mode, with its sheets at hand.
type act struct {
	rules.Use
	g            *rules.Game
	mode         *Mode
	user, target *rules.Sheet // the target may be nil
	fired        bool         // by a Program
}

func newAct(g *rules.Game, user *rules.Sheet, use rules.Use) act {
	return act{Use: use, g: g, mode: Find(use.Mode), user: user, target: g.Sheet(use.Target)}
}

func (a act) with(addOn string) bool { return slices.Contains(a.With, addOn) }
func (a act) tier() Tier             { return a.mode.Tier(a.Energy) }
func (a act) cost() int              { return a.Energy + len(a.With) }
func (a act) atAnother() bool        { return a.target != nil && a.target != a.user }

// tell records a fact about the act's user and its target.
func (a act) tell(fact rules.Fact) {
	a.g.Tell(rules.Event{Actor: a.user.ID, Target: rules.IDOf(a.target), Fact: fact})
}

// Check refuses a use that cannot be made, and otherwise returns what would pay for it.
func Check(g *rules.Game, user *rules.Sheet, use rules.Use) (Payment, error) {
	a, err := plan(g, user, use)
	return Bill(user, a.cost()), err
}

// lacksContact reports whether the mode must make contact before it can work.
func (a act) lacksContact() bool {
	return a.mode.Aim == AtMind && a.atAnother() && a.user.Contact(a.target.ID) == nil
}

// plan checks a use, and fills in its energy.
func plan(g *rules.Game, user *rules.Sheet, use rules.Use) (act, error) {
	a := newAct(g, user, use)
	if a.Energy == Usual {
		a.Energy = max(a.leastEnergy(), a.Mass)
	}
	if a.mode.Memory || a.with(Program) || a.mode.Unspoken && user.NPC() {
		a.Note = a.Note.For(rules.Only(user.ID))
	}
	if a.Mode == Glamor {
		a.Note = a.Note.For(perceivers(user))
	}
	checks := []func() error{a.checkKnown, a.checkTarget, a.checkEnergy, a.checkAddOns, a.checkAllowances, a.checkWaiting}
	for _, check := range checks {
		if err := check(); err != nil {
			return a, err
		}
	}
	return a, nil
}

// leastEnergy is the lowest tier's cost, except that a target makes a Puppet living.
func (a act) leastEnergy() int {
	if a.mode.Trait == rules.Possessed && a.target != nil {
		return a.mode.Tiers[1].Cost
	}
	return a.mode.Tiers[0].Cost
}

func (a act) checkKnown() error {
	if err := canUseModes(a.user); err != nil {
		return err
	}
	if a.mode.AddsTo != nil {
		return refuse.Because("%s only adds to another mode. Choose that mode, and put %s in the option “with”.", a.Mode, a.Mode)
	}
	known := Known(a.g, a.user)
	for _, name := range append([]string{a.Mode}, a.With...) {
		if !slices.Contains(known, Find(name)) {
			return refuse.Because("%s does not know %s. /character learn shows what they can learn.", a.user.Name, name)
		}
	}
	return nil
}

func (a act) checkTarget() error {
	switch {
	case a.Forcing && a.mode.Aim != AtMind:
		return refuse.Because("%s cannot force contact. Only Mind Sense can, and Binding and Probing modes aimed at a mind. Use it with /psi.",
			a.Mode)
	case a.target == nil:
		return a.g.HasRoom(a.user, a.user)
	case a.mode.Aim == AtNothing:
		return refuse.Because("%s takes no target. Leave it out, and put any detail in the note.", a.Mode)
	case a.target == a.user && a.mode.notOnSelf:
		return refuse.Because("%s cannot use %s on themself. Choose another target.", a.user.Name, a.Mode)
	}
	return cmp.Or(a.target.CanBeTargeted(), a.checkDrainable(), a.g.HasRoom(a.user, a.target), a.g.HasRoom(a.user, a.user))
}

func (a act) checkDrainable() error {
	if condition := a.target.Condition(); a.Mode == Drain && (condition == rules.Down || condition == rules.OutOfAction) {
		return refuse.Because("%s is %s, with nothing left to Drain. Choose another target.", a.target.Name, condition)
	}
	return nil
}

func (a act) checkEnergy() error {
	least, most := a.leastEnergy(), a.mode.Tiers[len(a.mode.Tiers)-1].Cost
	switch {
	case a.Mass > 0 && a.Mode != Impulse:
		return refuse.Because("Only Impulse takes a mass. Leave it out.")
	case a.Mass > a.Energy:
		return refuse.Because("That mass needs %d energy, not %d.", a.Mass, a.Energy)
	case a.mode.rolledCost && a.Energy != 0:
		return refuse.Because("%s costs 2d4, rolled when the GM answers. Leave energy out.", a.Mode)
	case a.Energy < least:
		return refuse.Because("%s takes at least %d energy here, not %d. Its cost is %s.", a.Mode, least, a.Energy, a.mode.Cost())
	case a.Energy > most && !a.mode.Scales && a.mode.Aim != AtMind:
		return refuse.Because("%s takes %d energy at most, not %d. Its cost is %s.", a.Mode, most, a.Energy, a.mode.Cost())
	}
	return nil
}

// mostInNote is how many triggers a Program holds, and instructions a Construct.
const mostInNote = 3

func (a act) checkAddOns() error {
	for i, name := range a.With {
		switch addOn := Find(name); {
		case addOn.AddsTo == nil:
			return refuse.Because("%s is not an add-on. Those are Program, Subtlety, Support and Forceful.", name)
		case slices.Contains(a.With[:i], name):
			return refuse.Because("%s is named twice. An add-on works once.", name)
		case !addOn.AddsTo(a.mode, a.tier()):
			return refuse.Because("%s does not go with this use of %s. %s", name, a.Mode, addOn.About)
		}
	}
	if parts := len(text.SplitOn(a.Note.Text, ";")); parts > mostInNote && (a.with(Program) || a.Mode == "Construct") {
		return refuse.Because("The note has %d parts between semicolons, and three is the most.", parts)
	}
	return nil
}

// checkAllowances counts each add-on against its own faculty.
func (a act) checkAllowances() error {
	energy := map[Faculty]int{a.mode.Faculty: a.Energy}
	for _, name := range a.With {
		energy[Find(name).Faculty]++
	}
	energy[a.mode.Faculty] = max(energy[a.mode.Faculty], a.mode.LeastAllowance())
	what := a.Mode
	if a.Energy > a.mode.Tiers[0].Cost {
		what = fmt.Sprintf("%s at %d energy", a.Mode, a.Energy)
	}
	if len(a.With) > 0 {
		what += " with " + text.Join(a.With, "and")
	}
	for _, f := range Faculties {
		if allowance := Allowance(a.g, a.user, f); energy[f] > allowance {
			return beyond(a.g, a.user, f, allowance, energy[f], what)
		}
	}
	return nil
}

func (a act) checkWaiting() error {
	if a.lacksContact() {
		return noOpenAttempt(a.g, a.user, a.target)
	}
	if slices.ContainsFunc(a.g.Prompts(), func(p *rules.Prompt) bool {
		return p.Question == rules.DefiniteOrNot && p.Actor == a.user.ID && p.Use.Mode == a.Mode && p.Use.Note.Text == a.Note.Text
	}) {
		return refuse.Because("%s is already waiting for the GM's answer to that. /status shows it.", a.user.Name)
	}
	return a.g.CanAsk(a.user)
}
