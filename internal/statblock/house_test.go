package statblock

import (
	"slices"
	"testing"

	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/gear"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

func knowsOneOf(b Block, modes []cairn.Mode) bool {
	return slices.ContainsFunc(modes, func(m cairn.Mode) bool { return slices.Contains(b.Powers, m.Name) })
}

func isHousePower(name string) bool {
	return slices.ContainsFunc(cairn.HousePowers, func(p cairn.Power) bool { return p.Name == name })
}

func isCairnPower(name string) bool {
	return isHousePower(name) || knowsOneOf(Block{Powers: []string{name}}, slices.Concat(cairn.Attacks, cairn.Defenses))
}

// allowance follows the text: the modifier is a third of the score less 3, and must be positive.
func allowance(b Block, f spirit.Faculty) int {
	if modifier := b.Scores.Of(f.Score()).Now/3 - 3; modifier > 0 && b.Awakened {
		return max(modifier, b.Level/2)
	}
	return 0
}

func TestHouseCreaturesAreLegal(t *testing.T) {
	for _, b := range slices.Concat(Foes, ReadyMade) {
		modes := 0
		for _, power := range b.Powers {
			usable := isCairnPower(power) && b.PsionicDice > 0
			if mode := spirit.Find(power); mode != nil {
				usable = allowance(b, mode.Faculty) >= mode.LeastAllowance()
				modes++
			}
			if !usable {
				t.Errorf("%s cannot use %s", b.Name, power)
			}
		}
		if err := spirit.CheckPrerequisites(b.Powers); err != nil || modes > 2+(b.Level+1)/2 || len(b.Powers) == 0 {
			t.Errorf("%s knows %d modes at level %d: %v", b.Name, modes, b.Level, err)
		}
		if !slices.ContainsFunc(b.Gear, func(item gear.Item) bool { return item.Damage != "" }) || b.About == "" {
			t.Errorf("%s lacks a weapon or a description", b.Name)
		}
		survivesExport(t, b)
	}
	if len(Foes) != 12 {
		t.Errorf("there are %d foes", len(Foes))
	}
}

func TestReadyMadeCharactersCanPlayAtOnce(t *testing.T) {
	count := map[rules.System]int{}
	for _, b := range ReadyMade {
		count[b.System]++
		ready := knowsOneOf(b, cairn.Attacks) && knowsOneOf(b, cairn.Defenses) && slices.ContainsFunc(b.Powers, isHousePower) &&
			b.PsionicDice >= 2 && b.PsionicDice <= 4
		if b.System == rules.Spirit {
			forces := slices.ContainsFunc(b.Powers, func(name string) bool { return spirit.Find(name).Aim == spirit.AtMind })
			harms := slices.Contains(b.Powers, "Bolt") || slices.Contains(b.Powers, "Drain") ||
				slices.Contains(b.Powers, "Impulse")
			ready = forces && harms && b.Level >= 1 && b.Level <= 2
		}
		if free := b.Slots - gear.Slots(b.Gear); !ready || free < 4 {
			t.Errorf("%s knows %v, and has %d slots free", b.Name, b.Powers, free)
		}
	}
	if count[rules.Cairn] != 3 || count[rules.Spirit] != 3 {
		t.Error(count)
	}
}

func TestHousePowersHaveNamesOfTheirOwn(t *testing.T) {
	names := text.Names(spirit.Modes, (*spirit.Mode).String)
	names = append(names, spirit.Blaze, "Long Hand", "Read the Dust", "Quiet Word", "Overlooked", "Slow Blood")
	for _, mode := range slices.Concat(cairn.Attacks, cairn.Defenses) {
		names = append(names, mode.Name)
	}
	for _, power := range cairn.HousePowers {
		if slices.Contains(text.Names(names, text.Fold), text.Fold(power.Name)) {
			t.Errorf("%s is taken", power.Name)
		}
		names = append(names, power.Name)
	}
}
