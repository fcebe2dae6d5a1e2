package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"psibot/internal/refuse"
)

// MostListItems is ReadJSON's limit. It suits lists of small things, such as json.RawMessage.
const MostListItems = 500_000

const (
	mostFieldsPerItem = 5 // on average, of the limit on items
	longestValue      = 4 << 20
	longestComplaint  = 200
)

// Decode returns a file as UTF-8, honouring a byte-order mark.
func Decode(file []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return nil, refuse.Because("The file is not UTF-8 text. Save it again with the encoding UTF-8.")
	}
	return data, nil
}

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n"))
}

// ReadJSON fills into from a file, and names the line or field at fault.
// With strict, it also refuses whatever UnmarshalStrictly does.
func ReadJSON[T any](file []byte, into *T, strict bool) error {
	return ReadJSONUpTo(file, into, strict, MostListItems)
}

// ReadJSONUpTo is ReadJSON with a limit on the items of all the file's lists together. Each "{}," is three bytes
// in a file and a whole struct in memory, so the limit should suit the largest struct that into has a list of.
func ReadJSONUpTo[T any](file []byte, into *T, strict bool, mostItems int) error {
	data, err := Decode(file)
	if err != nil {
		return err
	}
	switch size := measureJSON(data); {
	case size.longest > longestValue:
		return refuse.Because("The file has a key or value longer than 4 MiB, which is more than I can read.")
	case size.items > mostItems:
		return refuse.Because("The file has more than %d items in its lists, which is more than I can read.", mostItems)
	case size.fields > mostFieldsPerItem*mostItems:
		return refuse.Because("The file has more than %d fields, which is more than I can read.", mostFieldsPerItem*mostItems)
	}
	if strict {
		err = UnmarshalStrictly(data, into)
	} else {
		err = json.Unmarshal(data, into)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return refuse.Because("The file is not valid JSON. Line %d: %s.", lineAt(data, int(syntax.Offset)), syntax)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		value := Shorten(wrong.Value, longestComplaint)
		if wrong.Field == "" {
			return refuse.Because("The file must hold one JSON object, in braces; it holds a JSON %s.", value)
		}
		return refuse.Because("The field “%s” cannot hold a JSON %s.", strings.ToLower(wrong.Field), value)
	}
	if _, refused := errors.AsType[refuse.Refusal](err); err != nil && !refused {
		return refuse.Because("The file cannot be read: %s.", complaint(err, "json: "))
	}
	return err
}

func complaint(err error, prefix string) string {
	return Shorten(strings.TrimPrefix(err.Error(), prefix), longestComplaint)
}

type jsonSize struct {
	items, fields int // an empty list counts as one item
	longest       int // of the keys and values, in bytes
}

// measureJSON stores nothing, and leaves a fault of syntax for the decoder to find.
func measureJSON(data []byte) (size jsonSize) {
	const deepest = 10_000 // encoding/json refuses more
	var open []byte
	quoted, start := false, 0
	for i := 0; i < len(data) && len(open) <= deepest; i++ {
		size.longest = max(size.longest, i-start)
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == ':':
			size.fields, start = size.fields+1, i
		case c == '{':
			open = append(open, c)
		case c == '[':
			open = append(open, c)
			size.items++
		case len(open) == 0:
		case c == '}' || c == ']':
			open = open[:len(open)-1]
		case c == ',' && open[len(open)-1] == '[':
			size.items, start = size.items+1, i
		}
	}
	return size
}
