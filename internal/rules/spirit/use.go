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
	if points := bill(user, a.cost()).hp; points > 0 {
		g.Ask(rules.Prompt{Question: rules.PayOrCancel, Audience: rules.Only(user.ID), Actor: user.ID, Use: a.Use, Points: points})
		return nil
	}
	a.commit()
	return nil
}

// commit pays for the act and carries it out, or starts to force contact.
func (a act) commit() {
	if a.lacksContact() && CanResist(a.g, a.target) {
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
		a.g.Hush(rules.Only(a.user.ID))
	} else {
		a.reveal()
	}
	a.g.Tell(a.used())
}

func (a act) used() rules.Event {
	return rules.Event{Kind: rules.Used, Actor: a.user.ID, Target: rules.IDOf(a.target), Power: a.Mode, With: a.With,
		Amount: a.Energy, Manner: a.tier().Name, Note: a.note()}
}

func (a act) reveal() {
	a.g.Unhush()
	rules.TakePart(a.user, a.target)
	if a.mode.Aim == AtMind && a.atAnother() && a.user.Contact(a.target.ID) != nil {
		rules.Expose(a.user, a.target)
	}
}

func (a act) note() rules.Note {
	if a.Note != "" && (a.mode.Memory || a.with(Program) || a.mode.Unspoken && a.user.NPC()) {
		return rules.Note{Text: a.Note, Audience: rules.Only(a.user.ID)}
	}
	return rules.Note{Text: a.Note}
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
	if a.g.Hushed().Secret {
		a.g.Tell(rules.Event{Kind: rules.Worked, Actor: a.user.ID, Power: rules.Subtlety})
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
	if a.mode.Aim == AtMind && (saved || !a.g.Hushed().Secret) {
		a.g.ClosePrompts(func(p *rules.Prompt) bool {
			return p.Question == rules.BreakOrStay && p.Actor == a.user.ID && p.Target == a.target.ID
		})
	}
	return saved
}

func (a act) saved() {
	a.reveal()
	a.g.Tell(rules.Event{Kind: rules.Negated, Target: a.target.ID, Power: a.Mode})
	a.fail()
	if a.mode.Aim == AtMind && a.target.Awakened && a.target.Condition() == rules.Able {
		a.g.Ask(rules.Prompt{Question: rules.BreakOrStay, Actor: a.user.ID, Target: a.target.ID})
	}
}

// fail applies what a mode still does when it is repelled or saved against.
func (a act) fail() {
	switch {
	case a.Mode == Drain:
		pay(a.g, a.user, failedDrainCost, "for the failed Drain", rules.Audience{})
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
		a.g.Tell(rules.Event{Kind: rules.Worked, Actor: a.user.ID, Power: Forceful})
	default:
		pay(a.g, a.target, 1, "to Forceful", rules.Audience{})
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

func (a act) values() []int {
	if a.mode.Values == nil {
		return nil
	}
	return a.mode.Values(a.Energy, Allowance(a.g, a.user, a.mode.Faculty))
}

func (a act) describe() {
	e := rules.Event{Kind: rules.Worked, Actor: a.user.ID, Target: rules.IDOf(a.target), Power: a.Mode, Amount: a.Energy}
	if values := a.values(); values != nil {
		e.Figures = &rules.Figures{Values: values}
	}
	if a.mode.ByAllowance {
		e.Audience = a.user.Audience()
	}
	a.g.Tell(e)
}

// effect returns the effect that the act would leave.
func (a act) effect() rules.Effect {
	bearer := cmp.Or(a.target, a.user)
	if a.mode.onUser {
		bearer = a.user
	}
	e := rules.Effect{Name: a.Mode, Source: a.user.ID, Target: bearer.ID, Trait: a.mode.Trait, Note: a.note(),
		Concentration: a.mode.Lasts == Concentration, Offstage: a.target == nil && a.mode.Aim == AtMind && !a.mode.onUser}
	if e.Offstage && (e.Trait == rules.Locked || e.Trait == rules.Coerced) {
		e.Trait = ""
	}
	if hush := a.g.Hushed(); hush.Secret {
		e.Secrets = rules.Secrets{Source: hush, End: hush}
		if bearer == a.user || bearer.NPC() {
			e.Secrets.Effect = hush
		}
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
		e.Secrets.End = e.Secrets.End.And(a.user.Audience())
	case UntilSun:
		term.Minutes = a.g.Now().To(a.g.Now().NextSun())
	}
	if e.Trait == rules.Radiant {
		e.Amount = a.values()[0]
	}
	a.g.Begin(e, term)
}
