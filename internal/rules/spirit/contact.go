package spirit

import (
	"cmp"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// Defenses are the faculties that can repel contact, and also those that can force it.
var Defenses = []Faculty{Binding, Discernment, Probing}

var targetNumbers = map[Faculty][3]int{
	//           against Binding, Discernment, Probing
	Binding:     {12, 9, 15},
	Discernment: {15, 12, 9},
	Probing:     {9, 15, 12},
}

// TargetNumber is the total that forces contact past a defence. A tie succeeds.
func TargetNumber(aggressor, defense Faculty) int {
	return targetNumbers[aggressor][max(slices.Index(Defenses, defense), 0)]
}

// Chance is the chance of reaching a target number.
func Chance(bonus, targetNumber int) float64 {
	return float64(min(max(21-targetNumber+bonus, 0), 20)) / 20
}

// ForcingChance is the chance that a character forces contact past a defence, with a mode at some energy.
func ForcingChance(g *rules.Game, s *rules.Sheet, mode *Mode, energy int, defense Faculty) float64 {
	return Chance(g.Modifier(s, mode.Faculty.Score())+energy, TargetNumber(mode.Faculty, defense))
}

// repelCost is the defender's, paid only on repelling.
const repelCost = 1

// DefensesOf returns the faculties that the character can defend with.
func DefensesOf(g *rules.Game, s *rules.Sheet) []Faculty {
	usable := Usable(g, s)
	return slices.DeleteFunc(slices.Clone(Defenses), func(f Faculty) bool {
		return !slices.ContainsFunc(usable, func(m *Mode) bool { return m.Faculty == f })
	})
}

// CanResist reports whether the character gets a say in being contacted.
func CanResist(g *rules.Game, s *rules.Sheet) bool { return len(DefensesOf(g, s)) > 0 }

func noOpenAttempt(g *rules.Game, a, b *rules.Sheet) error {
	if slices.ContainsFunc(g.Prompts(), func(p *rules.Prompt) bool { return p.Attempt(a.ID, b.ID) }) {
		return refuse.Because("An attempt at contact between %s and %s is still open. Answer or withdraw it first; /status has the buttons.",
			a.Name, b.Name)
	}
	return g.CanAsk(a)
}

// CanReach refuses a request for contact that cannot be made.
func CanReach(g *rules.Game, user, target *rules.Sheet) error {
	switch err := cmp.Or(canUseModes(user), target.CanBeTargeted(), noOpenAttempt(g, user, target)); {
	case err != nil:
		return err
	case user == target:
		return refuse.Because("%s needs no contact with their own mind. Choose another target.", user.Name)
	case user.Contact(target.ID) != nil:
		return refuse.Because("%s and %s are already in contact. Add a mode to use one, or end:true to part.",
			user.Name, target.Name)
	}
	return nil
}

// Reach asks for contact, which is free.
func Reach(g *rules.Game, user, target *rules.Sheet) error {
	if err := CanReach(g, user, target); err != nil {
		return err
	}
	g.TakePart(user, target)
	g.Tell(rules.Event{Actor: user.ID, Target: target.ID, Fact: Reached{}})
	switch {
	case target.Mindless():
		g.Tell(rules.Event{Target: target.ID, Fact: rules.FoundNoMind{}})
	case !CanResist(g, target):
		g.Join(user, target, rules.Automatic)
	case target.Standing == rules.Accept:
		g.Join(user, target, rules.Accepted)
	default:
		g.Ask(rules.Prompt{Question: rules.AcceptOrRefuse, Actor: user.ID, Target: target.ID})
	}
	return nil
}

// force commits to an attempt whose mode and energy stay secret until it is answered.
func (a act) force() {
	a.g.TakePart(a.user, a.target)
	a.tell(Reached{Forcing: true})
	a.g.LowerDefense(a.user)
	a.g.Tell(Commitment(a.user.ID, a.Use))
	a.user.Unseen++
	pay(a.g, a.user, a.cost(), "", rules.Only(a.user.ID))
	if standing := a.target.Standing; standing == rules.Accept || slices.Contains(DefensesOf(a.g, a.target), Faculty(standing)) {
		a.resolve(standing)
		return
	}
	a.g.Ask(rules.Prompt{Question: rules.AcceptOrDefend, Actor: a.user.ID, Target: a.target.ID, Use: a.Use,
		Felled: a.user.Condition() != rules.Able})
}

// Commitment is the event of a forcing mode, which only its user may know.
func Commitment(user rules.ID, use rules.Use) rules.Event {
	return rules.Event{Actor: user, Target: use.Target, Audience: rules.Only(user), Note: use.Note,
		Fact: Committed{Mode: use.Mode, With: use.With, Energy: use.Energy}}
}

// resolve settles a forced attempt. An empty choice is a target who can no longer resist.
func (a act) resolve(choice rules.Choice) {
	a.user.Unseen = max(a.user.Unseen-1, 0)
	switch {
	case choice == rules.Accept:
		a.g.Join(a.user, a.target, rules.Accepted)
	case choice == "" || a.overcomes(Faculty(choice)):
		a.g.Join(a.user, a.target, rules.Forced)
	default:
		pay(a.g, a.target, repelCost, ToRepel, rules.Audience{})
		a.press()
		a.fail()
		return
	}
	a.announce()
	a.land()
}

func (a act) overcomes(defense Faculty) bool {
	face, modifier := a.g.Dice.Roll(20), a.g.Modifier(a.user, a.mode.Faculty.Score())
	passed := face+modifier+a.Energy >= TargetNumber(a.mode.Faculty, defense)
	a.g.Tell(rules.Event{Actor: a.user.ID, Target: a.target.ID, Figures: a.user.Audience(),
		Fact: ContactRolled{Aggressor: a.mode.Faculty, Defense: defense, Passed: passed, Face: face, Modifier: modifier,
			Energy: a.Energy}})
	return passed
}

// Overcome rolls to force contact with no target, for the GM to read off.
func Overcome(g *rules.Game, aggressor Faculty, bonus int, audience rules.Audience) {
	g.Tell(rules.Event{Audience: audience, Fact: Overcame{Aggressor: aggressor, Face: g.Dice.Roll(20), Bonus: bonus}})
}

// CanLeave refuses an attempt to end a contact that cannot be made.
func CanLeave(s, other *rules.Sheet) error {
	switch contact := s.Contact(other.ID); {
	case contact == nil:
		return refuse.Because("%s is not in contact with %s.", s.Name, other.Name)
	case !s.MustSaveToLeave(*contact):
		return nil
	case contact.Tried:
		return refuse.Because("%s has already tried to break free. They can try again on their next turn, or once the clock has moved.",
			s.Name)
	}
	return s.CanAct()
}

// Leave ends a contact by choice. One who is held must save first.
func Leave(g *rules.Game, s, other *rules.Sheet) error {
	if err := CanLeave(s, other); err != nil {
		return err
	}
	contact := s.Contact(other.ID)
	g.Hush(contact.Audience)
	if s.MustSaveToLeave(*contact) && !g.Save(s, rules.Spells) {
		contact.Tried = true
		g.Tell(rules.Event{Actor: s.ID, Target: other.ID, Fact: Stayed{}})
		return nil
	}
	g.Part(s, *contact)
	return nil
}

// Stand sets a secret standing answer to forced contact, or with "" clears it.
func Stand(g *rules.Game, s *rules.Sheet, answer rules.Choice) error {
	switch {
	case answer == "":
	case !s.Awakened:
		return refuse.Because("%s is not awakened, so contact with them is automatic and there is nothing to answer.", s.Name)
	case answer == rules.Accept && s.NPC():
		return refuse.Because("Only a player character can accept every contact. For an NPC, answer each attempt or choose a faculty.")
	case answer != rules.Accept && !slices.ContainsFunc(Known(g, s), func(m *Mode) bool { return m.Faculty == Faculty(answer) }):
		return cannotDefend(g, s, Faculty(answer))
	}
	s.Standing = answer
	g.Tell(rules.Event{Actor: s.ID, Audience: rules.Only(s.ID), Fact: StandingSet{Answer: answer}})
	return nil
}
