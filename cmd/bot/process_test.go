package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"psibot/internal/discord/discordtest"
	"psibot/internal/store"
)

// The tests start their own binary as the bot.
const beTheBot = "PSIBOT_TEST_PROCESS"

func TestMain(m *testing.M) {
	if os.Getenv(beTheBot) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

// A host is a folder in which the bot runs, against a fake Discord.
type host struct {
	*discordtest.Server
	t      testing.TB
	folder string
	token  string
}

func newHost(t testing.TB) *host {
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	return &host{Server: discordtest.New(t), t: t, folder: t.TempDir(), token: discordtest.Token}
}

type process struct {
	*exec.Cmd
	out bytes.Buffer
}

func (h *host) command(args ...string) *process {
	self, err := os.Executable()
	if err != nil {
		h.t.Fatal(err)
	}
	p := &process{Cmd: exec.CommandContext(h.t.Context(), self, args...)}
	p.Dir, p.Stdout, p.Stderr = h.folder, &p.out, &p.out
	p.Env = append(os.Environ(), beTheBot+"=1", "PSIBOT_API_URL="+h.APIURL(), "DISCORD_TOKEN="+h.token, "PSIBOT_DB=",
		"GORACE=atexit_sleep_ms=0 halt_on_error=1")
	return p
}

func (h *host) start() *process {
	h.Disown("")
	p := h.command()
	if err := p.Start(); err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(func() { _ = p.Wait() }) // the test's end kills it
	h.AwaitShards(1)
	return p
}

func (h *host) stop(p *process) string {
	if err := errors.Join(p.Process.Signal(syscall.SIGTERM), p.Wait()); err != nil {
		h.t.Errorf("stopping: %v\n%s", err, &p.out)
	}
	return p.out.String()
}

func (h *host) configure(content string) {
	if err := os.WriteFile(filepath.Join(h.folder, "config.toml"), []byte(content), 0o600); err != nil {
		h.t.Fatal(err)
	}
}

// succeeds runs the bot to its end, and checks what it prints.
func (h *host) succeeds(input, want string, args ...string) {
	h.t.Helper()
	p := h.command(args...)
	p.Stdin = strings.NewReader(input)
	if err := p.Run(); err != nil || !strings.Contains(p.out.String(), want) {
		h.t.Errorf("bot %v: %v; wanted %q of:\n%s", args, err, want, &p.out)
	}
}

// fails wants one line and a non-zero exit.
func (h *host) fails(want string, args ...string) {
	h.t.Helper()
	p := h.command(args...)
	err := p.Run()
	out := p.out.String()
	leaked := h.token != "" && strings.Contains(out, h.token)
	if err == nil || strings.Count(out, "\n") != 1 || !strings.Contains(out, want) || leaked {
		h.t.Errorf("bot %v: %v; wanted one line with %q:\n%s", args, err, want, out)
	}
}

func TestAFailedStartSaysWhyInOneLine(t *testing.T) {
	h := newHost(t)
	h.fails("nowhere.toml", "--config", "nowhere.toml")
	h.configure("[backups]\nkep = 3\n")
	h.fails("Line 2: unknown key “backups.kep”")
	h.configure("")
	running := h.start()
	h.fails("in use by another psibot")
	h.stop(running)
	h.configure("[shards]\ncount = 2\nonly = [1]\n")
	h.fails("serves every shard")
	h.configure("")
	h.token = "a.wrong.one"
	h.fails("the token was refused")
	h.token = ""
	h.fails("`bot play`, which needs none")
}

func TestItBacksUpAnswersForItsHealthAndStopsCleanly(t *testing.T) {
	h := newHost(t)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_, port, _ := net.SplitHostPort(free.Addr().String())
	h.configure("health = '" + port + "'\n[log]\nformat = 'json'\n")
	_ = free.Close()
	health := func(status int) func() bool {
		return func() bool {
			response, err := http.Get("http://127.0.0.1:" + port + "/healthz")
			if err != nil {
				return false
			}
			_, err = io.Copy(io.Discard, response.Body)
			return errors.Join(err, response.Body.Close()) == nil && response.StatusCode == status
		}
	}
	p := h.start()
	discordtest.Await(t, "health", health(http.StatusOK))
	discordtest.Await(t, "a backup", func() bool {
		backups, _ := filepath.Glob(h.folder + "/backups/psibot-*.db")
		return len(backups) == 1
	})
	h.Set(func(c *discordtest.Conduct) { c.Down = true })
	h.Disown("")
	discordtest.Await(t, "ill health", health(http.StatusServiceUnavailable))
	out := h.stop(p)
	if !strings.Contains(out, "oauth2/authorize") || !strings.Contains(out, `"msg":"stopped"`) || strings.Contains(out, h.token) {
		t.Errorf("it printed:\n%s", out)
	}
}

func TestAFullDiskGivesAnErrorAndNoSuccess(t *testing.T) {
	h := newHost(t)
	h.configure("max_database_mib = 1\n")
	p, gm := h.start(), h.User("gm")
	gm.Do("/character create name:Ada system:cairn")
	reply := ""
	for i := 0; i < 5 && !strings.Contains(reply, "could not save"); i++ {
		reply = gm.Do("/character create name:Rat system:both npc:true count:199").Text()
	}
	sheet := gm.Do("/character show").Text()
	if !strings.Contains(reply, "could not save") || strings.Contains(reply, "Rat") || !strings.Contains(sheet, "Ada") {
		t.Errorf("the last reply was:\n%.300s", reply)
	}
	h.stop(p)
	h.succeeds("", "is sound", "check")
}

func TestTheOperatorsCommands(t *testing.T) {
	h := newHost(t)
	play := []string{"play", "--empty", "--db", "psibot.db"}
	h.succeeds("/character create name:Ada system:cairn\n/nonsense\n", "no command called", play...)
	h.succeeds("", "Backed up", "backup", "copy.db")
	h.fails("already exists", "backup", "copy.db")
	h.succeeds("/character edit field:name value:Bo", "now called Bo", play...)
	h.succeeds("", "psibot.db.replaced-", "restore", "copy.db")
	h.succeeds("", "Compacted", "compact")
	h.succeeds("/character list", "Ada", play...)
	h.succeeds("/character list", "Ilse", "play")
	h.succeeds("", fmt.Sprint("data format ", store.Format), "version")
	p := h.start()
	h.fails("copy the newest of the backups", "backup", "other.db")
	h.fails("bot check FILE", "check")
	h.fails("stop that one first", "compact")
	h.fails("stop that one first", "restore", "copy.db")
	h.succeeds("", "is sound", "check", "copy.db")
	h.stop(p)
}

func TestALostDatabaseIsNotStartedAfresh(t *testing.T) {
	h := newHost(t)
	h.configure("[backups]\nfolder = '.'\n")
	path, backup := filepath.Join(h.folder, "psibot.db"), "psibot-20200101T000000Z.db"
	h.succeeds("/character create name:Ada system:cairn", "Ada", "play", "--empty", "--db", path)
	h.succeeds("", "Backed up", "backup", backup)
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	h.fails("it is empty")
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	h.fails("bot restore " + backup)
	h.succeeds("", "Restored", "restore", backup)
	h.succeeds("/character list", "Ada", "play", "--db", path)
}

func TestItSavesWhatItHoldsAndStopsWhenItsFileIsDeleted(t *testing.T) {
	h := newHost(t)
	p, gm := h.start(), h.User("gm")
	gm.Do("/character create name:Ada system:cairn")
	if err := os.Remove(filepath.Join(h.folder, "psibot.db")); err != nil {
		t.Fatal(err)
	}
	err := p.Wait()
	_, kept, advised := strings.Cut(p.out.String(), "first run: bot restore ")
	if err == nil || !advised {
		t.Fatalf("it ended with %v:\n%s", err, &p.out)
	}
	h.succeeds("", "Restored", "restore", strings.TrimSpace(kept))
	p = h.start()
	if list := gm.Do("/character list").Text(); !strings.Contains(list, "Ada") {
		t.Errorf("restored, it lists:\n%s", list)
	}
	h.stop(p)
}
