package text

import (
	"bytes"
	"cmp"
	"errors"
	"reflect"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"psibot/internal/refuse"
)

// The limits on TOML. A file of 500 monsters and 200 powers stays within both.
const (
	mostMarks  = 80_000 // of those that can begin a key or a value
	mostValues = 30_000
)

// ReadTOML fills into, a struct with no maps, from a file, and names the line at fault.
// An unknown key is a fault.
func ReadTOML[T any](file []byte, into *T) error {
	data, err := Decode(file)
	if err != nil {
		return err
	}
	if err := surveyTOML(data, reflect.TypeFor[T]()); err != nil {
		return err
	}
	err = toml.Unmarshal(data, into)
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		if m := wrongType.FindStringSubmatch(bad.Error()); m != nil && len(bad.Key()) > 0 {
			return refuse.Because("Line %d: “%s” cannot hold a TOML %s.", line, strings.Join(bad.Key(), "."), m[1])
		}
		return refuse.Because("Line %d: %s.", line, complaint(bad, "toml: "))
	}
	if err != nil {
		return refuse.Because("The file is not valid TOML: %s.", complaint(err, "toml: "))
	}
	return nil
}

// The decoder's own words for this name Go's types.
var wrongType = regexp.MustCompile(`cannot decode TOML ([a-z ]+) into`)

var errBulkyTOML = refuse.Because("The file has more keys and values than I can read. Split it into several files.")

// A survey stops at the first unknown key. The decoder's own strict mode goes on to describe
// every one, and compares each key with all before it, which takes minutes on a large file.
type survey struct {
	parser unstable.Parser
	values int
}

// A place is a key's path and the type of what it holds.
type place struct {
	path  string
	holds reflect.Type
}

// surveyTOML leaves a fault of syntax for the decoder to find and describe.
func surveyTOML(data []byte, root reflect.Type) (err error) {
	marks := 0
	for _, mark := range []byte(",.[{") {
		marks += bytes.Count(data, []byte{mark})
	}
	if marks > mostMarks { // the parser holds a whole list in memory before any of it can be counted
		return errBulkyTOML
	}
	var s survey
	s.parser.Reset(data)
	for table := (place{holds: root}); err == nil && s.parser.NextExpression(); {
		if node := s.parser.Expression(); node.Kind == unstable.KeyValue {
			err = s.value(node, table)
		} else {
			table, err = s.enter(node, place{holds: root})
		}
	}
	return err
}

func (s *survey) value(node *unstable.Node, at place) error {
	if node.Kind == unstable.KeyValue {
		inner, err := s.enter(node, at)
		if err != nil {
			return err
		}
		node, at = node.Value(), inner
	} else if err := s.count(); err != nil {
		return err
	}
	for children := node.Children(); children.Next(); {
		if err := s.value(children.Node(), at); err != nil {
			return err
		}
	}
	return nil
}

func (s *survey) count() error {
	if s.values++; s.values > mostValues {
		return errBulkyTOML
	}
	return nil
}

// enter follows a node's key, which may be dotted.
func (s *survey) enter(node *unstable.Node, at place) (place, error) {
	for parts := node.Key(); parts.Next(); {
		key := parts.Node()
		at.path = strings.TrimPrefix(at.path+"."+Shorten(string(key.Data), longestComplaint), ".")
		if at.holds = fieldOf(at.holds, string(key.Data)); at.holds == nil {
			return at, refuse.Because("Line %d: unknown key “%s”.", lineAt(s.parser.Data(), int(key.Raw.Offset)), Inert(at.path))
		}
	}
	return at, s.count()
}

// fieldOf returns the type of the field that a key fills, or nil.
func fieldOf(table reflect.Type, key string) reflect.Type {
	for table.Kind() == reflect.Slice || table.Kind() == reflect.Pointer {
		table = table.Elem()
	}
	if table.Kind() != reflect.Struct {
		return nil
	}
	for field := range table.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		if name == "" && field.Anonymous {
			if inner := fieldOf(field.Type, key); inner != nil {
				return inner
			}
		} else if field.IsExported() && name != "-" && strings.EqualFold(key, cmp.Or(name, field.Name)) {
			return field.Type
		}
	}
	return nil
}
