package duel

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
)

var systems = []rules.System{rules.Cairn, rules.Spirit}

func play(t *testing.T, state State) Screen {
	t.Helper()
	screen, err := Play(state)
	if err != nil {
		t.Fatalf("%s: %v", state, err)
	}
	return screen
}

// walk plays some duels at random, and shows look each screen on the way.
func walk(t *testing.T, system rules.System, duels int, look func(State, Screen)) {
	random := rand.New(rand.NewPCG(1, 2))
	for range duels {
		for state := (State{System: system, Seed: random.Uint32()}); ; {
			screen := play(t, state)
			look(state, screen)
			if screen.Options == nil {
				break
			}
			state = screen.Options[random.IntN(len(screen.Options))].Next
		}
	}
}

func story(screen Screen) string { return markup.Lines(screen.Story...).Render(markup.Plain) }

func TestEveryDuelEndsAndRefusesNothingThatItOffers(t *testing.T) {
	const mostInARound = 5 // a mode, its energy, and the prompts of both sides' turns
	for _, system := range systems {
		endings := map[markup.Text]int{}
		walk(t, system, 60, func(state State, screen Screen) {
			if len(state.choices) > mostInARound*MostRounds {
				t.Fatalf("%s goes on", state)
			}
			for _, option := range screen.Options {
				next := play(t, option.Next)
				if option.About == "" || next.Back != nil && *next.Back != state {
					t.Errorf("%s: %s is not explained, or its Back leads elsewhere", state, option.Label)
				}
			}
			if screen.Options == nil {
				endings[screen.Title]++
			}
			if screen.Options == nil && state.choices == "" {
				t.Errorf("%s was over before the player had a say", state)
			}
		})
		const over = "The duel is over: "
		wins, losses, draws := endings[over+"you win"], endings[over+"you lose"], endings[over+"a draw"]
		if wins == 0 || losses == 0 || draws == 0 || wins+losses+draws != 60 {
			t.Errorf("%s duels end: %v", system, endings)
		}
	}
}

func TestTheFoeKeepsItsDefenceAndItsForcingModeToItself(t *testing.T) {
	raised, forced := 0, 0
	for _, system := range systems {
		walk(t, system, 30, func(state State, screen Screen) {
			told := story(screen)
			for _, foe := range casts[system][1:] {
				raised += strings.Count(told, foe.Name+" raises a defence")
				forced += strings.Count(told, foe.Name+" tries to force contact")
				if strings.Contains(told, foe.Name+"'s defence is") || strings.Contains(told, foe.Name+" commits") {
					t.Errorf("%s tells:\n%s", state, told)
				}
			}
		})
	}
	if raised == 0 || forced == 0 {
		t.Errorf("the foes raised %d defences and forced %d contacts, so nothing was tested", raised, forced)
	}
}

func TestTheCastCouldArise(t *testing.T) {
	for system, cast := range casts {
		for _, block := range cast {
			s := character.FromBlock(block)
			err := character.Validate(s, func(string) bool { return false })
			for _, power := range s.Powers {
				err = errors.Join(err, character.CanUse((&duel{}).game(), s, power))
			}
			if err != nil || s.System != system {
				t.Errorf("%s, a %s sheet: %v", s.Name, s.System, err)
			}
		}
	}
}

func TestAttacksAndDefencesExplainThemselves(t *testing.T) {
	screen := play(t, State{System: rules.Cairn, Seed: 1})
	for _, step := range []struct{ label, about string }{
		{"Mind Spike", "Hits WIL. Strong against Mental Barrier, weak against Intellect Fortress."},
		{"2 dice", "Fatigue 75% · backlash 17%"}, // 1 - 1/4, and 1/6
		{cairn.MindBlank, "Strong against Synapse Overload, weak against Psychic Crush."},
	} {
		i := slices.IndexFunc(screen.Options, func(o Option) bool { return o.Label == step.label })
		if i < 0 || screen.Options[i].About.Render(markup.Plain) != step.about {
			t.Fatalf("wanted %v of %v", step, screen.Options)
		}
		screen = play(t, screen.Options[i].Next)
	}
	if told := story(screen); !strings.HasPrefix(told, "Wren uses Mind Spike") || !strings.Contains(told, "💡") {
		t.Error(told)
	}
}

func TestStatesThatNoDuelReachesAreRefused(t *testing.T) {
	for _, state := range []State{
		{System: rules.Both}, {}, {rules.Cairn, 1, "z"}, {rules.Cairn, 1, "A"}, {rules.Spirit, 1, "é"},
		{rules.Cairn, 1, strings.Repeat("a", 60)}, // on past the end
	} {
		if _, err := Play(state); !errors.Is(err, ErrGarbled) {
			t.Errorf("%s: %v", state, err)
		}
	}
	written := State{rules.Cairn, 123456, "ab"}.String()
	for i := range written {
		for _, garbled := range []string{written[:i], written[:i] + "7" + written[i+1:], written[:i] + written[i+1:]} {
			if _, err := Parse(garbled); err == nil && garbled != written {
				t.Errorf("%q passed for %q", garbled, written)
			}
		}
	}
}

func FuzzState(f *testing.F) {
	f.Add(true, uint32(7), "aba")
	f.Add(false, uint32(0), "a.\xff")
	f.Fuzz(func(t *testing.T, isCairn bool, seed uint32, choices string) {
		state := State{map[bool]rules.System{true: rules.Cairn, false: rules.Spirit}[isCairn], seed, choices}
		read, unread := Parse(state.String())
		if unread == nil && read != state {
			t.Errorf("%s reads back as %s", state, read)
		}
		if _, err := Play(state); err != nil && !errors.Is(err, ErrGarbled) || err == nil && unread != nil {
			t.Errorf("%s: %v, %v", state, err, unread)
		}
	})
}
