package sheetfile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// A file is refused with a reason, or gives a sheet that survives being written and read again.
func FuzzRead(f *testing.F) {
	paths, _ := filepath.Glob("../toolfile/testdata/*.json")
	released, _ := filepath.Glob("../format1/testdata/*.character.json")
	if len(paths) == 0 || len(released) == 0 {
		f.Fatal("the sample files have moved")
	}
	for _, path := range append(paths, released...) {
		file, _ := os.ReadFile(path)
		s, _, err := Read(file)
		if err != nil {
			f.Fatal(err)
		}
		own, _ := Write(&s.Profile)
		f.Add(file)
		f.Add(own)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		s, _, err := Read(file)
		if _, refused := errors.AsType[refuse.Refusal](err); refused {
			return
		}
		own, _ := Write(&s.Profile)
		again, _, err := Read(own)
		if err != nil || !cmp.Equal(again.Profile, s.Profile, cmpopts.EquateEmpty(), cmpopts.EquateComparable(rules.Gauge{})) {
			t.Errorf("%+v came back as %+v, %v", s, again, err)
		}
	})
}

func TestABadFileIsRefusedByItsField(t *testing.T) {
	const good = `{"format":"psibot-character","version":1,"character":{"name":"Ada","system":"cairn","hp":{"now":3,"max":3},
		"scores":{"str":{"now":9,"max":12},"dex":{"now":10,"max":10},"wil":{"now":11,"max":11}}}}`
	if s, _, err := Read([]byte(good)); err != nil || s.Scores.STR.Now != 9 || s.Slots != rules.DefaultSlots {
		t.Fatalf("it was read as %+v, %v", s, err)
	}
	for _, c := range []struct{ good, bad, says string }{
		{`"now":9`, `"now":null`, "character.scores.str.now"},
		{`"now":9`, `"now":"9"`, "character.scores.str.now"},
		{`"hp"`, `"hit_points"`, "hit_points"},
		{`"version":1`, `"version":99`, "version"},
		{`psibot-character`, `psibot-campaign`, "/campaign import"},
	} {
		if _, _, err := Read([]byte(strings.Replace(good, c.good, c.bad, 1))); err == nil ||
			!strings.Contains(err.Error(), c.says) {
			t.Errorf("%s gave %v", c.bad, err)
		}
	}
}
