package store

import (
	"bufio"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// shout is a converter that writes each value in capitals, and then a count under a key that sorts first.
func shout(from int, old *Tx, put func(string, []byte)) error {
	count := 0
	for key, value := range old.Scan("", "") {
		put(string(key), bytes.ToUpper(value))
		count++
	}
	put("count", fmt.Append(nil, count, " from ", from))
	return nil
}

const oldServers, oldRecords = 4, 1500

// oldFile is of the format before today's.
func oldFile(t *testing.T) string {
	path := newPath(t)
	s, err := Open(path, Options{})
	must(t, err)
	for server := range Server(oldServers) {
		fill(t, s, server, oldRecords)
	}
	must(t, s.Update(1, 7, func(tx *Tx) error {
		tx.SetAlarm("a", noon)
		return nil
	}))
	must(t, errors.Join(s.ClaimShards("0 of 2", false), s.Close()))
	stampFormat(t, path, Format-1)
	return path
}

var (
	wholeOld = Summary{Format: Format - 1, Servers: oldServers, Records: oldServers * oldRecords, Alarms: 1}
	wholeNew = Summary{Format: Format, Servers: oldServers, Records: oldServers * (oldRecords + 1), Alarms: 1}
)

func TestAnOldFileIsBackedUpAndConverted(t *testing.T) {
	path := oldFile(t)
	s := opened(t, path, Options{Migrate: shout})
	if got := get(t, s, 3, "r001499") + ", " + get(t, s, 3, "count"); got != fmt.Sprint("SOME WORDS, 1500 from ", Format-1) {
		t.Errorf("it holds %q", got)
	}
	if !errors.Is(s.Update(1, 7, set("k", "v")), ErrDuplicate) || s.ClaimShards("1 of 2", false) == nil ||
		due(t, s, noon, 9) != "1a@0" {
		t.Error("its receipts, shards or alarms are lost")
	}
	backups, err := s.backups.list(time.Now())
	if must(t, err); len(backups) != 1 || !backups[0].upgrade || checked(t, backups[0].path) != wholeOld {
		t.Errorf("its backups are %v", backups)
	}
}

func TestAnOldFileThatCannotBeConvertedIsLeftAlone(t *testing.T) {
	path := oldFile(t)
	refusedUntouched(t, path, ErrTooOld, "convert")
	before := contents(t, path)
	for name, converter := range map[string]Converter{
		"an error": func(int, *Tx, func(string, []byte)) error { return errors.New("a bad record") },
		"a panic":  func(int, *Tx, func(string, []byte)) error { panic("a bad record") },
		"a failure": func(_ int, old *Tx, _ func(string, []byte)) error {
			old.Fail(errors.New("a bad record"))
			return nil
		},
	} {
		if _, err := Open(path, Options{Migrate: converter}); err == nil || !strings.Contains(err.Error(), "a bad record") {
			t.Errorf("%s gave: %v", name, err)
		}
		left := slices.Concat(names(t, filepath.Dir(path)), names(t, BackupFolder(path)))
		if !bytes.Equal(before, contents(t, path)) || !slices.Equal(left, []string{"backups", "psibot.db"}) {
			t.Errorf("%s changed the file, or left %v", name, left)
		}
	}
}

func TestTheOperatorsCommandsKeepAnOldFormat(t *testing.T) {
	path, backup, restored := oldFile(t), newPath(t), closedFile(t, "v")
	must(t, Compact(path, nil))
	must(t, Backup(path, backup, nil))
	must(t, Restore(backup, restored, restored+".kept", nil))
	if got := checked(t, restored); got != wholeOld {
		t.Errorf("it holds %+v", got)
	}
}

// The test's own binary is started with this set to a path.
const migrateAndWait = "PSIBOT_TEST_MIGRATE"

// migrateUntilKilled prints a line as it starts, after each server, and when it is done.
func migrateUntilKilled(path string) {
	fmt.Println("starting")
	_, err := Open(path, Options{Migrate: func(from int, old *Tx, put func(string, []byte)) error {
		defer fmt.Println("converted")
		return shout(from, old, put)
	}})
	fmt.Println("done", err)
	_, _ = io.ReadAll(os.Stdin) // which the test holds open
	os.Exit(1)
}

func killMigration(t *testing.T, path string, lines int, then time.Duration) {
	self, err := os.Executable()
	must(t, err)
	child := exec.CommandContext(t.Context(), self)
	child.Env = append(os.Environ(), migrateAndWait+"="+path)
	_, err = child.StdinPipe()
	must(t, err)
	out, err := child.StdoutPipe()
	must(t, errors.Join(err, child.Start()))
	printed := bufio.NewScanner(out)
	for range lines {
		printed.Scan()
	}
	time.Sleep(then)
	must(t, child.Process.Kill())
	_ = child.Wait() // it reports the kill
}

var kills = flag.Int("kills", oldServers+2, "how many times to kill a migration")

func TestAKilledMigrationLeavesOneWholeFormat(t *testing.T) {
	old, random, outcomes := contents(t, oldFile(t)), rand.New(rand.NewPCG(1, 1)), map[int]int{}
	for kill := range *kills {
		path := newPath(t)
		must(t, os.WriteFile(path, old, 0o600))
		killMigration(t, path, 1+kill%(oldServers+2), time.Duration(random.IntN(8000))*time.Microsecond)
		left := checked(t, path)
		if left != wholeOld && left != wholeNew {
			t.Fatalf("kill %d left %+v", kill, left)
		}
		outcomes[left.Format]++
		s := opened(t, path, Options{Migrate: shout})
		must(t, s.Close())
		if got, beside := checked(t, path), names(t, filepath.Dir(path)); got != wholeNew || len(beside) != 2 {
			t.Errorf("after kill %d it opened as %+v, among %v", kill, got, beside)
		}
		backups := names(t, s.backups.folder)
		for _, name := range backups {
			if got := checked(t, filepath.Join(s.backups.folder, name)); got != wholeOld {
				t.Errorf("after kill %d, %s holds %+v", kill, name, got)
			}
		}
		if backups == nil {
			t.Errorf("kill %d left no backup", kill)
		}
	}
	t.Logf("files left, by format: %v", outcomes)
}
