package playtest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"psibot/internal/commands"
	"psibot/internal/console"
	"psibot/internal/reply"
	"psibot/internal/router"
)

const (
	matrixFile = "testdata/permissions.txt"
	control    = "the control " // as / is to a command
)

// The GM is named, ann plays Ada, bob plays Bram, and mod has Manage Server and no more.
var callers = []string{"gm", "ann", "bob", "mod"}

// A permission is one row of the matrix, whose file explains it.
type permission struct {
	may, setUp []string
	deed       string
}

func readMatrix(t *testing.T) (rows []permission) {
	for line := range strings.Lines(readFile(t, matrixFile)) {
		who, script, found := strings.Cut(strings.TrimSpace(line), " | ")
		if !found || strings.HasPrefix(who, "#") {
			continue
		}
		steps := strings.Split(script, " ; ")
		row := permission{strings.Fields(who), steps[:len(steps)-1], steps[len(steps)-1]}
		if row.may[0] == "all" {
			row.may = callers
		}
		rows = append(rows, row)
	}
	return rows
}

func TestWhoMayDoWhat(t *testing.T) {
	t.Parallel()
	folder, tried := t.TempDir(), map[string]bool{}
	samples := newTable(t)
	samples.Folder = folder
	samples.must(party, "/campaign export", "/homebrew export", "/character export name:Cyr")
	for _, row := range readMatrix(t) {
		t.Run(row.deed, func(t *testing.T) { tried[row.check(t, folder)] = true })
	}
	for prefix, all := range map[string][]*router.Command{"/": commands.All(), control: commands.Controls()} {
		for _, command := range all {
			if !tried[prefix+command.Name] {
				t.Errorf("%s%s has no row in %s", prefix, command.Name, matrixFile)
			}
		}
	}
}

// check has each caller try the deed, and returns what command or control it was.
func (p permission) check(t *testing.T, folder string) (name string) {
	var tb *table
	var stored string
	for _, caller := range callers {
		if tb == nil || tb.stored() != stored {
			tb = p.seat(t, folder)
			stored = tb.stored()
		}
		var r router.Request
		r, name = p.request(tb)
		r.User, r.Manager = router.User(caller), caller == "mod"
		switch answer, may := tb.bot.Handle(r), slices.Contains(p.may, caller); {
		case refused(answer) == may:
			t.Errorf("%s may: %v, but is told:\n%s", caller, may, words(answer.Messages))
		case !may && (tb.stored() != stored || !answer.Messages[0].Private):
			t.Errorf("the refusal of %s was public, or changed something", caller)
		}
	}
	return name
}

func (p permission) seat(t *testing.T, folder string) *table {
	tb := newTable(t)
	tb.Folder = folder
	tb.must(party, "/character edit name:Witch field:hidden value:false", "/campaign gm user:gm")
	for _, step := range p.setUp {
		if label, ok := strings.CutPrefix(step, "press "); ok {
			step = tb.offered(label).String()
		}
		tb.must(step)
	}
	return tb
}

func (p permission) request(tb *table) (r router.Request, name string) {
	r = tb.blank()
	if label, ok := strings.CutPrefix(p.deed, "press "); ok {
		offered := tb.offered(label)
		r.Button, r.Picked, r.Filled = offered.ID, offered.Picked, offered.Filled
		return r, control + reply.CommandOf(r.Button)
	}
	if id, ok := strings.CutPrefix(p.deed, "use "); ok {
		r.Button = id
		return r, control + reply.CommandOf(id)
	}
	var err error
	if r.Command, r.Options, err = console.Parse(p.deed); err != nil {
		tb.t.Fatalf("%v", err)
	}
	r.Fetch = func(int) ([]byte, error) { return os.ReadFile(filepath.Join(tb.Folder, r.Options["file"])) }
	return r, "/" + r.Command
}
