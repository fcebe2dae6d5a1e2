package text

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	"psibot/internal/refuse"
)

// UnmarshalStrictly is json.Unmarshal, but loses nothing in silence: not a misspelt field,
// and not a null, which would be read as 0. For a score, that is death.
func UnmarshalStrictly(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	cutShort := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	if cutShort || err == nil && len(bytes.Trim(data[decoder.InputOffset():], " \t\r\n")) > 0 {
		return json.Unmarshal(data, new(struct{})) // which says where, as a Decoder does not
	}
	if err != nil || !bytes.Contains(data, []byte("null")) {
		return err
	}
	var loose any
	if err := json.Unmarshal(data, &loose); err != nil || loose == nil { // a whole record that is null is left out
		return err
	}
	return noNulls("", loose, reflect.TypeOf(into))
}

// noNulls refuses a null wherever the type that it was read into cannot be nil.
func noNulls(path string, value any, t reflect.Type) error {
	if value == nil && t.Kind() != reflect.Slice && t.Kind() != reflect.Pointer {
		const refusal = "The field “%s” is null. Give it a value, or leave it out."
		return refuse.Because(refusal, Shorten(strings.TrimPrefix(path, "."), 60))
	}
	var err error
	switch t.Kind() {
	case reflect.Pointer:
		if value != nil {
			err = noNulls(path, value, t.Elem())
		}
	case reflect.Slice:
		items, _ := value.([]any)
		for i, item := range items {
			err = cmp.Or(err, noNulls(fmt.Sprintf("%s[%d]", path, i), item, t.Elem()))
		}
	case reflect.Struct:
		fields, _ := value.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			if field, found := fieldCalled(t, name); found {
				err = cmp.Or(err, noNulls(path+"."+name, fields[name], field.Type))
			}
		}
	}
	return err
}

func fieldCalled(t reflect.Type, name string) (reflect.StructField, bool) {
	for _, field := range reflect.VisibleFields(t) {
		if tagged, _, _ := strings.Cut(field.Tag.Get("json"), ","); strings.EqualFold(cmp.Or(tagged, field.Name), name) {
			return field, true
		}
	}
	return reflect.StructField{}, false
}
