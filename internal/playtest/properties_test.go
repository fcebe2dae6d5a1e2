package playtest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"psibot/internal/campaign"
	"psibot/internal/rules"
	"psibot/internal/text"
)

const movesInGame = 120

// state is the game without what only counts upward: the log, ids and revisions.
func (tb *table) state() (state string) {
	tb.ledger(func(l *campaign.Ledger) {
		orders, prompts := l.Orders(), l.Prompts()
		for _, order := range orders {
			order.Serial = 0
		}
		for _, p := range prompts {
			p.Revision = 0
		}
		state = asJSON([]any{l.Clock(), l.Settings(), l.Homebrew(), text.Map(l.Everyone(), l.Sheet), orders, prompts})
	})
	return state
}

func TestARefusalChangesAndRollsNothing(t *testing.T) {
	eachGame(t, func(t *testing.T, c chooser, seed uint64) {
		tb, refusals := seatParty(t, seed), 0
		for range movesInGame {
			stored, thrown := tb.stored(), tb.dice.thrown
			user, line := c.move(tb, tableMoves)
			if refused(play(t, user, line, tb)[0]) {
				refusals++
				if tb.stored() != stored || tb.dice.thrown != thrown {
					t.Fatalf("the refusal rolled %d dice, or changed the store", tb.dice.thrown-thrown)
				}
			}
		}
		if refusals == 0 || refusals == movesInGame {
			t.Errorf("%d moves were refused, which shows nothing", refusals)
		}
	})
}

// An import refuses any number out of its range, and any tie that is not returned.
func TestNothingGoesNegativeAndEveryExportImportsIdentically(t *testing.T) {
	eachGame(t, func(t *testing.T, c chooser, seed uint64) {
		tb := seatParty(t, seed)
		for range movesInGame {
			user, line := c.move(tb, tableMoves)
			play(t, user, line, tb)
			game, _, _ := strings.Cut(tb.exported(), `,"log":`)
			if _, err := campaign.ReadArchive([]byte(game + "}")); err != nil {
				t.Fatal(err)
			}
		}
		tb.must("as gm", "/campaign export", "/campaign import file:main.campaign.json", "press Confirm", "/campaign export")
		if diff := cmp.Diff(readFile(t, filepath.Join(tb.Folder, "main.campaign.json")),
			readFile(t, filepath.Join(tb.Folder, "2-main.campaign.json"))); diff != "" {
			t.Error(diff)
		}
	})
}

func TestUndoRetracesEveryStep(t *testing.T) {
	eachGame(t, func(t *testing.T, c chooser, seed uint64) {
		tb := seatParty(t, seed)
		states := []string{tb.state()}
		for range movesInGame {
			user, line := c.move(tb, playMoves)
			play(t, user, line, tb)
			if state := tb.state(); state != states[len(states)-1] {
				states = append(states, state)
			}
		}
		for i := len(states) - 2; i >= max(len(states)-1-campaign.KeptUndos, 0); i-- {
			for tb.state() == states[i+1] { // starting the same turn order again is a move, but changes no state
				tb.must("as gm", "/undo")
			}
			if diff := cmp.Diff(states[i], tb.state()); diff != "" {
				t.Fatalf("undoing to step %d:\n%s", i, diff)
			}
		}
	})
}

func TestTwoShortSkipsEqualOneLong(t *testing.T) {
	eachGame(t, func(t *testing.T, c chooser, seed uint64) {
		split, whole := seatParty(t, seed), seatParty(t, seed)
		for range movesInGame / 10 {
			for range 10 {
				user, line := c.move(split, playMoves)
				play(t, user, line, split, whole)
			}
			first, second := 1+c.IntN(pickFrom(c, []int{20, 2000})), 1+c.IntN(pickFrom(c, []int{20, 20_000}))
			play(t, "gm", fmt.Sprintf("/time advance:%dm\n/time advance:%dm", first, second), split)
			play(t, "gm", fmt.Sprintf("/time advance:%dm", first+second), whole)
			if diff := cmp.Diff(split.state(), whole.state()); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}

// energy counts a pool as what would come back from it, and Fatigue as a debt.
func energy(sheets []*rules.Sheet) (total int) {
	for _, s := range sheets {
		total += s.Temporary + s.Reserve() - s.Fatigue
		if s.Concert != nil {
			total += 3 * s.Concert.Pool / 4
		}
	}
	return total
}

func TestConcertsAndRestsCreateNoEnergy(t *testing.T) {
	eachGame(t, func(t *testing.T, c chooser, seed uint64) {
		tb, concerts := seatParty(t, seed), 0
		for range 2 * movesInGame {
			before := tb.characters()
			user, line := c.move(tb, append([]string{"/rest length:night {as:WHO|party:true}"}, concertMoves...))
			concerts += strings.Count(words(play(t, user, line, tb)[0].Messages), "concert begins")
			most := energy(before)
			for _, s := range before { // a night gives back what its sleeper had spent, and no more
				if strings.Contains(line, "night") && (strings.HasSuffix(line, s.Name) || strings.HasSuffix(line, "true")) {
					most += s.Spent + s.Fatigue
				}
			}
			if now := energy(tb.characters()); now > most {
				t.Fatalf("there is %d energy, where there could be %d", now, most)
			}
		}
		if concerts == 0 {
			t.Skip("no concert began")
		}
	})
}
