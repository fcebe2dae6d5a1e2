package commands

import (
	"cmp"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
	"psibot/internal/wording"
)

// The taps that finish a new character. Each shows the sheet again, with what is left to choose.
var _ = buttons(
	&Command{Name: "pick", Options: []Option{id("character"), {Name: "system"}, {Name: "power", Required: true, Max: listLength}}, run: setsUp(learn)},
	&Command{Name: "dice", Options: []Option{id("character"), required(number("dice", "", 1, cairn.MostDice))}, run: setsUp(chooseDice)},
	&Command{Name: "reroll", Options: []Option{id("character")}, run: setsUp(reroll)},
	&Command{Name: "roll-powers", Who: GMs, Options: []Option{id("first"), id("last")}, run: writes(settling(reply.Append, rollPowers))},
)

func setsUp(step func(*call, *rules.Sheet) error) func(*call) error {
	return writes(settling(reply.Replace, with((*call).pressedFor, func(c *call, s *rules.Sheet) error {
		err := step(c, s)
		if err == nil {
			c.present(s, s.Fresh)
		}
		return err
	})))
}

// present adds a sheet to the report, with the choices that are open to it.
func (c *call) present(s *rules.Sheet, cairnChoices bool) {
	c.game.Settle()
	add, reader := c.result.forAudience(s.Audience()), wording.Reader{Game: c.game, Viewer: rules.Viewer{GM: s.NPC()}}
	add.lines = append(add.lines, reader.Sheet(s)...)
	if cairnChoices && s.System.HasDice() {
		c.offer(s, rules.Cairn, "Pick Cairn powers", append(character.CairnPowers(), c.ledger.PowerNames()...), mostSuggestions)
		var row []Button
		for count := 1; count <= cairn.MostDice; count++ {
			if count != s.PsionicDice {
				row = append(row, c.button(text.Count(count, "Psionic Die"), reply.Secondary, "dice", digits(s.ID), digits(count)))
			}
		}
		add.rows = append(add.rows, row)
	}
	c.offerModes(s)
	if character.CanReroll(c.game, s) == nil {
		add.lines = append(add.lines, "No faculty is open, as none of DEX, CON, INT, WIS and CHA gives a bonus. You may reroll.")
		add.last = append(add.last, c.button("Reroll", reply.Primary, "reroll", digits(s.ID)))
	}
	if s.NPC() && len(s.Powers) == 0 && (s.Awakened || s.PsionicDice > 0) {
		add.last = append(add.last, c.rollPowersButton([]*rules.Sheet{s}))
	}
}

func (c *call) offerModes(s *rules.Sheet) {
	if picks := spirit.Picks(s); picks > 0 {
		c.offer(s, rules.Spirit, "Pick up to "+text.Count(picks, "mode"), text.Names(spirit.Modes, (*spirit.Mode).String), picks)
	}
}

func (c *call) offer(s *rules.Sheet, system rules.System, hint string, powers []string, most int) {
	legal := character.Learnable(c.game, s, powers, nil, false)
	legal = legal[:min(len(legal), mostSuggestions)]
	if len(legal) > 0 {
		add := c.result.forAudience(s.Audience())
		var entries []reply.Entry
		for _, name := range legal {
			entries = append(entries, reply.Entry{Label: name, Value: name})
		}
		add.menus = append(add.menus, Menu{ID: c.button("", reply.Secondary, "pick", digits(s.ID), string(system)).ID, Hint: hint, Entries: entries, Most: min(most, len(legal))})
	}
}

func chooseDice(c *call, s *rules.Sheet) error {
	field := rules.Field{Stat: rules.PsionicDice}
	if err := cmp.Or(c.mayShape(s), checkHas(s, field)); err != nil {
		return err
	}
	c.game.Tell(rules.Event{Kind: rules.Edited, Audience: s.Audience(), Actor: s.ID, Manner: field.String()})
	c.game.Set(s, field, c.args.number("dice", 1))
	return nil
}

func reroll(c *call, s *rules.Sheet) error { return character.Reroll(c.game, s) }

// NPCs made together have a run of ids.
func (c *call) rollPowersButton(sheets []*rules.Sheet) Button {
	return c.button("Roll powers", reply.Primary, "roll-powers", digits(sheets[0].ID), digits(sheets[len(sheets)-1].ID))
}

func rollPowers(c *call) error {
	ids := slices.DeleteFunc(c.ledger.Everyone(), func(id rules.ID) bool { return id < c.args.id("first") || id > c.args.id("last") })
	learned := false
	for _, s := range c.game.Sheets(ids) {
		learned = s.NPC() && character.RollPowers(c.game, s) || learned
	}
	if !learned {
		return refuse.Because("They have no powers left to roll: a mode takes awakening and an open faculty, and an attack takes Psionic Dice.")
	}
	return nil
}
