package playtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"psibot/internal/rules"
	"psibot/internal/statblock"
)

// An outcome is all that strikes can change on a cairn sheet.
type outcome struct {
	HP, STR   int
	Condition rules.Condition
	Scar      int
}

// highestAlone is Cairn's rule for one strike on an unhurt target, written apart from the game's.
func highestAlone(hp, str, armor, rolled, save int, player bool) outcome {
	damage := max(rolled-armor, 0)
	after := outcome{HP: max(hp-damage, 0), STR: max(str-max(damage-hp, 0), 0)}
	failed := damage > hp && save != 1 && (save == 20 || save > after.STR)
	if player && damage == hp {
		after.Scar = hp
	}
	switch {
	case after.STR == 0:
		after.Condition = rules.Dead
	case player && (failed || after.Scar == 11):
		after.Condition = rules.Dying
	case failed:
		after.Condition = rules.OutOfAction
	}
	return after
}

// loadedDice show one face on every d20, so that it does not matter which strike calls for the save.
type loadedDice int

func (d loadedDice) Roll(sides int) int { return min(int(d), sides) }

func TestTheOrderOfASidesStrikesNeverChangesTheOutcome(t *testing.T) {
	t.Parallel()
	random, seen := rand.New(rand.NewPCG(1, 2)), map[rules.Condition]bool{}
	for round := range 40 {
		hp, str, armor, save := 1+random.IntN(12), 1+random.IntN(9), random.IntN(4), 1+random.IntN(20)
		player := round%2 == 0
		// One roll is exactly enough for a Scar, where a d12 allows it.
		rolls := []int{min(hp+armor, 12), 1 + random.IntN(12), 1 + random.IntN(12)}
		want := highestAlone(hp, str, armor, slices.Max(rolls), save, player)
		seen[want.Condition] = true

		tb := newTable(t)
		tb.dice.Roller = loadedDice(save)
		tb.must(fmt.Sprintf(`/character create name:Mark system:cairn scores:"%d 10 10" hp:%d armor:%d npc:%t`,
			str, hp, armor, !player),
			`/npc add name:Axe stats:"5 HP, axe (d12)" count:3`, `/fight foes:Mark party:Axes`)
		for _, order := range [][]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
			for _, i := range order {
				tb.must(fmt.Sprint("dice d12 ", rolls[i]), fmt.Sprintf(`/strike target:Mark as:"Axe %d"`, i+1))
			}
			s := tb.character("Mark")
			got := outcome{HP: s.HP.Now, STR: s.Scores.STR.Now, Condition: s.Condition()}
			for _, scar := range s.Scars {
				got.Scar += scar.Row
			}
			if over := strings.Contains(tb.exported(), `"fight":`) == s.Able(); got != want || !over {
				t.Fatalf("%d HP, %d STR, %d armour, save %d; rolls %v in order %v: got %+v, want %+v; the fight follows suit: %t",
					hp, str, armor, save, rolls, order, got, want, over)
			}
			tb.must("/undo", "/undo", "/undo")
		}
	}
	if len(seen) < 4 {
		t.Errorf("only these came about: %v", seen)
	}
}

const fourHeroes = `as ann
/character create name:Wren system:cairn scores:"12 18 12" hp:9 powers:"Mind Blank, Mental Barrier"
/item add name:Sword
as bob
/character create name:Moss system:cairn scores:"12 18 12" hp:9
/item add name:"Bow, Gambeson"
as cy
/character create name:Ilse system:spirit scores:"12 18 12 12 12 12" hp:12 level:3 powers:Bolt
/item add name:Mace
as di
/character create name:Tam system:both scores:"12 18 12 12 12 12 12" hp:12 powers:Bolt
/item add name:Halberd
as gm`

func TestARoundOfFourAgainstFourTakesSevenMessages(t *testing.T) {
	t.Parallel()
	tb := newTable(t)
	tb.must(fourHeroes, `/npc add name:Bandit stats:"40 HP, sword (d4)"`, `/fight foes:"4 Bandit"`, "/turn next",
		`press "Foes act"`)
	public := 0
	for _, user := range []string{"ann", "bob", "cy", "di"} {
		public += len(audience(tb.must("as "+user, `/strike target:"Bandit 1"`), false))
	}
	last := tb.must("as gm", `press "Foes act"`)
	expect(t, "the round's end", words(last.Messages), "Round 3: the party acts")
	if public += len(audience(last, false)); public != 7 {
		t.Errorf("the round took %d public messages", public)
	}
}

