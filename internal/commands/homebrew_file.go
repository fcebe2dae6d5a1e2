package commands

import (
	"cmp"
	"regexp"

	"github.com/pelletier/go-toml/v2"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules/cairn"
	"psibot/internal/statblock"
	"psibot/internal/text"
)

const largestHomebrew = 4 << 20

var (
	homebrewImport = &router.Command{Name: "homebrew import",
		About:   "GM: add the powers, rows and monsters in a TOML file, or a Markdown bestiary",
		Options: router.Options(router.File("The TOML or Markdown file")), Who: router.GMs, Secretive: true, Run: importBrew}
	homebrewExport = &router.Command{Name: "homebrew export",
		About: "GM: get this campaign's homebrew as a TOML file, to edit or pass on",
		Who:   router.GMs, Run: router.Reads(exportBrew)}
)

type brewFile struct {
	Powers   []cairn.Power       `toml:"power,omitempty"`
	Rows     []cairn.Backlash    `toml:"backlash,omitempty"`
	Monsters []statblock.Monster `toml:"monster,omitempty"`
}

// A bestiary has a stat line, and none of the tables that TOML homebrew must have.
var (
	tomlTable = regexp.MustCompile(`(?im)^\s*(\[\[\s*(power|backlash|monster)|(power|backlash|monster)\s*=)`)
	statLine  = regexp.MustCompile(`(?i)(\b|\d)HP\b`)
)

func readBrew(file []byte) (h campaign.Homebrew, err error) {
	if data, _ := text.Decode(file); !tomlTable.Match(data) && statLine.Match(data) {
		h.Monsters, err = statblock.ReadMarkdown(file)
		return h, err
	}
	var written brewFile
	if err := text.ReadTOML(file, &written); err != nil {
		return h, err
	}
	if len(written.Powers)+len(written.Rows)+len(written.Monsters) == 0 {
		return h, refuse.Because("The file has no [[power]], [[backlash]] or [[monster]] in it, and no stat line.")
	}
	h.Powers, h.Rows = written.Powers, written.Rows
	if len(written.Monsters) > 0 {
		h.Monsters, err = statblock.Blocks(written.Monsters)
	}
	return h, cmp.Or(h.Tidy(true), err)
}

func importBrew(c *router.Call) (reply.Reply, error) {
	file, err := c.File(largestHomebrew)
	if err != nil {
		return reply.Reply{}, err
	}
	h, err := readBrew(file)
	if err != nil {
		return reply.Reply{}, refuse.At("Nothing was imported", err)
	}
	return c.Make(func(m *play.Move) error { return refuse.At("Nothing was imported", brew(m, h)) })
}

const brewHeader = `# Homebrew for psibot. Load it with /homebrew import.
# A [[power]] has a name and a text, and perhaps a duration and a range.
# A [[backlash]] has a sum and a text, and perhaps a name and an effect, such as:
#   ` + cairn.Vocabulary + `
# [dice] and [sum] are filled in.
# A [[monster]] has a name and stats, and perhaps powers and psionic_dice.

`

func exportBrew(s *play.Scene, _ router.Args) (reply.Reply, error) {
	h := s.Ledger.Homebrew()
	data, err := toml.Marshal(brewFile{h.Powers, h.Rows, text.Map(h.Monsters, statblock.Block.Monster)})
	return attach(s.Ledger.Name, ".homebrew.toml", append([]byte(brewHeader), data...), markup.F("%s, %s and %s, ready for %s.",
		text.Count(len(h.Powers), "power"), text.Count(len(h.Rows), "backlash row"), text.Count(len(h.Monsters), "monster"),
		markup.Command("homebrew import"))), err
}
