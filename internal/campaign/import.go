package campaign

import (
	"cmp"
	"encoding/json"
	"fmt"

	"psibot/internal/refuse"
	"psibot/internal/text"
)

// FileVersionOf refuses a file that is not an exported campaign, or is one from a later psibot.
func FileVersionOf(data []byte) (version int, err error) {
	var format string
	file, err := openFile(data)
	if err != nil {
		return 0, err
	}
	err = file.fields(func(name string) (err error) {
		switch name {
		case "format":
			err = refuse.At(name, file.read(&format))
		case "version":
			err = refuse.At(name, file.read(&version))
		default:
			err = file.skip()
		}
		if err == nil && format != "" && version != 0 {
			return errEnough
		}
		return err
	})
	switch {
	case err != nil:
		return 0, err
	case format != FileFormat:
		return 0, refuse.Because("That is not a file from /campaign export: its “format” is not “%s”. For one character, use /character import.",
			FileFormat)
	case version < 1 || version > FileVersion:
		return 0, refuse.Because("The file's “version” is %d, and this psibot reads up to %d. Ask whoever hosts the bot to upgrade it.",
			version, FileVersion)
	}
	return version, nil
}

// ReadArchive reads an exported campaign of this version, compressed or not, a
// record at a time. It refuses one that could not have arisen in play, naming the field.
func ReadArchive(data []byte) (*Archive, error) {
	file, err := openFile(data)
	if err != nil {
		return nil, err
	}
	l, scratch := newScratch()
	var last Number
	err = file.fields(func(name string) error {
		switch name {
		case "format", "version":
			return file.skip()
		case "name":
			return refuse.At(name, file.read(&l.Name))
		case "counters":
			return refuse.At(name, file.read(&l.counts().Counters))
		case "log":
			return file.items(name, func() error { return l.adoptEntry(file, &last) })
		}
		for _, k := range kinds {
			if _, field := k.names(); field == name {
				return k.adopt(l, file)
			}
		}
		return refuse.Because("A campaign has no field “%s”.", text.Shorten(name, 40))
	})
	if err != nil {
		return nil, err
	}
	return l.archive(scratch, file, last)
}

// archive audits what has been adopted from a file, and packs it up.
func (l *Ledger) archive(scratch *memory, file *fileReader, last Number) (*Archive, error) {
	if err := cmp.Or(l.auditWhole(file, last), scratch.err); err != nil {
		return nil, err
	}
	l.counts().Game, l.counts().UndoFrom = l.growth, l.counts().Entry
	l.flushTally()
	a := &Archive{Name: text.Clean(l.Name), Clock: *l.Clock(), Characters: len(sheets.all(l)), Records: scratch.sorted()}
	for _, s := range sheets.all(l) {
		if !s.NPC() {
			a.Players = append(a.Players, filingOf(s).Card)
		}
	}
	return a, nil
}

// No campaign that is within its limits on bytes has this many records, apart from its log.
const mostRecords = 60_000

// Nor has any so many entries, since one with a Discord user's id takes over 40 bytes.
const mostEntries = mostLogBytes / 40

// mostOf is counted as a file is read, because a record takes far more memory than its shortest JSON.
var mostOf = map[string]int{
	sheetKeys: 2 * (MostNPCs + MostPCs), powerKeys: 2 * MostPowers, monsterKeys: 2 * MostMonsters,
	orderKeys: MostNPCs + MostPCs, promptKeys: 5 * MostPCs,
}

func (k *kind[T]) adopt(l *Ledger, file *fileReader) error {
	if k.key == nil {
		held := k.slot(l, "")
		file.adopted = append(file.adopted, adoption{k.field, held})
		return refuse.At(k.field, file.read(held.value))
	}
	return file.items(k.field, func() error {
		value := new(T)
		if err := file.read(value); err != nil {
			return err
		}
		return k.adoptValue(l, file, value)
	})
}

func (k *kind[T]) adoptValue(l *Ledger, file *fileReader, value *T) error {
	held, place := k.slot(l, k.keyOf(value)), k.field
	if k.key != nil {
		if held.value != nil {
			return refuse.Because("it has the id or name of an earlier one.")
		}
		k.put(l, value)
		place = fmt.Sprintf("%s[%d]", k.field, file.counts[k.field])
		file.counts[k.field]++
	}
	held.value = value
	held.flush(l)
	file.adopted = append(file.adopted, adoption{place, held})
	tooMany := len(file.adopted) > mostRecords || file.counts[k.field] > cmp.Or(mostOf[k.prefix], mostRecords)
	if tooMany || l.growth > 2*mostGameBytes {
		return errTooMuch
	}
	return nil
}

var errTooMuch = refuse.Because("the file holds more than a campaign can.")

func (l *Ledger) adoptEntry(file *fileReader, last *Number) error {
	var filed fileEntry[json.RawMessage]
	if err := file.read(&filed); err != nil {
		return err
	}
	events, err := readEvents(filed.Events, facts.byName, unmarshalRecord)
	if err != nil {
		return err
	}
	return l.appendEntry(&Entry{filed.Head, events}, last)
}

// appendEntry adds an entry from a file to the log.
func (l *Ledger) appendEntry(e *Entry, last *Number) (err error) {
	switch {
	case e.Number.key() <= last.key():
		return refuse.Because("number %s is out of order.", e.Number)
	case l.counts().Log.over(size{Count: mostEntries, Bytes: 3 * mostLogBytes}):
		return errTooMuch
	}
	*last = e.Number
	l.putEntry(e.Number, l.encodeEntry(e), nil)
	for _, card := range e.Cast {
		err = cmp.Or(err, CheckUser(card.Owner))
	}
	return refuse.At("user", cmp.Or(err, CheckUser(e.User)))
}

func (l *Ledger) auditWhole(file *fileReader, last Number) error {
	c := l.counts().Counters
	tooHigh := max(c.Public, c.Secret) > highestID+1<<27 || max(c.Entry.Public, c.Entry.Aside) > highestID
	if tooHigh || last.key() > c.Entry.key() || c.Public%2 == 1 {
		return refuse.Because("counters: they are behind the log, or could not have arisen in play.")
	}
	a := l.audit()
	for _, record := range file.adopted {
		if err := record.slot.check(a); err != nil {
			return refuse.At(record.place, err)
		}
	}
	l.flush() // a check may have tidied
	return nil
}
