package campaign

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"strconv"

	"psibot/internal/rules"
)

// What marks an exported campaign.
const (
	FileFormat  = "psibot-campaign"
	FileVersion = 2
)

// Export writes the whole campaign as JSON, a record to a line. It leaves out
// the channels and GMs, which belong to a server, and the undo history.
func (l *Ledger) Export(w io.Writer) error {
	file := newFileWriter(w)
	file.field("format", FileFormat)
	file.field("version", FileVersion)
	file.field("name", l.Name)
	file.field("counters", l.counts().Counters)
	for _, k := range kinds {
		k.export(l, file)
	}
	file.list("log", func(add func(any)) {
		for s := range l.headsForward {
			add(entryForFile(l.readEntry(s)))
		}
	})
	return file.close()
}

func (k *kind[T]) export(l *Ledger, file *fileWriter) {
	if k.key == nil {
		file.field(k.field, k.get(l, ""))
		return
	}
	file.list(k.field, func(add func(any)) {
		for _, data := range l.tx.Scan(l.prefix+k.prefix, "") {
			value := new(T)
			decode(l.tx, data, value)
			add(value)
		}
	})
}

type fileEntry[Fact any] struct {
	Head
	Events []filedEvent[string, Fact] `json:"events"`
}

func entryForFile(e *Entry) fileEntry[rules.Fact] {
	return fileEntry[rules.Fact]{e.Head, fileEvents(e.Events, kindName)}
}

// A fileWriter writes one JSON object piece by piece, so that no more than a record is in memory at once.
type fileWriter struct {
	out     *bufio.Writer
	encoder *json.Encoder
	next    string // what comes before the next field
	err     error
}

func newFileWriter(w io.Writer) *fileWriter {
	out := bufio.NewWriter(w)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return &fileWriter{out: out, encoder: encoder, next: "{"}
}

// write leaves any error for Flush to report.
func (f *fileWriter) write(s string) { _, _ = f.out.WriteString(s) }

func (f *fileWriter) name(field string) {
	f.write(f.next + strconv.Quote(field) + ":")
	f.next = ","
}

func (f *fileWriter) field(name string, value any) {
	f.name(name)
	f.err = cmp.Or(f.err, f.encoder.Encode(value))
}

func (f *fileWriter) list(name string, fill func(add func(any))) {
	f.name(name)
	f.write("[")
	comma := ""
	fill(func(value any) {
		f.write(comma)
		f.err, comma = cmp.Or(f.err, f.encoder.Encode(value)), ","
	})
	f.write("]\n")
}

func (f *fileWriter) close() error {
	f.write("}\n")
	return cmp.Or(f.err, f.out.Flush())
}
