package commands

import (
	"cmp"
	"fmt"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/character"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
	"psibot/internal/wording"
)

const mostAtOnce = 200

var npcOption = flag("npc", "GM: make an NPC, whose sheet is secret")

var _ = slash(&Command{
	Name: "character create", About: "Make a character; whatever you leave out is rolled",
	secretive: true, run: writes(create),
	Options: []Option{
		{Name: "name", About: "The character's name", Required: true, Max: character.LongestName},
		{Name: "system", About: "Cairn psionics, Spirit Masters, or both", Required: true, Choices: text.Strings(rules.Systems)},
		{Name: "scores", About: "In order, like 9 12 13, or by name, like STR 9, DEX 12, WIL 13"},
		number("hp", "Hit points", 1, rules.MostHP),
		number("level", "Spirit Master level: 1 if left out, or 0 for an NPC", 0, rules.MostLevel),
		number("psionic_dice", "Cairn: Psionic Dice; 1 if left out", 0, rules.MostPsionicDice),
		{Name: "powers", About: "Powers and modes, parted by commas", Max: listLength, suggest: listOf(suggestForSystem)},
		number("items", "Slots filled by gear", 0, rules.MostSlots),
		number("armor", "Cairn: armour", 0, rules.MostArmor),
		flag("awakened", "At level 0: whether they are awakened; rolled if left out"),
		npcOption,
		number("count", "GM: how many such NPCs to make, numbered", 1, mostAtOnce),
	},
})

func suggestForSystem(c *call, typed string, _ []string) (names []string) {
	system := rules.System(cmp.Or(c.args["system"], string(rules.Both)))
	for _, name := range text.Suggest(typed, c.allPowers()) {
		if isMode := spirit.Find(name) != nil; isMode && system.HasEnergy() || !isMode && system.HasDice() {
			names = append(names, name)
		}
	}
	return names
}

// newOwner is the caller, or nobody for an NPC.
func (c *call) newOwner() (User, error) {
	if c.args.flag("npc") {
		return "", c.onlyGM("make an NPC")
	}
	return c.User, c.args.without("only NPCs are made several at a time. Add npc:true", "count")
}

func (c *call) plan() (plan character.Plan, err error) {
	plan = character.Plan{
		Name: c.args["name"], System: rules.System(c.args["system"]), ByGM: c.gm,
		HP: c.args.optional("hp"), Level: c.args.optional("level"), PsionicDice: c.args.optional("psionic_dice"),
		Items: c.args.number("items", 0), Armor: c.args.number("armor", 0),
	}
	if c.args.has("awakened") {
		plan.Awakened = new(c.args.flag("awakened"))
	}
	if plan.Owner, err = c.newOwner(); err == nil && c.args.has("scores") {
		plan.Scores, err = character.ParseScores(c.args["scores"], plan.System)
	}
	if err == nil {
		plan.Powers, err = c.powers(c.args["powers"])
	}
	return plan, err
}

// freeNames returns the name itself for one character, and for several the next free numbers.
func (c *call) freeNames(name string, count int) (names []string, err error) {
	if err := cmp.Or(character.CheckName(name), c.ledger.HasRoom(count)); err != nil {
		return nil, err
	}
	if count == 1 {
		return []string{name}, c.ledger.CheckFree(name, 0)
	}
	for n := 1; len(names) < count; n++ {
		if numbered := fmt.Sprint(name, " ", n); c.ledger.CheckFree(numbered, 0) == nil {
			names = append(names, numbered)
		}
	}
	return names, character.CheckName(names[count-1])
}

func create(c *call) error {
	plan, err := c.plan()
	if err != nil {
		return err
	}
	names, err := c.freeNames(plan.Name, c.args.number("count", 1))
	if err != nil {
		return err
	}
	sheets := make([]*rules.Sheet, len(names))
	for i, name := range names {
		plan.Name = name
		if sheets[i], err = character.Create(c.game, plan); err != nil {
			return err
		}
		c.seat(sheets[i])
	}
	if len(sheets) == 1 {
		c.present(sheets[0], !c.args.has("powers"))
		return nil
	}
	add := &c.result.private
	add.instead = markup.F("%s, hidden until they take part", text.Count(len(sheets), "new NPC"))
	for _, s := range sheets {
		add.lines = append(add.lines, wording.Summary(s))
	}
	add.rows = [][]Button{{c.rollPowersButton(sheets)}}
	return nil
}

// seat puts a new sheet in the campaign, as its player's active character.
func (c *call) seat(s *rules.Sheet) {
	c.ledger.Add(s)
	c.game.Sheet(s.ID) // so that the game settles it, and tells its changes
	if !s.NPC() {
		c.ledger.Use(s.Owner, s.ID)
	}
}
