package commands

import (
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/report"
	"psibot/internal/router"
	"psibot/internal/rules"
)

var (
	shownOption = subjectOption.Suggesting(suggestCharacters)
	shareOption = router.Bool("share", "Show the channel, without its secrets")

	characterShow = &router.Command{Name: "character show", About: "See a sheet, as much of it as you may know",
		Options: router.Options(shownOption, shareOption), Run: router.Reads(about(shown, show))}
	characterList = &router.Command{Name: "character list", About: "List the characters that you know of",
		Run: router.Reads(list)}
	characterUse = &router.Command{Name: "character use",
		About:   "Choose whom you play in this campaign; the GM may choose an NPC",
		Options: router.Options(subjectOption.Needed().Described("The character")), Run: router.Writes(with(subject, use))}

	sheetPage = &router.Command{Name: "sheet", Options: router.Options(characterID, pageOption),
		Run: router.Reads(about(shown, show))}
	listPage = &router.Command{Name: "list", Options: router.Options(pageOption), Run: router.Reads(list)}
)

func shown(s *play.Scene, in router.Args) (*rules.Sheet, error) {
	switch {
	case characterID.Given(in):
		return s.Known(characterID.In(in))
	case shownOption.Given(in):
		return s.Met(shownOption.In(in))
	}
	return s.Chosen("name", "", s.Usual)
}

func show(s *play.Scene, in router.Args, sheet *rules.Sheet) (reply.Reply, error) {
	m, reader := panel(markup.Escape(sheet.Name)), s.Reader()
	if shareOption.In(in) {
		if sheet.NPC() {
			return reply.Reply{}, refuse.Because("An NPC's sheet is the GM's secret, so it cannot be shared.")
		}
		m.Private, reader = false, s.TableReader()
	} else if s.Controls(sheet) {
		m.Rows = reply.InRows(append([]reply.Button{actAs(sheet)}, scarButtons(s, sheet)...)...)
	}
	return reply.Say(reply.Turning(pageOption.In(in), "sheet", reply.Digits(sheet.ID)).Fill(m, reader.Sheet(sheet))), nil
}

// scarButtons offers the oldest Scar whose dice can be rolled.
func scarButtons(s *play.Scene, sheet *rules.Sheet) []reply.Button {
	for _, e := range sheet.Effects {
		if e.Scar != 0 && s.Game.CanRollScar(sheet, e) == nil {
			return []reply.Button{report.ScarButton(sheet.ID, e.ID)}
		}
	}
	return nil
}

func list(s *play.Scene, in router.Args) (reply.Reply, error) {
	const perPage = 20
	size := s.Ledger.Size(s.GM)
	if size == 0 {
		return private(markup.F("Nobody is here yet. Make a character with %s.", markup.Command("help"))), nil
	}
	pager, pages, active := reply.Turning(pageOption.In(in), "list"), (size+perPage-1)/perPage, rules.IDOf(s.Active())
	var lines []markup.Text
	for card := range s.Ledger.Roster(s.GM, (pager.Of(pages)-1)*perPage) {
		line := markup.Bold(card.Name) + " · "
		switch {
		case card.Owner == "" && s.GM && s.Ledger.IsHidden(card):
			line += "NPC, not yet met"
		case card.Owner == "":
			line += "NPC"
		case !s.CouldBeUser(card.Owner):
			line += "needs a player"
		default:
			line += report.Mention(card.Owner)
		}
		if card.ID == active {
			line += " · active"
		}
		if lines = append(lines, line); len(lines) == perPage {
			break
		}
	}
	m := panel(markup.F("Characters in %s", s.Ledger.Name))
	m.Body = markup.Lines(lines...)
	return reply.Say(pager.Number(m, pages)), nil
}

func use(m *play.Move, _ router.Args, s *rules.Sheet) error {
	m.Ledger.TakeSeat(m.User).Active = s.ID
	m.Say(reply.Message{Private: true, Body: markup.F("You now play %s.", markup.Bold(s.Name))})
	return nil
}
