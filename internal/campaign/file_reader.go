package campaign

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"psibot/internal/refuse"
	"psibot/internal/text"
)

// The limits on a campaign's file, in bytes.
const (
	LargestFile     = 25 << 20
	largestUnpacked = 64 << 20
	largestRecord   = 4 << 20
	// Each object in a record swells a hundredfold in memory.
	mostObjects = 100_000
)

// A fileReader reads one JSON object piece by piece, so that no more than a record is in memory at once.
type fileReader struct {
	decoder *json.Decoder
	window  io.LimitedReader // refilled for each record, so that a huge one is never taken in
	adopted []adoption
	counts  map[string]int // of the adopted, by field
}

// An adoption is a record that awaits its audit, and where it stood in the file.
type adoption struct {
	place string
	slot  anySlot
}

// Unpack returns the text of a campaign's file, which may be compressed as an export is.
func Unpack(data []byte) io.Reader {
	var plain io.Reader = bytes.NewReader(data)
	if packed, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		plain = io.LimitReader(packed, largestUnpacked)
	}
	return transform.NewReader(plain, unicode.BOMOverride(encoding.UTF8Validator))
}

func openFile(data []byte) (*fileReader, error) {
	f := &fileReader{window: io.LimitedReader{R: Unpack(data), N: largestRecord}, counts: map[string]int{}}
	f.decoder = json.NewDecoder(&f.window)
	return f, f.expect('{')
}

func (f *fileReader) fault(err error) error {
	switch {
	case err == nil:
		return nil
	case f.window.N <= 0:
		return refuse.Because("One record in the file is over %d MiB.", largestRecord>>20)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return refuse.Because("The file stops short, or unpacks to over %d MiB.", largestUnpacked>>20)
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return refuse.Because("The file is not UTF-8 text. Save it again with the encoding UTF-8.")
	}
	return refuse.Because("The file is not valid JSON, near byte %d: %s.", f.decoder.InputOffset(), err)
}

func (f *fileReader) expect(delimiter json.Delim) error {
	token, err := f.decoder.Token()
	if err == nil && token != delimiter {
		return refuse.Because("The file has something else where “%s” should be, near byte %d.",
			delimiter, f.decoder.InputOffset())
	}
	return f.fault(err)
}

// errEnough stops fields early.
var errEnough = errors.New("no more is wanted")

// fields calls each with the name of each field, whose value it must read.
func (f *fileReader) fields(each func(name string) error) error {
	for f.decoder.More() {
		name, err := f.decoder.Token()
		if err != nil {
			return f.fault(err)
		}
		if err := each(strings.ToLower(fmt.Sprint(name))); errors.Is(err, errEnough) {
			return nil
		} else if err != nil {
			return err
		}
	}
	if err := f.expect('}'); err != nil {
		return err
	}
	if _, err := f.decoder.Token(); !errors.Is(err, io.EOF) {
		return refuse.Because("The file goes on after its end, near byte %d.", f.decoder.InputOffset())
	}
	return nil
}

// items calls each for each item of a list, which it must read. A null is an empty list.
func (f *fileReader) items(field string, each func() error) error {
	switch opening, err := f.decoder.Token(); {
	case err != nil || opening == nil:
		return refuse.At(field, f.fault(err))
	case opening != json.Delim('['):
		return refuse.Because("%s must be a list.", field)
	}
	for i := 0; f.decoder.More(); i++ {
		if err := each(); err != nil {
			return refuse.At(fmt.Sprintf("%s[%d]", field, i), err)
		}
	}
	return f.expect(']')
}

func (f *fileReader) read(into any) error {
	var raw json.RawMessage
	f.window.N = largestRecord
	switch err := f.decoder.Decode(&raw); {
	case err != nil:
		return f.fault(err)
	case bytes.Count(raw, []byte("{"))+bytes.Count(raw, []byte("null")) > mostObjects:
		return errTooMuch
	}
	return unmarshalRecord(raw, into)
}

// skip passes over a value, and over a list's items one at a time.
func (f *fileReader) skip() error {
	f.window.N = largestRecord
	opening, err := f.decoder.Token()
	if _, nested := opening.(json.Delim); err != nil || !nested {
		return f.fault(err)
	}
	for err == nil && f.decoder.More() {
		if f.window.N = largestRecord; opening == json.Delim('{') {
			_, err = f.decoder.Token()
		}
		err = cmp.Or(err, f.decoder.Decode(new(json.RawMessage)))
	}
	if err == nil {
		_, err = f.decoder.Token()
	}
	return f.fault(err)
}

// unmarshalRecord words a fault to follow the record's place in the file.
func unmarshalRecord(data []byte, into any) error {
	err := text.UnmarshalStrictly(data, into)
	_, refused := errors.AsType[refuse.Refusal](err)
	switch wrong, mistyped := errors.AsType[*json.UnmarshalTypeError](err); {
	case mistyped && wrong.Field == "":
		return refuse.Because("it cannot be a JSON %s.", wrong.Value)
	case mistyped:
		return refuse.Because("“%s” cannot hold a JSON %s.", wrong.Field, wrong.Value)
	case err != nil && !refused:
		return refuse.Because("it cannot be read: %s.", strings.TrimPrefix(err.Error(), "json: "))
	}
	return err
}

// A Field is one field of a campaign's file, about to be read in one of three ways.
type Field struct {
	Name string // in lower case
	file *fileReader
}

// ReadFields hands over each field of a file whose layout only the caller knows.
func ReadFields(data []byte, each func(Field) error) error {
	file, err := openFile(data)
	if err != nil {
		return err
	}
	return file.fields(func(name string) error { return each(Field{name, file}) })
}

// Read reads the whole value, and refuses any part of it that into has no place for.
func (f Field) Read(into any) error { return refuse.At(f.Name, f.file.read(into)) }

// Skip passes over the value.
func (f Field) Skip() error { return f.file.skip() }

// ReadList reads a list, an item at a time.
func ReadList[T any](f Field, each func(*T) error) error {
	return f.file.items(f.Name, func() error {
		item := new(T)
		if err := f.file.read(item); err != nil {
			return err
		}
		return each(item)
	})
}
