package playtest

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"psibot/internal/store"
)

var freeze = flag.Bool("freeze", false, "write the fixture of a new data format")

// busyEvening leaves a record of every kind, and something of every kind running.
const busyEvening = `/campaign settings series:pooled
	/homebrew backlash sum:9 text:Moths. effect:lasts 1 day
	/roll dice:d20+2 save_as:Sword
	/roll dice:d20 visibility:gm
	/character create name:Zoë system:cairn npc:true
	/turn start order:Ada, Bram, Cyr
	dice d20 20
	/psi as:Ada power:Disable target:Cyr with:Program note:bells
	dice d6 1 2
	/defend as:Cyr mode:Mental Barrier dice:2
	/concert form as:Bram energy:3
	/concert join as:Ada energy:3
	/concert begin as:Bram
	/psi as:Bram power:Consult note:Why?
	/contact as:Witch target:Bram mode:Lock
	/character use name:Witch
	/time advance:5m
	in crypt
	/campaign create name:Crypt
	in general`

func TestAFileOfEveryFormatOpensWhole(t *testing.T) {
	if *freeze {
		writeFixture(t)
	}
	for format := 1; format <= store.Format; format++ {
		fixture := fmt.Sprint("testdata/format-", format)
		path := filepath.Join(t.TempDir(), "old.db")
		writeFile(t, path, unpack(t, fixture+".db.gz"))
		db, err := store.Open(path, store.Options{})
		if err != nil {
			t.Fatal(err)
		}
		tb := seat(t, db)
		if diff := cmp.Diff(unpack(t, fixture+".json.gz"), asJSON(tb.archive())); diff != "" {
			t.Errorf("format %d:\n%s", format, diff)
		}
		tb.Folder = t.TempDir()
		playGame(tb, fixture, `/campaign list
  private: Main | Crypt
/character show name:zoe
  private: Zoë | not yet met
dice d20 5
/roll dice:Sword
  table: = 7
/undo
  table: day 1, 08:00
  sheet Bram: Pool 6
  sheet Cyr: Mental Barrier is up | bells
dice d20 20
press Accept
  table: Witch uses Lock on Bram | passes`)
		expect(t, fixture, tb.load("/campaign import", unpack(t, fixture+".json.gz")), "[Confirm]")
	}
}

func unpack(t *testing.T, path string) string {
	zip, err := gzip.NewReader(strings.NewReader(readFile(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(zip)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFixture(t *testing.T) {
	fixture, path := fmt.Sprint("testdata/format-", store.Format), filepath.Join(t.TempDir(), "psibot.db")
	if _, err := os.Stat(fixture + ".db.gz"); err == nil {
		t.Fatal("this format has its fixture, which must never change")
	}
	db, err := store.Open(path, store.Options{})
	if err != nil {
		t.Fatal(err)
	}
	tb := seat(t, db)
	tb.must(party, busyEvening)
	if err := db.Backup(t.Context(), path+".copy", nil); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{".db.gz": readFile(t, path+".copy"), ".json.gz": asJSON(tb.archive())} {
		var packed bytes.Buffer
		zip := gzip.NewWriter(&packed)
		if _, err := io.WriteString(zip, content); errors.Join(err, zip.Close()) != nil {
			t.Fatal("the fixture could not be packed")
		}
		writeFile(t, fixture+name, packed.String())
	}
}
