package commands

import (
	"cmp"

	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/character"
	"psibot/internal/sheetfile"
	"psibot/internal/toolfile"
)

var (
	otherNameOption = router.Words("name", "A name to use in place of the file's").UpTo(character.LongestName)

	characterImport = &router.Command{Name: "character import",
		About:   "Bring in a sheet from psibot, Kettlewright or Foundry VTT",
		Options: router.Options(router.File("The JSON file"), npcOption, otherNameOption), Secretive: true, Run: importCharacter}
	characterExport = &router.Command{Name: "character export", About: "Get a sheet as a JSON file",
		Options: router.Options(subjectOption), Run: router.Reads(about(subject, exportCharacter))}
)

func exportCharacter(s *play.Scene, _ router.Args, sheet *rules.Sheet) (reply.Reply, error) {
	data, err := sheetfile.Write(&s.Viewer().Sheet(sheet).Profile)
	return attach(sheet.Name, ".json", data,
		markup.F("%s, ready for %s. Contacts, effects and temporary energy belong to this campaign, and stay here.",
			markup.Bold(sheet.Name), markup.Command("character import"))), err
}

func importCharacter(c *router.Call) (reply.Reply, error) {
	file, err := c.File(sheetfile.Largest)
	if err != nil {
		return reply.Reply{}, err
	}
	s, origin, err := sheetfile.Read(file)
	if err != nil {
		return reply.Reply{}, refuse.At("Nothing was imported", err)
	}
	return c.Make(func(m *play.Move) error { return refuse.At("Nothing was imported", adopt(m, c.In, s, origin)) })
}

func adopt(m *play.Move, in router.Args, s *rules.Sheet, origin toolfile.Origin) (err error) {
	if s.Owner, err = newOwner(m, in); err != nil {
		return err
	}
	s.Name, s.Fresh = cmp.Or(otherNameOption.In(in), s.Name), origin != ""
	if err := character.CheckName(s.Name); err != nil {
		return refuse.Because("name: %s Give another with the option “name”.", err)
	}
	if _, err := freeNames(m, s.Owner, s.Name, 1); err != nil {
		return err
	}
	if err := admit(m, s); err != nil {
		return err
	}
	present(m, s, s.Fresh)
	if add := m.For(s.Audience()); s.Fresh && s.System.HasDice() {
		add.Lines = append(add.Lines, markup.F("%s has no psionics. To add them, choose Psionic Dice and powers below.", origin))
	} else if s.Fresh {
		add.Lines = append(add.Lines, markup.F("%s has no psionics, and its class levels are not a Master's. To add them, use %s on `awakened` or `level`.",
			origin, markup.Command("character edit")))
	}
	return nil
}

// admit seats a sheet that was not made here, if it is sound.
func admit(m *play.Move, s *rules.Sheet) (err error) {
	if s.Powers, err = powersNamed(m.Scene, s.Powers); err != nil {
		return refuse.Because("powers: %s If it is homebrew, the GM must add it here first.", err)
	}
	if err := character.Validate(s, s.Knows); err != nil {
		return err
	}
	character.Admit(m.Game, s)
	seat(m, s)
	return nil
}
