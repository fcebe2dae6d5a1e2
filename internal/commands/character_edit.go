package commands

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/character"
	"psibot/internal/rules/dice"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var _ = slash(&Command{
	Name: "character edit", About: "Set or change anything on a sheet; a level gained rolls its HP",
	secretive: true, run: writes(with((*call).subject, edit)),
	Options: []Option{
		{Name: "field", About: "hp, max_hp, a score such as wil or max_wil, fatigue, items, level, name and more", Required: true, suggest: among(editableFields)},
		{Name: "value", About: "7 sets a number, and +2 or -1d6 changes it; or true, false, a name or an @user", Required: true},
		nameOption,
		{Name: "note", About: "Why", Max: noteLength},
	},
})

// The fields that are not numbers. Each returns the new value in words.
var otherFields = map[string]func(c *call, s *rules.Sheet, typed string) (string, error){
	"name":          rename,
	"owner":         giveTo,
	"deprived":      toggle(func(s *rules.Sheet) *bool { return &s.Deprived }),
	"out_of_action": toggle(func(s *rules.Sheet) *bool { return &s.OutOfAction }),
	"awakened":      toggle(func(s *rules.Sheet) *bool { return &s.Awakened }),
	"hidden":        toggle(func(s *rules.Sheet) *bool { return &s.Hidden }),
}

var (
	numberFields = rules.Fields()
	fieldNames   = append(text.Names(numberFields, rules.Field.String), "name", "deprived", "out_of_action", "awakened", "owner", "hidden")
	gmFields     = []string{"owner", "reserve", "temporary", "hidden"}
)

func editableFields(c *call) (names []string) {
	s, err := c.subject()
	for i, name := range fieldNames {
		if (c.gm || !slices.Contains(gmFields, name)) && (err != nil || i >= len(numberFields) || s.Has(numberFields[i].Stat)) {
			names = append(names, name)
		}
	}
	return names
}

var fieldSpelling = strings.NewReplacer(" ", "_", "-", "_", "armour", "armor")

func edit(c *call, s *rules.Sheet) error {
	i, err := text.Pick("field", fieldSpelling.Replace(text.Fold(c.args["field"])), fieldNames)
	if err := cmp.Or(err, c.mayKeepBooks("edit a sheet")); err != nil {
		return err
	}
	name := fieldNames[i]
	if slices.Contains(gmFields, name) && !c.gm {
		return c.onlyGM("edit " + name)
	}
	told := rules.Event{Kind: rules.Edited, Audience: s.Audience(), Actor: s.ID, Manner: name, Note: rules.Note{Text: c.args["note"]}}
	if i < len(numberFields) {
		c.game.Tell(told)
		return c.editNumber(s, numberFields[i])
	}
	if told.Text, err = otherFields[name](c, s, c.args["value"]); err != nil {
		return err
	}
	told.Audience = s.Audience()
	if name == "name" {
		told.Kind, told.Audience = rules.Renamed, rules.Audience{}
	}
	c.game.Tell(told)
	return nil
}

func checkHas(s *rules.Sheet, field rules.Field) error {
	if !s.Has(field.Stat) {
		return refuse.Because("%s has a %s sheet, which has no %s.", s.Name, s.System, field)
	}
	return nil
}

// editNumber refuses a number that the field cannot hold. A change, or a roll,
// that would overshoot stops at the limit instead, as damage and healing do.
func (c *call) editNumber(s *rules.Sheet, field rules.Field) error {
	amount, err := dice.ParseAmount(c.args["value"])
	if err := cmp.Or(checkHas(s, field), err); err != nil {
		return err
	}
	from := 0
	if first := []rune(text.Fold(c.args["value"]))[0]; first == '+' || strings.HasPrefix(amount.String(), "-") {
		from = s.Value(field)
	} else if low, high := amount.Bounds(); low == high {
		if err := s.CanHold(field, int(min(max(low, -1e9), 1e9))); err != nil {
			return err
		}
	}
	if low, _ := amount.Bounds(); field.Stat == rules.Level && int64(from)+low > rules.MostLevel {
		return refuse.Because("A Master's level goes no higher than %d.", rules.MostLevel)
	}
	value := from + c.game.Roll(amount, s.Audience())
	if field.Stat != rules.Level {
		c.game.Set(s, field, value)
		return nil
	}
	spirit.SetLevel(c.game, s, min(max(value, 0), rules.MostLevel))
	c.offerModes(s)
	return nil
}

func toggle(field func(*rules.Sheet) *bool) func(*call, *rules.Sheet, string) (string, error) {
	return func(_ *call, s *rules.Sheet, typed string) (_ string, err error) {
		*field(s), err = parseFlag("value", typed)
		switch {
		case err != nil:
		case s.Hidden && !s.NPC():
			err = refuse.Because("Only an NPC can be hidden.")
		case s.Awakened && !s.System.HasEnergy():
			err = refuse.Because("A cairn sheet has no faculties to awaken. Give it psionic_dice instead.")
		case !s.Awakened && s.Level > 0:
			err = refuse.Because("A Master is always awakened. Set level to 0 first.")
		}
		return strconv.FormatBool(*field(s)), err
	}
}

// rename returns the old name.
func rename(c *call, s *rules.Sheet, name string) (old string, err error) {
	old, s.Name = s.Name, name
	return old, cmp.Or(character.CheckName(name), c.ledger.CheckFree(name, s.ID))
}

func giveTo(c *call, s *rules.Sheet, typed string) (string, error) {
	user := User(strings.ToLower(strings.Trim(typed, "<@!>")))
	if user == "none" || user == "npc" {
		s.Owner = ""
		if s.Standing == rules.Accept {
			s.Standing = ""
		}
		return "the GM", nil
	}
	// On Discord a user is a number; only the terminal table knows them by name.
	isID := func(u User) bool { return strings.Trim(string(u), "0123456789") == "" }
	if user == "" || campaign.CheckUser(user) != nil || isID(c.User) && !isID(user) {
		return "", refuse.Because("Give the new owner as an @mention, or “none” to make an NPC.")
	}
	s.Owner, s.Hidden = user, false
	c.result.public.lines = append(c.result.public.lines, "They now belong to "+mention(user)+".")
	return "", nil
}
