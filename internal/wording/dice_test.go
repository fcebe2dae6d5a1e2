package wording

import (
	"testing"

	"github.com/fxamacker/cbor/v2"

	"psibot/internal/markup"
	"psibot/internal/rules/dice"
)

func rollDice(t *testing.T, notation string, roller dice.Roller) []dice.Result {
	t.Helper()
	e, err := dice.Parse(notation)
	if err != nil {
		t.Fatal(err)
	}
	return e.Roll(roller)
}

func TestRollsShowWhyEachDieCounts(t *testing.T) {
	for notation, want := range map[string]markup.Text{
		"3d6t5f1":           "[**5**, 1✗, **6**] = **1**",
		"3d6>=5":            "[5, 1, 6] = **12, pass** · 2 dice reached 5",
		"3d6>=13":           "[5, 1, 6] = **12, fail**",
		"3d6mi2sd":          "[6, 5, ~~1~~ 2] = **13**",
		"d6ie5":             "[5!+1] = **6**",
		"{2d6kl1+1,d6}kh1":  "{~~[5, 1] + 1~~, [6]} = **6**",
		"d6[fire]+d6[cold]": "[5] fire + [1] cold = **6**",
	} {
		queue := new(dice.Queue)
		if err := queue.Push(6, 5, 1, 6); err != nil {
			t.Fatal(err)
		}
		if got := Rolls(rollDice(t, notation, queue), 600); got != want {
			t.Errorf("%s: got %s; want %s", notation, got, want)
		}
	}
}

func TestATrimmedRollIsSmallAndReadsTheSame(t *testing.T) {
	for _, notation := range []string{
		"1000d1000000rr<1000000", "1000d6", "20#50d1000rr<999", "500d2!kh9+500d6", "900d6ie2t3", "d6",
	} {
		results := rollDice(t, notation, dice.Seeded(1))
		stored, err := cbor.Marshal(dice.Trim(results, 1200))
		if err != nil {
			t.Fatal(err)
		}
		var loaded []dice.Result
		if err := cbor.Unmarshal(stored, &loaded); err != nil {
			t.Fatal(err)
		}
		for _, room := range []int{600, 1200} {
			if got, want := Rolls(loaded, room), Rolls(results, room); got != want || got.Length() > 2000 {
				t.Errorf("%s: got %s; want %s", notation, got, want)
			}
		}
		if len(stored) > 1300 {
			t.Errorf("%s is stored in %d bytes", notation, len(stored))
		}
	}
}

func BenchmarkReadRollAndWord(b *testing.B) {
	for b.Loop() {
		e, err := dice.Parse("4d6kh3+2")
		if err != nil {
			b.Fatal(err)
		}
		Rolls(e.Roll(dice.Fair{}), 1200)
	}
}
