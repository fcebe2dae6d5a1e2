package text

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

type shelf struct {
	Name  string `json:"name" toml:"name"`
	Books []struct {
		Title string   `json:"title" toml:"title"`
		Tags  []string `json:"tags" toml:"tags"`
	} `json:"books" toml:"book"`
}

func wantFault(t *testing.T, file string, err error, want string) {
	t.Helper()
	said := fmt.Sprint(err)
	if (err == nil) != (want == "") || !strings.Contains(said, want) || Length(said) > 400 {
		t.Errorf("%.60q: %.500v; want %q", file, err, want)
	}
}

func TestReadJSON(t *testing.T) {
	for file, want := range map[string]string{
		"\ufeff" + `{"name": "a\\", "books": [{"title": "[,,,,,\",,,"}, {"tags": ["x", "y"]}]} `: "",
		`{"books": [{}, {}, {}, {}, {}]}`:            "more than 4 items",
		"{" + strings.Repeat(`"name":"",`, 21) + "}": "more than 20 fields",
		"":                           "Line 1: unexpected end",
		"{\n\"name\": ":              "Line 2: unexpected end",
		"{}\n\n}":                    "Line 3: invalid character",
		"[]":                         "one JSON object",
		`{"name": 3}`:                "“name” cannot hold a JSON number",
		`{"name": "` + "\xe9" + `"}`: "not UTF-8",
	} {
		for _, strict := range []bool{false, true} {
			wantFault(t, file, ReadJSONUpTo([]byte(file), new(shelf), strict, 4), want)
		}
	}
	stray := `{"` + strings.Repeat("k", 1000) + `": 1}`
	wantFault(t, stray, ReadJSON([]byte(stray), new(shelf), false), "")
	wantFault(t, stray, ReadJSON([]byte(stray), new(shelf), true), "unknown field")
	deep := strings.Repeat("[", 20_000)
	wantFault(t, deep, ReadJSON([]byte(deep), new(shelf), false), "max depth")
}

func manyKeys(count int) string {
	var file strings.Builder
	for i := range count {
		fmt.Fprintf(&file, "k%d=1\n", i)
	}
	return file.String()
}

func TestReadTOML(t *testing.T) {
	for file, want := range map[string]string{
		"NAME = 'a'\n[[book]]\ntitle = 'b'\ntags = ['c']": "",
		"book = [{title = 'b'}]":                          "",
		"book = [{title = 'b'},\n{titel = 'c'}]":          "Line 2: unknown key “book.titel”",
		"[[book]]\n\nname = 'a'":                          "Line 3: unknown key “book.name”",
		"\n[[books]]":                                     "Line 2: unknown key “books”",
		"name.first = 'a'":                                "unknown key “name.first”",
		"name = 'a'\nname = 'b'":                          "Line 2",
		"[[book]]\ntitle = 3":                             "title” cannot hold a TOML integer",
		"\nname = a":                                      "Line 2",
		manyKeys(50_000):                                  "Line 1: unknown key “k0”",
		strings.Repeat("[[book]]\n", mostValues+1):        "more keys and values",
		"book = [" + strings.Repeat("{},", mostMarks):     "more keys and values",
		"name = " + strings.Repeat("[", 20_000):           "nested",
	} {
		wantFault(t, file, ReadTOML([]byte(file), new(shelf)), want)
	}
}

func BenchmarkReadTOMLOfUnknownKeys(b *testing.B) {
	file := []byte(manyKeys(110_000))
	for b.Loop() {
		_ = ReadTOML(file, new(shelf))
	}
}

func BenchmarkReadJSONOf25MiB(b *testing.B) {
	entry := `{"title":"` + strings.Repeat("x", 500) + `","tags":["a","b"]},`
	file := []byte(`{"log":[` + strings.Repeat(entry, 25<<20/len(entry)) + `{}]}`)
	for b.Loop() {
		if err := ReadJSON(file, new(struct{ Log []json.RawMessage }), true); err != nil {
			b.Fatal(err)
		}
	}
}
