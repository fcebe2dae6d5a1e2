package playtest

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A package may import only those on later lines.
var layers = []string{
	"cmd/bot playtest discord/discordtest",
	"discord console",
	"commands",
	"tap",
	"duel",
	"router",
	"post",
	"report",
	"play",
	"format1",
	"reply rulebook",
	"campaign wording chart sheetfile",
	"rules/referee rules/character toolfile",
	"rules/cairn rules/spirit statblock",
	"rules",
	"rules/gear",
	"rules/dice",
	"store markup",
	"text",
	"refuse",
}

// Where a package or a library is kept from those that could otherwise import it.
var importers = map[string]string{
	"github.com/bwmarrin/discordgo": "discord",
	"go.etcd.io/bbolt":              "store",
	"store":                         "cmd/bot discord commands router post play format1 campaign",
	"markup":                        "discord console commands tap duel router post report play reply rulebook wording",
	"time": "cmd/bot discord discord/discordtest console commands post " +
		"report play format1 campaign store markup",
}

func TestImportsPointOneWay(t *testing.T) {
	short := strings.NewReplacer("psibot/internal/", "", root+"/internal/", "", root+"/", "")
	layer := func(name string) int {
		return slices.IndexFunc(layers, func(line string) bool { return slices.Contains(strings.Fields(line), name) })
	}
	check := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		pkg, _ := build.ImportDir(path, 0) // a folder with no code has no imports
		from := short.Replace(filepath.ToSlash(path))
		for _, imported := range pkg.Imports {
			to := short.Replace(imported)
			if to != imported && (layer(from) < 0 || layer(to) <= layer(from)) ||
				importers[to] != "" && !slices.Contains(strings.Fields(importers[to]), from) {
				t.Errorf("%s imports %s", from, to)
			}
		}
		return nil
	}
	for _, top := range []string{"/cmd", "/internal"} {
		if err := filepath.WalkDir(root+top, check); err != nil {
			t.Fatal(err)
		}
	}
}
