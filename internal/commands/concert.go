package commands

import (
	"cmp"
	"regexp"
	"strconv"

	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var (
	offerOption = router.Int("energy", "The energy to give when it begins; whatever costs no Fatigue if left out",
		0, 2*rules.MostTemporary)
	conductorOption = router.Words("conductor", "Whose, if several are gathering").Suggesting(among(gatherers))
	sharesOption    = router.Words("shares", "Like Oru 3, Bree 2; in proportion to the gifts if left out").UpTo(listLength)
	concertID       = router.ID[rules.ID]("concert")
)

var (
	concertForm = &router.Command{Name: "concert form", About: "Call a concert, which you will conduct",
		Options: router.Options(offerOption, asOption), Secretive: true, Run: router.Writes(with(actor, formConcert))}
	concertJoin = &router.Command{Name: "concert join", About: "Join a concert that is gathering, or change your offer",
		Options: router.Options(offerOption, conductorOption, asOption), Secretive: true,
		Run: router.Writes(with(actor, joinConcert))}
	concertBegin = &router.Command{Name: "concert begin", About: "Conductor: pay the costs and make the pool",
		Options: router.Options(asOption), Secretive: true, Run: router.Writes(with(conductor, beginConcert))}
	concertLeave = &router.Command{Name: "concert leave", About: "Leave a concert, which ends it if it has begun",
		Options: router.Options(asOption), Run: router.Writes(with(actor, leaveConcert))}
	concertEnd = &router.Command{Name: "concert end",
		About:   "Conductor: end the concert and share out what is left, or call it off",
		Options: router.Options(sharesOption, asOption), Secretive: true, Run: router.Writes(with(conductor, endConcert))}

	joinButton = &router.Command{Name: "join", Options: router.Options(concertID), Run: router.Reads(about(actor, offerAmounts))}
	giveButton = &router.Command{Name: "give", Options: router.Options(concertID, characterID, offerOption),
		Run: func(c *router.Call) (reply.Reply, error) {
			return closingPanel(router.Writes(with(pressedFor, joinConcert))(c))
		}}
	beginButton = &router.Command{Name: "begin", Options: router.Options(concertID),
		Run: router.Writes(with(conductor, beginConcert))}
)

// conductors returns those of the concerts that pass the test.
func conductors(s *play.Scene, wanted func(*rules.Concert) bool) (sheets []*rules.Sheet) {
	for _, id := range s.Ledger.Running() {
		if sheet := s.Ledger.Sheet(id); sheet.Concert != nil && wanted(sheet.Concert) && (rules.Viewer{GM: s.GM}).Knows(sheet) {
			sheets = append(sheets, s.Game.Sheet(id))
		}
	}
	return sheets
}

func gathering(concert *rules.Concert) bool { return !concert.Begun }

func gatherers(s *play.Scene, _ router.Args) []string {
	return text.Names(conductors(s, gathering), rules.NameOf)
}

// whoseConcert returns the conductor of the concert that a button names, or that was typed, or that is the only one.
func whoseConcert(s *play.Scene, in router.Args, wanted func(*rules.Concert) bool) (*rules.Sheet, error) {
	if concertID.Given(in) {
		if found := conductors(s, func(concert *rules.Concert) bool { return concert.ID == concertID.In(in) }); found != nil {
			return found[0], nil
		}
		return nil, refuse.Because("That concert has ended, or its calling was undone. Call another with /concert form.")
	}
	switch found := conductors(s, wanted); {
	case len(found) == 0:
		return nil, refuse.Because("No concert is gathering. Call one with /concert form.")
	case conductorOption.Given(in):
		return text.PickFrom("conductor", conductorOption.In(in), found, rules.NameOf)
	case len(found) > 1:
		return nil, refuse.Because("Say whose concert you mean: %s.", text.Join(text.Names(found, rules.NameOf), "or"))
	default:
		return found[0], nil
	}
}

// conductor returns the caller's character if they conduct, or else the conductor that the caller may act for.
func conductor(s *play.Scene, in router.Args) (*rules.Sheet, error) {
	sheet, err := s.Chosen("as", asOption.In(in), s.Usual)
	switch {
	case concertID.Given(in), !asOption.Given(in) && (err != nil || sheet.Conductor == 0):
		sheet, err = whoseConcert(s, in, func(*rules.Concert) bool { return true })
	case err == nil && sheet.Conductor == 0:
		err = refuse.Because("%s is not in a concert. Call one with /concert form.", sheet.Name)
	case err == nil:
		sheet = s.Game.Sheet(sheet.Conductor)
	}
	if err != nil {
		return nil, err
	}
	if s.MayControl(sheet) != nil {
		return nil, refuse.Because("Only the conductor, %s, or the GM can do that. A member can use /concert leave.", sheet.Name)
	}
	return sheet, nil
}

func formConcert(m *play.Move, in router.Args, s *rules.Sheet) error {
	return spirit.FormConcert(m.Game, s, offerOption.Or(in, spirit.Usual))
}

func joinConcert(m *play.Move, in router.Args, s *rules.Sheet) error {
	conductor, err := whoseConcert(m.Scene, in, gathering)
	if err != nil {
		return err
	}
	return spirit.JoinConcert(m.Game, conductor, s, offerOption.Or(in, spirit.Usual))
}

func offerAmounts(s *play.Scene, in router.Args, sheet *rules.Sheet) (reply.Reply, error) {
	conductor, err := whoseConcert(s, in, gathering)
	if err == nil {
		err = spirit.CanJoin(conductor, sheet)
	}
	if err != nil {
		return reply.Reply{}, err
	}
	var amounts []reply.Button
	for energy := range min(spirit.Available(sheet)+1, reply.MostEntries) {
		amounts = append(amounts, reply.Press("Give "+reply.Digits(energy), reply.Secondary, "give",
			reply.Digits(conductor.Concert.ID), reply.Digits(sheet.ID), reply.Digits(energy)))
	}
	return reply.Say(reply.Message{Private: true, Tone: reply.Waiting, Rows: reply.InRows(amounts...),
		Body: markup.F("How much energy will %s give? Up to %d costs no Fatigue, and nothing is paid until it begins.",
			markup.Bold(sheet.Name), spirit.Spare(s.Game, conductor, sheet))}), nil
}

func beginConcert(m *play.Move, _ router.Args, conductor *rules.Sheet) error {
	return spirit.BeginConcert(m.Game, conductor)
}

func leaveConcert(m *play.Move, _ router.Args, s *rules.Sheet) error {
	return spirit.LeaveConcert(m.Game, s)
}

var shareForm = regexp.MustCompile(`^(.*?)[\s:=]+(\d{1,6})$`)

func endConcert(m *play.Move, in router.Args, conductor *rules.Sheet) error {
	shares := spirit.Shares{}
	for _, share := range text.Split(sharesOption.In(in)) {
		parts := shareForm.FindStringSubmatch(share)
		if parts == nil {
			return refuse.Because("I cannot read “%s” as a share. Write each as a name and a whole number: Oru 3, Bree 2.",
				text.Shorten(share, 80))
		}
		member, err := text.PickFrom("member", parts[1], spirit.Members(m.Game, conductor.Concert), rules.NameOf)
		energy, notNumber := strconv.Atoi(parts[2])
		if err := cmp.Or(err, notNumber); err != nil {
			return err
		}
		if _, twice := shares[member.ID]; twice {
			return refuse.Because("%s has two shares. Name each member once.", member.Name)
		}
		shares[member.ID] = energy
	}
	return spirit.EndConcert(m.Game, conductor, shares)
}
