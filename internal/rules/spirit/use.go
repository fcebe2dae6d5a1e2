package spirit

import (
	"cmp"

	"psibot/internal/rules"
)

// UseMode uses a mode. If its cost reaches HP, it only asks the user to confirm.
func UseMode(g *rules.Game, user *rules.Sheet, use rules.Use) error {
	a, err := plan(g, user, use)
	if err != nil {
		return err
	}
	// Whatever was waiting to be confirmed, the user has thought better of it.
	g.ClosePrompts(func(p *rules.Prompt) bool { return p.Question == rules.PayOrCancel && p.Actor == user.ID })
	if points := Bill(user, a.cost()).HP; points > 0 {
		g.Ask(rules.Prompt{Question: rules.PayOrCancel, Audience: rules.Only(user.ID), Actor: user.ID,
			Use: a.Use, Points: points})
		return nil
	}
	a.commit()
	return nil
}

// commit pays for the act and carries it out, or starts to force contact.
func (a act) commit() {
	a.g.Act(a.user)
	if a.lacksContact() && CanResist(a.g, a.target) && !a.target.Mindless() {
		a.force()
		return
	}
	a.announce()
	if !a.with(rules.Subtlety) { // a defence seen to drop would betray the user
		a.g.LowerDefense(a.user)
	}
	pay(a.g, a.user, a.cost(), "", rules.Audience{})
	if a.Forcing && a.target == nil {
		Overcome(a.g, a.mode.Faculty, a.g.Modifier(a.user, a.mode.Faculty.Score())+a.Energy, a.user.Audience())
	}
	if a.lacksContact() && a.target.Mindless() {
		a.g.Tell(rules.Event{Target: a.target.ID, Fact: rules.FoundNoMind{}})
		return
	}
	if a.lacksContact() {
		bond := rules.Automatic
		if a.tier().Hostile == Hostile {
			bond = rules.Forced
		}
		a.g.Join(a.user, a.target, bond)
	}
	a.land()
}

// announce tells of the use: to the table, or with Subtlety to the user alone.
func (a act) announce() {
	a.user.Fresh = false
	if a.with(rules.Subtlety) {
		a.haunt()
		a.g.Hush(rules.Only(a.user.ID))
	} else {
		a.reveal()
	}
	a.g.Tell(rules.Event{Actor: a.user.ID, Target: rules.IDOf(a.target), Note: a.Note,
		Fact: rules.Used{Power: a.Mode, With: a.With, Energy: a.Energy}})
}

func (a act) reveal() {
	a.g.Unhush()
	a.g.TakePart(a.user, a.target)
	if a.mode.Aim == AtMind && a.atAnother() && a.user.Contact(a.target.ID) != nil && !a.user.Hidden {
		rules.Expose(a.user, a.target)
	}
}

// land gives the target their save, and then does what the mode does.
func (a act) land() {
	switch {
	case a.allowsSave() && a.resisted():
		a.saved()
	case a.with(Program):
		a.plant()
	default:
		a.work()
	}
	if a.g.Hushed() {
		a.g.Tell(rules.Event{Actor: a.user.ID, Fact: Worked{Mode: rules.Subtlety}})
	}
	a.press()
}

func (a act) allowsSave() bool {
	if !a.atAnother() {
		return false
	}
	switch a.tier().Hostile {
	case Hostile:
		return true
	case Uninvited:
		return a.user.Contact(a.target.ID).Bond != rules.Accepted
	case Moving:
		return (a.Mode != Impulse || a.hurlsTarget()) && !a.willing()
	}
	return false
}

// resisted rolls the save. A new one overtakes an earlier one's chance to break
// contact, unless losing that would betray a subtle use.
func (a act) resisted() bool {
	saved := a.g.Save(a.target, rules.Spells)
	if a.mode.Aim == AtMind && (saved || !a.g.Hushed()) {
		a.g.ClosePrompts(func(p *rules.Prompt) bool {
			return p.Question == rules.BreakOrStay && p.Actor == a.user.ID && p.Target == a.target.ID
		})
	}
	return saved
}

func (a act) saved() {
	a.reveal()
	a.tell(Negated{Mode: a.Mode})
	a.fail()
	if a.mode.Aim == AtMind && a.target.Awakened && a.target.Condition() == rules.Able {
		a.g.Ask(rules.Prompt{Question: rules.BreakOrStay, Actor: a.user.ID, Target: a.target.ID})
	}
}

// fail applies what a mode still does when it is repelled or saved against.
func (a act) fail() {
	switch {
	case a.Mode == Drain:
		pay(a.g, a.user, failedDrainCost, FailedDrain, rules.Audience{})
	case a.mode.onUser: // Mind Sense goes on sensing
		a.announce()
		a.work()
	}
}

// press takes Forceful's toll.
func (a act) press() {
	switch {
	case !a.with(Forceful):
	case a.target == nil:
		a.tell(Worked{Mode: Forceful})
	default:
		pay(a.g, a.target, 1, ToForceful, rules.Audience{})
	}
}

func (a act) work() {
	if a.mode.work != nil {
		a.mode.work(a)
		return
	}
	a.describe()
	a.begin()
}

func (a act) describe() {
	e, worked := rules.Event{Actor: a.user.ID, Target: rules.IDOf(a.target)}, Worked{Mode: a.Mode, Energy: a.Energy}
	if a.mode.ByAllowance {
		e.Audience, worked.Allowance = a.user.Audience(), Allowance(a.g, a.user, a.mode.Faculty)
	}
	e.Fact = worked
	a.g.Tell(e)
}

// effect returns the effect that the act would leave.
func (a act) effect() rules.Effect {
	bearer := cmp.Or(a.target, a.user)
	if a.mode.onUser {
		bearer = a.user
	}
	e := rules.Effect{
		Name: a.Mode, Source: a.user.ID, Target: bearer.ID, Trait: a.mode.Trait, Note: a.Note, Known: a.g.Witnesses(),
		Concentration: a.mode.Lasts == Concentration,
		Offstage:      a.target == nil && a.mode.Aim == AtMind && !a.mode.onUser,
		Hostile:       bearer != a.user && a.tier().Hostile == Hostile,
		Felt:          bearer != a.user && a.mode.Felt && a.g.Hushed(),
	}
	if e.Offstage && (e.Trait == rules.Locked || e.Trait == rules.Coerced) {
		e.Trait = ""
	}
	return e
}

func (a act) begin() {
	e, lasts, term := a.effect(), a.mode.Lasts, rules.Term{}
	if a.fired && lasts == Concentration { // nobody is there to hold it
		e.Concentration, e.Trait, lasts = false, "", ScoreMinutes
	}
	switch lasts {
	case ScoreMinutes:
		term.Minutes = rules.Minutes(max(a.user.Score(a.mode.Faculty.Score()).Now, 1))
		e.Timed = a.user.Audience()
	case UntilSun:
		term.Minutes = a.g.Now().To(a.g.Now().NextSun())
	}
	if e.Trait == rules.Radiant {
		e.People = a.mode.Values(a.Energy, 0)[0]
	}
	a.g.Begin(e, term)
}
