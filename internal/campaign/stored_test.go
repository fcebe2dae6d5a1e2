package campaign

import (
	"cmp"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"psibot/internal/rules"
)

var update = flag.Bool("update", false, "add what is new to "+storedList)

// storedList has a line for each thing that a data file or an export depends on: a record's key,
// a fact's number and name, a field's names and type, and each word that a field can hold.
const storedList = "testdata/stored.txt"

func TestWhatIsStoredKeepsItsNamesAndNumbers(t *testing.T) {
	file, err := os.ReadFile(storedList)
	if err != nil {
		t.Fatal(err)
	}
	recorded, now := strings.Split(strings.TrimSpace(string(file)), "\n"), describeStored(t)
	for _, line := range recorded {
		if !now[line] {
			t.Errorf("saved games hold this, and could no longer be read: %s\n"+
				"Put it back, or write a migration to a new format and then delete the line from %s.", line, storedList)
		}
	}
	added := slices.DeleteFunc(slices.Sorted(maps.Keys(now)), func(line string) bool { return slices.Contains(recorded, line) })
	switch {
	case len(added) == 0:
	case *update:
		all := slices.Sorted(slices.Values(slices.Concat(recorded, added)))
		if err := os.WriteFile(storedList, []byte(strings.Join(all, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("these are new:\n%s\nRecord them with: go test ./internal/campaign -run Stored -update",
			strings.Join(added, "\n"))
	}
}

// A description is the lines of storedList, as the code now has them.
type description struct {
	t      *testing.T
	lines  map[string]bool
	walked map[reflect.Type]bool
}

func describeStored(t *testing.T) map[string]bool {
	d := description{t, map[string]bool{}, map[reflect.Type]bool{}}
	for name, key := range map[string]string{
		"home": homeKey, "channels": channelKeys, "listings": listingKeys, "rolls": rollKeys,
		"contents": contentKeys, "log": logKeys,
		"tally": tallyKey, "busy": busyKeys, "owners": ownerKeys, "names": nameKeys, "hidden": hiddenKeys, "staged": stagedKey,
	} {
		d.add("key %s %s", key, name)
	}
	for _, k := range kinds {
		prefix, field := k.names()
		initial, _ := reflect.TypeOf(k).Elem().FieldByName("initial")
		d.add("kind %s %s %s", prefix, field, d.shape(initial.Type.Out(0)))
	}
	for code, fact := range facts.byCode {
		d.add("fact %03d %s", code, d.shape(fact))
	}
	for _, record := range []any{home{}, Campaign{}, tally{}, Head{}, undo{}, Archive{}, SavedRoll{}} {
		d.shape(reflect.TypeOf(record))
	}
	d.fields("Event", reflect.TypeFor[filedEvent[code, rules.Told]]())
	return d.lines
}

func (d description) add(format string, args ...any) { d.lines[fmt.Sprintf(format, args...)] = true }

// shape names a type as far as its encoding goes, and describes whatever is within it.
func (d description) shape(t reflect.Type) string {
	first := !d.walked[t]
	d.walked[t] = true
	switch t.Kind() {
	case reflect.Pointer:
		return d.shape(t.Elem())
	case reflect.Slice, reflect.Array:
		return "[]" + d.shape(t.Elem())
	case reflect.Map:
		return "map[" + d.shape(t.Key()) + "]" + d.shape(t.Elem())
	case reflect.Struct:
		if first {
			d.fields(t.Name(), t)
		}
		return t.Name()
	case reflect.String:
		if first {
			d.words(t)
		}
	}
	return t.Kind().String()
}

func (d description) fields(owner string, t reflect.Type) {
	_, byPlace := t.FieldByName("_")
	for i := range t.NumField() {
		field := t.Field(i)
		inJSON, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		inCBOR, _, _ := strings.Cut(field.Tag.Get("cbor"), ",")
		if inCBOR = cmp.Or(inCBOR, inJSON, field.Name); byPlace {
			inCBOR = fmt.Sprint("place ", i)
		}
		switch {
		case field.Anonymous && field.Tag == "":
			d.fields(owner, field.Type)
		case field.IsExported() && (inJSON != "-" || inCBOR != "-"):
			d.add("field %s.%s (%s) %s", owner, cmp.Or(inJSON, field.Name), inCBOR, d.shape(field.Type))
		}
	}
}

// words finds a string type's constants in its package's source.
func (d description) words(t reflect.Type) {
	folder, ours := strings.CutPrefix(t.PkgPath(), "psibot/")
	if !ours {
		return
	}
	paths, _ := filepath.Glob("../../" + folder + "/*.go")
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			d.t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && fmt.Sprint(spec.Type) == t.Name() && len(spec.Values) == 1 {
				if word, ok := spec.Values[0].(*ast.BasicLit); ok {
					d.add("word %s %s", t.Name(), word.Value)
				}
			}
		}
	}
}
