package commands

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
	"psibot/internal/text"
)

var (
	brewNameOption   = router.Words("name", "Its name").UpTo(cairn.LongestName)
	brewTextOption   = router.Words("text", "What it does; [dice] and [sum] are filled in").Needed().UpTo(cairn.LongestText)
	brewRangeOption  = router.Words("range", "Like touch or [sum] yd; 40 ft if left out").UpTo(cairn.LongestDetail)
	brewSumOption    = router.Int("sum", "The row", cairn.LowestRow, cairn.HighestRow).Needed()
	brewEffectOption = router.Words("effect",
		"To enforce: lasts 2 rests; lockout 1d6 hours; fatigue 1; fatigue on 3 for 1 day; damage 1d4 WIL").
		UpTo(cairn.LongestDetail)
	brewOption = router.Words("name", "A power, a monster, or a row such as Backlash 9").Needed().Suggesting(among(brewNames))
)

var (
	homebrewPower = &router.Command{Name: "homebrew power", About: "GM: write or rewrite a Cairn power", Who: router.GMs,
		Options: router.Options(brewNameOption.Needed(), brewTextOption,
			durationOption.Described("Like [dice] hours, 3 rounds, instant or until ended; [sum] x 10 minutes if left out"),
			brewRangeOption),
		Run: router.Writes(brewPower)}
	homebrewBacklash = &router.Command{Name: "homebrew backlash", About: "GM: rewrite a backlash row", Who: router.GMs,
		Options: router.Options(brewSumOption, brewTextOption.Described("What happens; [dice] and [sum] are filled in"),
			brewEffectOption, brewNameOption.Described("A name for it")),
		Run: router.Writes(brewRow)}
	homebrewRemove = &router.Command{Name: "homebrew remove", About: "GM: remove a power, a row or a monster, after asking",
		Who:     router.GMs,
		Options: router.Options(brewOption), Run: router.Reads(askToRemoveBrew)}

	unbrewButton = &router.Command{Name: "unbrew", Options: router.Options(brewOption), Who: router.GMs,
		Run: router.Writes(removeBrew)}
)

func brewPower(m *play.Move, in router.Args) error {
	power := cairn.Power{Name: brewNameOption.In(in), Text: brewTextOption.In(in), Duration: durationOption.In(in),
		Range: brewRangeOption.In(in)}
	m.Public.Lines = []markup.Text{markup.Escape(power.Text),
		"Characters take it up with " + markup.Command("character learn") + "."}
	return brewOne(m, campaign.Homebrew{Powers: []cairn.Power{power}})
}

func brewRow(m *play.Move, in router.Args) error {
	row := cairn.Backlash{Sum: brewSumOption.In(in), Name: brewNameOption.In(in), Text: brewTextOption.In(in),
		Effect: brewEffectOption.In(in)}
	m.Public.Lines = []markup.Text{markup.Escape(row.Text), markup.Escape(row.Effect)}
	return brewOne(m, campaign.Homebrew{Rows: []cairn.Backlash{row}})
}

func brewOne(m *play.Move, h campaign.Homebrew) error {
	if err := h.Tidy(false); err != nil {
		return err
	}
	return brew(m, h)
}

// brew keeps the monsters from the table, who have yet to meet them.
func brew(m *play.Move, h campaign.Homebrew) (err error) {
	for _, power := range h.Powers {
		m.Game.Tell(rules.Event{Fact: rules.Brewed{Power: power.Name}})
	}
	for _, row := range h.Rows {
		m.Game.Tell(rules.Event{Fact: rules.Brewed{Row: row.Sum}})
	}
	if err := m.Ledger.Brew(campaign.Homebrew{Powers: h.Powers, Rows: h.Rows}); err != nil || h.Monsters == nil {
		return err
	}
	for i, monster := range h.Monsters {
		if h.Monsters[i].Powers, err = powersNamed(m.Scene, monster.Powers); err != nil {
			return refuse.At("The monster "+monster.Name, err)
		}
	}
	m.Game.Tell(rules.Event{Audience: rules.Only(), Fact: rules.Brewed{Monsters: len(h.Monsters)}})
	return m.Ledger.Brew(campaign.Homebrew{Monsters: h.Monsters})
}

const rowPrefix = "Backlash "

func brewNames(s *play.Scene, _ router.Args) []string {
	rows := text.Names(s.Ledger.Rows(), func(row cairn.Backlash) string { return rowPrefix + reply.Digits(row.Sum) })
	return slices.Concat(s.Ledger.OwnPowers(), rows, s.Ledger.OwnMonsters("", campaign.MostMonsters))
}

// askToRemoveBrew takes a bare number for a row.
func askToRemoveBrew(s *play.Scene, in router.Args) (reply.Reply, error) {
	typed := brewOption.In(in)
	if _, err := strconv.Atoi(typed); err == nil {
		typed = rowPrefix + typed
	}
	name, err := pick("homebrew power, row or monster", typed, brewNames(s, in))
	question := markup.F("Remove %s? Whoever knows a power forgets it, and a row goes back to the usual one.", markup.Bold(name))
	return reply.Say(router.Confirm(question, "unbrew", name)), err
}

func removeBrew(m *play.Move, in router.Args) error {
	name := brewOption.In(in)
	if !slices.Contains(brewNames(m.Scene, in), name) {
		return refuse.Because("%s has already been removed.", name)
	}
	sum, notRow := strconv.Atoi(strings.TrimPrefix(name, rowPrefix))
	switch _, isRow := m.Ledger.Row(sum); {
	case slices.Contains(m.Ledger.OwnPowers(), name):
		return removePower(m, name)
	case notRow == nil && isRow:
		m.Ledger.RemoveRow(sum)
		m.Game.Tell(rules.Event{Fact: rules.Brewed{Row: sum, Removed: true}})
	default:
		m.Ledger.RemoveMonster(name)
		m.Game.Tell(rules.Event{Audience: rules.Only(), Fact: rules.Brewed{Monster: name, Removed: true}})
	}
	return nil
}

func removePower(m *play.Move, name string) (err error) {
	m.Ledger.RemovePower(name)
	m.Game.Tell(rules.Event{Fact: rules.Brewed{Power: name, Removed: true}})
	if _, house := m.Ledger.Power(name); house {
		return nil
	}
	for _, s := range m.Game.Sheets(m.Ledger.Everyone()) {
		if s.Knows(name) {
			err = cmp.Or(err, character.Forget(m.Game, s, name))
		}
	}
	return err
}
