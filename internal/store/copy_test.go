package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestRestoreKeepsWhatItReplacesAndRefusesABadBackup(t *testing.T) {
	path, backup := closedFile(t, "current"), closedFile(t, "backed up")
	current := contents(t, path)
	bad := filepath.Join(t.TempDir(), "bad.db")
	must(t, os.WriteFile(bad, current[:9000], 0o600))
	if err := Restore(bad, path, path+".kept", nil); !errors.Is(err, ErrDamaged) || !bytes.Equal(contents(t, path), current) {
		t.Errorf("restoring a bad backup: %v", err)
	}
	must(t, Restore(backup, path, path+".kept", nil))
	if got := get(t, opened(t, path, Options{}), 1, "k"); got != "backed up" || !bytes.Equal(contents(t, path+".kept"), current) {
		t.Errorf("it holds %q, or the old file is not as it was", got)
	}
	if err := Restore(backup, path, path+".again", nil); !errors.Is(err, ErrLocked) {
		t.Errorf("restoring under a running bot: %v", err)
	}
}

func TestCompactDropsWhatWasDeletedAndShowsProgress(t *testing.T) {
	path := closedFile(t, "erased words")
	s, err := Open(path, Options{})
	must(t, err)
	must(t, s.Update(1, 0, func(tx *Tx) error {
		for i := range progressEvery {
			tx.Put(fmt.Sprint("more", i), []byte{1})
		}
		return set("k", "kept")(tx)
	}))
	must(t, s.Close())
	var steps []string
	must(t, Compact(path, func(doing string, _ int) { steps = append(steps, doing) }))
	if bytes.Contains(contents(t, path), []byte("erased words")) || get(t, opened(t, path, Options{}), 1, "k") != "kept" {
		t.Error("it holds the wrong things")
	}
	if !slices.Contains(steps, "copying") {
		t.Errorf("it reported only %v", steps)
	}
}

func TestLinksAreFollowed(t *testing.T) {
	links, disk := t.TempDir(), t.TempDir()
	link := func(name, target string) string {
		must(t, os.Symlink(target, filepath.Join(links, name)))
		return filepath.Join(links, name)
	}
	link("disk", disk)
	link("between", "disk/real.db")
	link("backups", "disk/copies")
	path, copied := link("psibot.db", "between"), link("copy.db", "disk/copy.db")

	s, err := Open(path, Options{})
	must(t, err)
	must(t, s.Update(1, 0, set("k", "v")))
	_, err = s.BackUpIfDue(t.Context(), Rotation{Every: day, Keep: 7}, noon)
	must(t, errors.Join(err, s.Close()))
	must(t, Compact(path, nil))
	must(t, Backup(path, copied, nil))
	must(t, Restore(copied, path, KeptName(path, noon), nil))
	stampFormat(t, path, Format-1)
	if got := get(t, opened(t, path, Options{Migrate: shout}), 1, "k"); got != "V" {
		t.Errorf("it holds %q", got)
	}

	for _, name := range names(t, links) {
		if _, err := os.Readlink(filepath.Join(links, name)); err != nil {
			t.Errorf("%s is not a link", name)
		}
	}
	want := []string{"copies", "copy.db", "real.db", "real.db.replaced-20300101T120000.000"}
	if got := names(t, disk); !slices.Equal(got, want) {
		t.Errorf("the disk holds %v", got)
	}
}

func TestNobodyCanOpenAFileThatIsBeingRewritten(t *testing.T) {
	path := closedFile(t, "v")
	must(t, withCopy(path, path, nil, func(source *file, d *draft) error {
		if _, err := Open(path, Options{}); !errors.Is(err, ErrLocked) {
			t.Errorf("opening it gave: %v", err)
		}
		return source.replaceWith(d)
	}))
}
