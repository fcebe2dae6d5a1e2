package commands

import (
	"cmp"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var bonusOption = number("bonus", "Quick roll: the mode's modifier plus its energy", -20, 40)

var _ = slash(&Command{
	Name: "contact", About: "Spirit Masters: ask for mental contact, force it with a mode, or end it",
	Anywhere: true, secretive: true, run: quickOr(quickContact, contact),
	Options: []Option{
		targetOption,
		{Name: "mode", About: "Force contact with this mode, and use it; it stays secret until it lands", suggest: among(forcingModes)},
		energyOption, withOption, noteOption, bonusOption,
		flag("end", "End the contact instead"),
		quickOption, asOption,
	},
})

func forces(m *spirit.Mode) bool { return m.Aim == spirit.AtMind }

// A quick roll needs only the faculty, so it takes a faculty's name too.
func forcingModes(c *call) []string {
	if s := c.typingAs(); s != nil {
		return c.usableModes(s, forces)
	}
	modes := slices.DeleteFunc(slices.Clone(spirit.Modes), func(m *spirit.Mode) bool { return !forces(m) })
	return append(text.Strings(spirit.Defenses), text.Names(modes, (*spirit.Mode).String)...)
}

func quickContact(c *call) error {
	if !c.args.has("mode") {
		return refuse.Because("Without a sheet, /contact is a quick roll to force contact. Give a mode and a bonus: /contact mode:Disable bonus:3.")
	}
	name, err := pick("mode that can force contact", c.args["mode"], forcingModes(c))
	if err := cmp.Or(err, c.args.without("in a quick roll, the bonus is the modifier and the energy together", "energy", "with")); err != nil {
		return err
	}
	faculty := spirit.Faculty(name)
	if mode := spirit.Find(name); mode != nil {
		faculty = mode.Faculty
	}
	c.game.Tell(rules.Event{Kind: rules.Used, Power: name, Note: rules.Note{Text: c.args["note"]}})
	spirit.Overcome(c.game, faculty, c.args.number("bonus", 0), rules.Audience{})
	return nil
}

func contact(c *call) error {
	user, target, err := c.pair()
	if err := cmp.Or(err, c.args.without("your sheet gives the modifier, and “energy” the rest. For a roll without the sheet, add quick:true", "bonus")); err != nil {
		return err
	}
	switch {
	case c.args.flag("end"):
		return c.endContact(user, target)
	case c.args.has("mode"):
		return c.forceContact(user, target)
	case target == nil:
		return refuse.Because("Say whom to contact, with “target”.")
	}
	if err := c.args.without("asking for contact is free. To force it, add a mode", "energy", "with", "note"); err != nil {
		return err
	}
	return spirit.Reach(c.game, user, target)
}

func (c *call) forceContact(user, target *rules.Sheet) error {
	name, err := c.power(c.args["mode"], user)
	if err != nil {
		return err
	}
	if spirit.Find(name) == nil {
		return refuse.Because("%s is a Cairn power, which needs no contact. Use it with /psi or /attack.", name)
	}
	use, err := c.spiritUse(name, target)
	if err != nil {
		return err
	}
	use.Forcing = true
	return spirit.UseMode(c.game, user, use)
}

func (c *call) endContact(user, other *rules.Sheet) error {
	if err := c.args.without("ending contact takes only a target", "mode", "energy", "with", "note"); err != nil {
		return err
	}
	if other == nil {
		known := rules.Viewer{Plays: []rules.ID{user.ID}}.Sheet(user).Contacts
		switch {
		case len(known) == 0:
			return refuse.Because("%s is in contact with nobody.", user.Name)
		case len(known) > 1:
			return refuse.Because("%s has %d contacts. Say which to end, with “target”.", user.Name, len(known))
		}
		other = c.game.Sheet(known[0].With)
	}
	return spirit.Leave(c.game, user, other)
}
