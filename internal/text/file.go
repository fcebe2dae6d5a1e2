package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"psibot/internal/refuse"
)

// Decode returns a file as UTF-8, honouring a byte-order mark.
func Decode(file []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return nil, refuse.Because("The file is not UTF-8 text. Save it again with the encoding UTF-8.")
	}
	return data, nil
}

// ReadJSON fills into from a file, and names the line or field at fault.
// With strict, a field that into lacks is a fault too.
func ReadJSON[T any](file []byte, into *T, strict bool) error {
	data, err := Decode(file)
	if err != nil {
		return err
	}
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if err = json.Unmarshal(data, new(struct{})); err == nil { // unlike a Decoder, this refuses what trails the object
		decoder := json.NewDecoder(bytes.NewReader(data))
		if strict {
			decoder.DisallowUnknownFields()
		}
		err = decoder.Decode(into)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return refuse.Because("The file is not valid JSON. Line %d: %s.", line(syntax.Offset), syntax)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return refuse.Because("The file must hold one JSON object, in braces; it holds a JSON %s.", wrong.Value)
		}
		return refuse.Because("The field “%s” cannot hold a JSON %s.", strings.ToLower(wrong.Field), wrong.Value)
	}
	if err != nil {
		return refuse.Because("The file cannot be read: %s.", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

// ReadTOML fills into from a file, and names the line at fault. An unknown key is a fault.
func ReadTOML[T any](file []byte, into *T) error {
	data, err := Decode(file)
	if err != nil {
		return err
	}
	err = toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return refuse.Because("Line %d: unknown key “%s”.", line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return refuse.Because("Line %d: %s.", line, strings.TrimPrefix(bad.Error(), "toml: "))
	}
	if err != nil {
		return refuse.Because("The file is not valid TOML: %s.", strings.TrimPrefix(err.Error(), "toml: "))
	}
	return nil
}
