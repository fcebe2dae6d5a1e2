package sheetfile

import (
	"errors"
	"os"
	"path/filepath"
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
