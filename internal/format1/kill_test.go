package format1_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"psibot/internal/format1"
	"psibot/internal/store"
)

// The test's own binary is started with these set.
const pathVariable, recordsVariable = "PSIBOT_TEST_UPGRADE", "PSIBOT_TEST_RECORDS"

func TestMain(m *testing.M) {
	if path := os.Getenv(pathVariable); path != "" {
		records, _ := strconv.Atoi(os.Getenv(recordsVariable))
		upgradeUntilKilled(path, records)
	}
	m.Run()
}

// upgradeUntilKilled says so and waits, after so many records or else at the end.
func upgradeUntilKilled(path string, records int) {
	wait := func() {
		fmt.Println()
		_, _ = io.ReadAll(os.Stdin) // which the test holds open
		os.Exit(1)
	}
	_, _ = store.Open(path, store.Options{Migrate: func(from int, old *store.Tx, put func(string, []byte)) error {
		return format1.ConvertServer(from, old, func(key string, value []byte) {
			if records--; records == 0 {
				wait()
			}
			put(key, value)
		})
	}})
	wait()
}

func killUpgrade(t *testing.T, path string, records int) {
	self, err := os.Executable()
	must(t, err)
	child := exec.CommandContext(t.Context(), self)
	child.Env = append(os.Environ(), pathVariable+"="+path, fmt.Sprint(recordsVariable, "=", records))
	_, err = child.StdinPipe()
	must(t, err)
	out, err := child.StdoutPipe()
	must(t, err)
	must(t, child.Start())
	_, err = out.Read(make([]byte, 1))
	must(t, err)
	must(t, child.Process.Kill())
	_ = child.Wait() // it reports the kill
}

func TestAKilledUpgradeEndsAsAnUndisturbedOneDoes(t *testing.T) {
	whole := upgrade(t, oldDatabase(t))
	for records, format := range map[int]int{1: 1, len(whole) / 2: 1, len(whole): 1, 2 * len(whole): store.Format} {
		path := oldDatabase(t)
		killUpgrade(t, path, records)
		if left, err := store.Check(path, nil); err != nil || left.Format != format {
			t.Errorf("a kill at record %d left %+v, %v", records, left, err)
		}
		if diff := cmp.Diff(whole, upgrade(t, path)); diff != "" {
			t.Errorf("after a kill at record %d:\n%s", records, diff)
		}
	}
}

func TestTheUpgradesBackupCanBeRestoredAndUpgradedAgain(t *testing.T) {
	path := oldDatabase(t)
	whole := upgrade(t, path)
	backups, err := filepath.Glob(filepath.Join(filepath.Dir(path), "backups", "*.format1.db"))
	if err != nil || len(backups) != 1 {
		t.Fatalf("its backups are %v, %v", backups, err)
	}
	must(t, store.Restore(backups[0], path, path+".kept", nil))
	if restored, err := store.Check(path, nil); err != nil || restored.Format != 1 {
		t.Errorf("the restored file is %+v, %v", restored, err)
	}
	if diff := cmp.Diff(whole, upgrade(t, path)); diff != "" {
		t.Error(diff)
	}
}
