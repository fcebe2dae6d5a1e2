package sheetfile

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"psibot/internal/refuse"
)

// A file is refused with a reason, or gives a sheet that survives being written and read again.
func FuzzRead(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.json")
	for _, path := range paths {
		file, _ := os.ReadFile(path)
		s, _, err := Read(file)
		if err != nil {
			f.Fatal(err)
		}
		own, _ := Write(s)
		f.Add(file)
		f.Add(own)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		s, _, err := Read(file)
		if _, refused := errors.AsType[refuse.Refusal](err); refused {
			return
		}
		own, _ := Write(s)
		again, _, err := Read(own)
		if err != nil || again.Name != s.Name || again.HP != s.HP || !reflect.DeepEqual(again.Scores, s.Scores) {
			t.Errorf("%+v came back as %+v, %v", s, again, err)
		}
	})
}
