package commands

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/character"
	"psibot/internal/rules/gear"
	"psibot/internal/statblock"
	"psibot/internal/text"
)

var (
	monsterOption = newNameOption.Described("A monster from the bestiary, or the name for a stat line").
			Suggesting(suggestMonsters)
	statsOption = router.Words("stats", "Like 4 HP, 1 Armor, 12 STR, 12 DEX, 9 WIL, short sword (d6)").UpTo(listLength)
	beatenID    = router.ID[rules.ID]("beaten")

	npcAdd = &router.Command{Name: "npc add", About: "GM: make NPCs from a pasted stat line, or from the bestiary",
		Who:       router.GMs,
		Options:   router.Options(monsterOption, statsOption, countOption, powersOption, psionicDiceOption),
		Secretive: true, Run: router.Writes(addNPCs)}
	npcClear = &router.Command{Name: "npc clear", About: "GM: delete all beaten and fled NPCs, after asking", Who: router.GMs,
		Run: router.Reads(askToClear)}
	clearButton = &router.Command{Name: "clear", Options: router.Options(beatenID), Who: router.GMs,
		Run: router.Writes(placed(reply.Replace, clearNPCs))}
)

func suggestMonsters(s *play.Scene, _ router.Args, typed string) []string {
	return s.Ledger.MonsterNames(typed, router.MostSuggestions)
}

// monsterNamed looks in the bestiary, for a name in the singular or the plural.
func monsterNamed(s *play.Scene, typed string) (statblock.Block, bool) {
	if block, found := s.Ledger.Monster(typed); found {
		return block, true
	}
	for _, name := range s.Ledger.MonsterNames("", campaign.MostMonsters) {
		if gear.SameName(name, typed) {
			return s.Ledger.Monster(name)
		}
	}
	return statblock.Block{}, false
}

// closestMonster takes the start of a name too, and otherwise offers the nearest.
func closestMonster(s *play.Scene, typed string) (statblock.Block, error) {
	if block, found := monsterNamed(s, typed); found {
		return block, nil
	}
	name, err := pick("monster in the bestiary", typed, s.Ledger.MonsterNames("", campaign.MostMonsters))
	if err != nil {
		return statblock.Block{}, refuse.Because("%s For a new one, paste its stat line into /npc add, as “stats”.", err)
	}
	block, _ := s.Ledger.Monster(name)
	return block, nil
}

func addNPCs(m *play.Move, in router.Args) error {
	block, unread, err := npcBlock(m.Scene, in)
	powers, unknown := powersNamed(m.Scene, text.Split(powersOption.In(in)))
	if err := cmp.Or(err, unknown); err != nil {
		return err
	}
	sheets, err := spawn(m, character.Equip(block, powers, psionicDiceOption.IfGiven(in)), countOption.Or(in, 1))
	if err != nil {
		return err
	}
	for _, power := range powers {
		if err := character.CanUse(m.Game, sheets[0], power); err != nil {
			return err
		}
	}
	if unread != nil {
		m.Private.Lines = []markup.Text{markup.F("⚠️ Not understood, and kept as notes: %s.", strings.Join(unread, "; "))}
	}
	presentNPCs(m, sheets)
	return nil
}

func npcBlock(s *play.Scene, in router.Args) (block statblock.Block, unread []string, err error) {
	if !statsOption.Given(in) {
		block, err = closestMonster(s, monsterOption.In(in))
		return block, nil, err
	}
	block, unread, err = statblock.Parse(statsOption.In(in))
	block.Name = monsterOption.In(in)
	return block, unread, err
}

// spawn makes NPCs, numbered if there are several or the name is taken.
func spawn(m *play.Move, block statblock.Block, count int) (sheets []*rules.Sheet, err error) {
	if err := cmp.Or(character.CheckName(block.Name), m.Ledger.HasRoom("", count)); err != nil {
		return nil, err
	}
	names := []string{block.Name}
	if count > 1 || m.Ledger.CheckFree(block.Name, 0) != nil || m.Ledger.CheckFree(block.Name+" 1", 0) != nil {
		if names, err = numberedNames(m, block.Name, count); err != nil {
			return nil, err
		}
	}
	for _, block.Name = range names {
		s := character.FromBlock(block)
		if err := admit(m, s); err != nil {
			return nil, refuse.At(block.Name, err)
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}

// beaten returns the NPCs who cannot act, but for any in a fight that still needs them for its morale.
func beaten(s *play.Scene) []*rules.Sheet {
	return rules.Where(text.Map(s.Ledger.Everyone(), s.Ledger.Sheet), func(sheet *rules.Sheet) bool {
		if !sheet.NPC() || sheet.Able() {
			return false
		}
		order := s.Game.OrderOf(sheet)
		return order == nil || order.Fight == nil
	})
}

// fingerprint stands for just these sheets, so that Confirm deletes none that its question did not name.
func fingerprint(sheets []*rules.Sheet) rules.ID {
	return rules.ID(crc32.ChecksumIEEE(fmt.Append(nil, text.Map(sheets, rules.IDOf))))
}

func askToClear(s *play.Scene, _ router.Args) (reply.Reply, error) {
	sheets := beaten(s)
	if sheets == nil {
		return reply.Reply{}, refuse.Because("No NPC is beaten or fled, outside a fight that is still running.")
	}
	names := text.Shorten(text.Join(text.Names(sheets, rules.NameOf), "and"), 1200)
	return reply.Say(router.Confirm(markup.F("Delete %s? /undo brings them back.", names), "clear",
		reply.Digits(fingerprint(sheets)))), nil
}

func clearNPCs(m *play.Move, in router.Args) error {
	sheets := beaten(m.Scene)
	if sheets == nil || fingerprint(sheets) != beatenID.In(in) {
		return refuse.Because("Who is beaten has changed since that question. Use /npc clear again.")
	}
	for _, s := range m.Game.Sheets(text.Map(sheets, rules.IDOf)) {
		deleteSheet(m, s, rules.Only())
	}
	m.Private.Instead = markup.F("%s cleared away", text.Count(len(sheets), "NPC"))
	return nil
}
