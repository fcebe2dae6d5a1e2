package character

import (
	"cmp"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

// CairnPowers names the six that the text gives.
func CairnPowers() []string {
	return text.Names(slices.Concat(cairn.Attacks, cairn.Defenses), cairn.NameOf)
}

// Powers names every built-in power of both rule sets.
func Powers() []string {
	return append(CairnPowers(), text.Names(spirit.Modes, (*spirit.Mode).String)...)
}

// IsCairn reports whether a power is one of Cairn's, as is any that is not a Spirit Masters mode.
func IsCairn(power string) bool { return spirit.Find(power) == nil }

// HousePowers names those that the bot ships for use outside combat.
func HousePowers() []string {
	return text.Names(cairn.HousePowers, func(p cairn.Power) string { return p.Name })
}

// CanLearn refuses a power that the character cannot add, along with others
// being picked.
func CanLearn(g *rules.Game, s *rules.Sheet, power string, alongside []string, gm bool) error {
	switch mode := spirit.Find(power); {
	case s.Knows(power):
		return refuse.Because("%s already knows %s.", s.Name, power)
	case mode != nil:
		return spirit.CanLearn(g, s, mode, alongside, gm)
	case !s.System.HasDice():
		return refuse.Because("%s is a Cairn power, and %s has a spirit sheet. For both kinds, make a character with system:both.",
			power, s.Name)
	}
	return nil
}

func teach(g *rules.Game, s *rules.Sheet, powers []string, gm bool) error {
	for _, power := range powers {
		if err := CanLearn(g, s, power, powers, gm); err != nil {
			return err
		}
		s.Powers = append(s.Powers, power)
	}
	return nil
}

// inLearningOrder puts each mode after its prerequisites, which have fewer of their own.
func inLearningOrder(powers []string) []string {
	return slices.SortedStableFunc(slices.Values(powers), func(a, b string) int { return cmp.Compare(depth(a), depth(b)) })
}

func depth(power string) (deepest int) {
	if mode := spirit.Find(power); mode != nil {
		for _, need := range mode.Needs {
			deepest = max(deepest, 1)
			for _, name := range need.Modes {
				deepest = max(deepest, depth(name)+1)
			}
		}
	}
	return deepest
}

// Learn adds powers, all or none.
func Learn(g *rules.Game, s *rules.Sheet, powers []string, gm bool) error {
	if len(powers) == 0 {
		return refuse.Because("Name at least one power to learn.")
	}
	g.Tell(rules.Event{Actor: s.ID, Audience: s.Audience(), Fact: rules.Learned{Powers: powers}})
	if s.NPC() && s.System.HasDice() && slices.ContainsFunc(powers, IsCairn) {
		s.PsionicDice = max(s.PsionicDice, 1)
	}
	return teach(g, s, powers, gm)
}

// Learnable returns those of the powers that the character could learn next.
func Learnable(g *rules.Game, s *rules.Sheet, powers, alongside []string, gm bool) []string {
	return slices.DeleteFunc(slices.Clone(powers), func(power string) bool {
		return slices.Contains(alongside, power) || CanLearn(g, s, power, alongside, gm) != nil
	})
}

// Forget removes a power that no other on the sheet needs.
func Forget(g *rules.Game, s *rules.Sheet, power string) error {
	s.Powers = slices.DeleteFunc(s.Powers, func(name string) bool { return name == power })
	if err := spirit.CheckPrerequisites(s.Powers); err != nil {
		return refuse.Because("%s cannot forget %s: %s Forget that first.", s.Name, power, err)
	}
	g.Tell(rules.Event{Actor: s.ID, Audience: s.Audience(), Fact: rules.Forgot{Power: power}})
	return nil
}

// RollPowers gives a character an attack and a defence if they have Psionic
// Dice and lack either, and as many legal modes as they have picks. It reports
// whether there were any to give.
func RollPowers(g *rules.Game, s *rules.Sheet) bool {
	before := len(s.Powers)
	pick := func(from []string) bool {
		from = Learnable(g, s, from, nil, false)
		if len(from) > 0 {
			s.Powers = append(s.Powers, from[g.Dice.Roll(len(from))-1])
		}
		return len(from) > 0
	}
	for kind := range slices.Chunk(CairnPowers(), len(cairn.Attacks)) {
		if s.PsionicDice > 0 && !slices.ContainsFunc(kind, s.Knows) {
			pick(kind)
		}
	}
	for pick(Powers()[len(CairnPowers()):]) {
	}
	if len(s.Powers) > before {
		g.Tell(rules.Event{Actor: s.ID, Audience: s.Audience(), Fact: rules.Learned{Powers: slices.Clone(s.Powers[before:])}})
	}
	return len(s.Powers) > before
}

var builtIn = Powers()

// Validate refuses a sheet from a file that could not have arisen in play.
// It does not look at ties to other sheets.
func Validate(s *rules.Sheet, isPower func(name string) bool) error {
	if err := cmp.Or(refuse.At("name", CheckName(s.Name)), s.Validate(), spirit.ValidateSheet(s)); err != nil {
		return err
	}
	for i, power := range s.Powers {
		switch {
		case !slices.Contains(builtIn, power) && !isPower(power):
			return refuse.Because("powers: there is no power called “%s” in this campaign.", power)
		case slices.Contains(s.Powers[:i], power):
			return refuse.Because("powers: %s is there twice.", power)
		case spirit.Find(power) == nil && !s.System.HasDice():
			return refuse.Because("powers: a spirit sheet cannot know %s.", power)
		}
	}
	return cairn.ValidateSheet(s)
}
