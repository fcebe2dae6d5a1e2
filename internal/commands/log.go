package commands

import (
	"cmp"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/report"
	"psibot/internal/router"
	"psibot/internal/rules"
)

var (
	concernOption = router.Words("character", "Only what concerns this character").Suggesting(suggestCharacters)
	entryOption   = router.Words("entry", "One entry in full, by its number")
	beforeOption  = router.ID[uint32]("before")
	skipOption    = router.ID[uint32]("skip")

	logCommand = &router.Command{Name: "log", About: "What has happened, newest first, as much of it as you may know",
		Options: router.Options(concernOption, entryOption), Run: router.Reads(showLog)}

	logPage = &router.Command{Name: "log", Options: router.Options(characterID, beforeOption, skipOption),
		Run: router.Reads(turnLog)}
	detailsButton = &router.Command{Name: "details", Options: router.Options(entryOption.Needed(), pageOption),
		Run: router.Reads(showEntry)}
	readButton = &router.Command{Name: "read", Options: detailsButton.Options, Who: router.GMs, Run: router.Reads(showEntry)}
)

func showLog(s *play.Scene, in router.Args) (reply.Reply, error) {
	switch {
	case entryOption.Given(in):
		return showEntry(s, in)
	case !concernOption.Given(in):
		return pageOfLog(s, 0, bookmark{}), nil
	}
	sheet, err := s.Met(concernOption.In(in))
	if err != nil {
		return reply.Reply{}, err
	}
	return pageOfLog(s, sheet.ID, bookmark{}), nil
}

// A bookmark is a place in the log as one reader sees it: so many of their
// entries before a public number. An aside's own number would count other
// people's secrets. The zero value is the newest.
type bookmark struct{ before, skip uint32 }

// past returns the bookmark that follows an entry read at this one.
func (b bookmark) past(e *campaign.Entry) bookmark {
	if before := e.Number.Public + 1; before != b.before {
		return bookmark{before, 1}
	}
	return bookmark{b.before, b.skip + 1}
}

func turnLog(s *play.Scene, in router.Args) (reply.Reply, error) {
	return pageOfLog(s, characterID.In(in), bookmark{beforeOption.In(in), skipOption.In(in)}), nil
}

func pageOfLog(s *play.Scene, character rules.ID, from bookmark) reply.Reply {
	const perPage, perEntry = 8, 700
	var blocks []markup.Text
	var row []reply.Button
	turn := func(label string, to bookmark) {
		row = append(row,
			reply.Press(label, reply.Secondary, "log", reply.Digits(character), reply.Digits(to.before), reply.Digits(to.skip)))
	}
	if from != (bookmark{}) {
		turn("Newest", bookmark{})
	}
	concerns := func(head *campaign.Head) bool { return character == 0 || head.Card(character).ID != 0 }
	length, next := 0, from
	for e := range s.Ledger.Log(campaign.Number{Public: from.before}, concerns) {
		seen := e.SeenBy(e.Viewer(s.User, s.GM))
		if seen == nil || !concerns(&seen.Head) {
			continue
		}
		if from.skip > 0 {
			from.skip--
			continue
		}
		block := reply.Abridge(entryLines(seen), perEntry+report.RoomForWords(seen),
			markup.F("`/log entry:%s` has them", markup.Text(seen.Number.String())))
		if length += block.Length() + 2; len(blocks) == perPage || len(blocks) > 0 && length > reply.PageLength {
			turn("Next page", next)
			break
		}
		blocks, next = append(blocks, block), next.past(e)
	}
	m := panel(markup.F("The log of %s", s.Ledger.Name))
	m.Body, m.Rows = cmp.Or(markup.Join("\n\n", blocks...), "Nothing has happened yet."), reply.InRows(row...)
	return reply.Say(m)
}

func entryLines(seen *campaign.Entry) []markup.Text {
	return append([]markup.Text{report.Heading(seen)}, report.Lines(seen)...)
}

// entrySeen returns the entry that a call names, as the caller may know it.
func entrySeen(s *play.Scene, in router.Args) (seen *campaign.Entry, err error) {
	number, err := campaign.ParseNumber(entryOption.In(in))
	if err != nil {
		return nil, err
	}
	if e := s.Ledger.Entry(number); e != nil && (s.GM || number.Aside == 0) {
		seen = e.SeenBy(e.Viewer(s.User, s.GM))
	}
	if seen == nil {
		return nil, refuse.Because("The log has no entry %s for you to read. It keeps each user's last %d.",
			number, campaign.KeptEntries)
	}
	return seen, nil
}

func showEntry(s *play.Scene, in router.Args) (reply.Reply, error) {
	seen, err := entrySeen(s, in)
	if err != nil {
		return reply.Reply{}, err
	}
	m := reply.Message{Private: true}
	if pageOption.In(in) > 1 { // the first is opened from a result, which must stay
		m.Placement = reply.Replace
	}
	return reply.Say(reply.Turning(pageOption.In(in), "details", seen.Number.String()).Fill(m, entryLines(seen))), nil
}
