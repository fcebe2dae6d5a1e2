package commands

import (
	"cmp"

	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var (
	forcingOption = router.Words("mode", "Force contact with this mode, and use it; it stays secret until it lands").
			Suggesting(among(forcingModes))
	contactWithOption = withOption(forcingOption)
	bonusOption       = router.Int("bonus", "Quick roll: the mode's modifier plus its energy", -20, 40)
	endOption         = router.Bool("end", "End the contact instead")
)

var contactCommand = &router.Command{
	Name: "contact", About: "Spirit Masters: ask for mental contact, force it with a mode, or end it",
	Options: router.Options(targetOption, forcingOption, energyOption, contactWithOption, noteOption, bonusOption,
		endOption, quickOption, asOption),
	Anywhere: true, Secretive: true, Repeats: true, Run: router.Writes(aimed(contact)),
}

func forces(m *spirit.Mode) bool { return m.Aim == spirit.AtMind }

// A quick roll needs only the faculty, so it takes a faculty's name too.
func forcingModes(s *play.Scene, in router.Args) []string {
	if sheet := typingAs(s, in); sheet != nil {
		return modeNames(spirit.Usable(s.Game, sheet), forces)
	}
	return append(text.Strings(spirit.Defenses), modeNames(spirit.Modes, forces)...)
}

func quickContact(m *play.Move, in router.Args) error {
	if !forcingOption.Given(in) {
		return refuse.Because("Without a sheet, /contact is a quick roll to force contact. Give a mode and a bonus: /contact mode:Disable bonus:3.")
	}
	name, err := pick("mode that can force contact", forcingOption.In(in), forcingModes(m.Scene, in))
	if err := cmp.Or(err,
		in.Without("in a quick roll, the bonus is the modifier and the energy together", energyOption, contactWithOption),
		in.Without("a quick roll has no contact to end", endOption)); err != nil {
		return err
	}
	faculty := spirit.Faculty(name)
	if mode := spirit.Find(name); mode != nil {
		faculty = mode.Faculty
	}
	m.Game.Tell(rules.Event{Note: m.Game.Note(noteOption.In(in)), Fact: rules.Used{Power: name}})
	spirit.Overcome(m.Game, faculty, bonusOption.In(in), rules.Audience{})
	return nil
}

func contact(m *play.Move, in router.Args, user, target *rules.Sheet) error {
	switch {
	case user == nil:
		return quickContact(m, in)
	case bonusOption.Given(in):
		return in.Without("your sheet gives the modifier, and “energy” the rest. For a roll without the sheet, add quick:true",
			bonusOption)
	case endOption.In(in):
		m.Unrepeatable()
		return endContact(m, in, user, target)
	case forcingOption.Given(in):
		return forceContact(m, in, user, target)
	case target == nil:
		return refuse.Because("Say whom to contact, with “target”.")
	}
	err := in.Without("asking for contact is free. To force it, add a mode", energyOption, contactWithOption, noteOption)
	if err != nil {
		return err
	}
	m.Unrepeatable()
	return spirit.Reach(m.Game, user, target)
}

func forceContact(m *play.Move, in router.Args, user, target *rules.Sheet) error {
	name, err := powerNamed(m.Scene, forcingOption.In(in), user)
	if err != nil {
		return err
	}
	if spirit.Find(name) == nil {
		return refuse.Because("%s is a Cairn power, which needs no contact. Use it with /psi or /attack.", name)
	}
	use, err := spiritUse(m, in, name, contactWithOption.In(in), target)
	if err != nil {
		return err
	}
	use.Forcing = true
	return spirit.UseMode(m.Game, user, use)
}

func endContact(m *play.Move, in router.Args, user, other *rules.Sheet) error {
	err := in.Without("ending contact takes only a target", forcingOption, energyOption, contactWithOption, noteOption)
	if err != nil {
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
		other = m.Game.Sheet(known[0].With)
	}
	return spirit.Leave(m.Game, user, other)
}
