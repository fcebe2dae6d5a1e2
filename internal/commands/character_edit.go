package commands

import (
	"cmp"
	"slices"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/report"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/character"
	"psibot/internal/text"
)

var (
	fieldOption = router.Words("field", "hp, max_hp, a score such as wil or max_wil, gold, xp, notes, level, name and more").
			Needed().Suggesting(among(editableFields))
	valueOption = router.Words("value", "7 sets a number, and +2 or -1d6 changes it; or true, false, words or an @user").
			Needed().UpTo(rules.LongestNotes)

	characterEdit = &router.Command{
		Name: "character edit", About: "Set or change anything on a sheet; a level gained rolls its HP",
		Options:   router.Options(fieldOption, valueOption, subjectOption, noteOption.Described("Why")),
		Secretive: true, Run: router.Writes(with(subject, edit)),
	}
)

// An editor sets one field from what was typed.
type editor struct {
	name  string
	stat  rules.Stat // if it is a number
	apply func(m *play.Move, s *rules.Sheet, typed string, why rules.Note) error
}

var editors = slices.Concat(text.Map(rules.Fields(), numberEditor), text.Map(character.Switches, switchEditor), []editor{
	{name: "name", apply: rename},
	{name: "notes", apply: func(m *play.Move, s *rules.Sheet, typed string, _ rules.Note) error {
		return character.Annotate(m.Game, s, typed)
	}},
	{name: "owner", apply: giveTo},
})

func numberEditor(field rules.Field) editor {
	return editor{field.String(), field.Stat, func(m *play.Move, s *rules.Sheet, typed string, why rules.Note) error {
		err := character.EditNumber(m.Game, s, field, typed, why)
		if field.Stat == rules.Level {
			offerModes(m, s)
		}
		return err
	}}
}

func switchEditor(w character.Switch) editor {
	return editor{name: w.Name, apply: func(m *play.Move, s *rules.Sheet, typed string, why rules.Note) error {
		on, err := router.ParseFlag("value", typed)
		if err != nil {
			return err
		}
		return w.Set(m.Game, s, on, why)
	}}
}

func editableFields(s *play.Scene, in router.Args) (names []string) {
	sheet, err := subject(s, in)
	for _, e := range editors {
		if s.MayEverEdit(e.name) && (err != nil || e.stat == "" || sheet.Has(e.stat)) {
			names = append(names, e.name)
		}
	}
	return names
}

var fieldSpelling = strings.NewReplacer(" ", "_", "-", "_", "armour", "armor")

func edit(m *play.Move, in router.Args, s *rules.Sheet) error {
	e, err := text.PickFrom("field", fieldSpelling.Replace(text.Fold(fieldOption.In(in))), editors,
		func(e editor) string { return e.name })
	if err == nil {
		err = m.MayEdit(s, e.name)
	}
	if err != nil {
		return err
	}
	return e.apply(m, s, valueOption.In(in), m.Game.Note(noteOption.In(in)))
}

func rename(m *play.Move, s *rules.Sheet, name string, _ rules.Note) error {
	return cmp.Or(character.Rename(m.Game, s, name), m.Ledger.CheckFree(name, s.ID))
}

func giveTo(m *play.Move, s *rules.Sheet, typed string, _ rules.Note) error {
	user := rules.User(strings.ToLower(strings.Trim(typed, "<@!>")))
	switch {
	case user == "none" || user == "npc":
		user = ""
	case user == "" || campaign.CheckUser(user) != nil || !m.CouldBeUser(user):
		return refuse.Because("Give the new owner as an @mention, or “none” to make an NPC.")
	case s.HP.Max == 0:
		return refuse.Because("A player's character needs at least 1 HP. Raise %s's max_hp first.", s.Name)
	default:
		m.Public.Lines = append(m.Public.Lines, "They now belong to "+report.Mention(user)+".")
	}
	if user != s.Owner && (user == "" || s.NPC()) {
		if err := m.Ledger.HasRoom(user, 1); err != nil {
			return err
		}
	}
	character.Reassign(m.Game, s, user)
	return nil
}