// fightOn makes the next move of the fight in general, and reports whether there was one.
func fightOn(tb *table) bool {
	a := tb.archive()
	if len(a.Turns) == 0 {
		return false
	}
	fight := a.Turns[0].Fight
	sheet := func(id rules.ID) *rules.Sheet {
		return a.Characters[slices.IndexFunc(a.Characters, func(s *rules.Sheet) bool { return s.ID == id })]
	}
	switch {
	case fight.MoraleDue:
		tb.must("press Morale")
	case fight.Side == rules.Foes:
		before := tb.state()
		tb.must(`press "Foes act"`, "/undo")
		if tb.state() != before {
			tb.t.Fatalf("one undo did not take back the foes' turn")
		}
		if said := words(tb.must(`press "Foes act"`).Messages); !strings.Contains(said, "the party acts") {
			expect(tb.t, "one tap for the side", said, "The fight is over")
		}
	default:
		standing := slices.IndexFunc(fight.Foes, func(id rules.ID) bool { return sheet(id).Able() })
		tb.must(fmt.Sprintf(`/strike as:party target:"%s" edge:enhanced`, sheet(fight.Foes[standing]).Name))
	}
	return true
}

func TestEveryHouseFoeFightsToTheEnd(t *testing.T) {
	for i, foe := range statblock.Foes {
		t.Run(foe.Name, func(t *testing.T) {
			t.Parallel()
			tb := withFolder(t)
			tb.reseed(uint64(i))
			tb.must(fourHeroes, `/fight foes:"2 `+foe.Name+`"`)
			for moves := 0; fightOn(tb); moves++ {
				if moves == 200 {
					t.Fatal("the fight does not end")
				}
			}
			tb.must("/campaign export", "/campaign import file:main.campaign.json", "press Confirm")
		})
	}
}

// Two games that differ only in which defence Wren has secretly raised must see the same first choices.
func TestFoesChooseWithoutSecrets(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		var choices []string
		for _, defense := range []string{"Mind Blank", "Mental Barrier"} {
			tb := newTable(t)
			tb.must(fourHeroes,
				`/npc add name:Seer stats:"3 HP, knife (d6)" powers:"Mind Spike, Psychic Crush, Synapse Overload"`,
				"dice d20 1", "/fight foes:Seer party:Wren", "as ann", `/defend mode:"`+defense+`"`, "as gm")
			tb.reseed(seed)
			first, _, _ := strings.Cut(strings.TrimSpace(words(tb.must(`press "Foes act"`).Messages)), "\n")
			choices = append(choices, first)
		}
		if expect(t, "the choice", choices[0], "Seer"); choices[0] != choices[1] {
			t.Errorf("seed %d: %q", seed, choices)
		}
	}
}

func TestABestiaryFileFeedsAFight(t *testing.T) {
	t.Parallel()
	tb := withFolder(t)
	writeFile(t, tb.Folder+"/crows.md", "## Toll Crow\n\n2 HP, 4 STR, 15 DEX, 8 WIL, beak (d4)\n\n- Wants buttons.\n\n"+
		"## Thought Louse\n\n77 HP, _detachment_\n")
	tb.must(fourHeroes, "/homebrew import file:crows.md")
	answer := tb.must(`/fight foes:"3 toll crows, Thought Louse"`)
	expect(t, "the GM", words(audience(answer, true)), "Toll Crow 1-3 · HP 2/2", "Wants buttons", "Thought Louse · HP 77/77")
	expect(t, "the table", words(audience(answer, false)), "Toll Crow 3", "!buttons", "!77")
	if offered := tb.suggestions("/fight foes:2 toll"); !slices.Equal(offered, []string{"2 Toll Crow"}) {
		t.Errorf("offered %q", offered)
	}
	tb.must("as ann")
	if offered := slices.Concat(tb.suggestions("/fight foes:t"), tb.suggestions("/npc add name:t")); len(offered) > 0 {
		t.Errorf("a player is offered %q", offered)
	}
}
