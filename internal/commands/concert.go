package commands

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var offerOption = number("energy", "The energy to give when it begins; whatever costs no Fatigue if left out", 0, 2*rules.MostTemporary)

var _ = slash(
	&Command{Name: "concert form", About: "Call a concert, which you will conduct", Options: []Option{offerOption, asOption},
		secretive: true, run: writes(asActor(formConcert))},
	&Command{Name: "concert join", About: "Join a concert that is gathering, or change your offer", secretive: true, run: writes(asActor(joinConcert)),
		Options: []Option{offerOption, {Name: "conductor", About: "Whose, if several are gathering", suggest: among(gatherers)}, asOption}},
	&Command{Name: "concert begin", About: "Conductor: pay the costs and make the pool", Options: []Option{asOption},
		secretive: true, run: writes(with((*call).conductor, beginConcert))},
	&Command{Name: "concert leave", About: "Leave a concert, which ends it if it has begun", Options: []Option{asOption},
		run: writes(asActor(func(c *call, s *rules.Sheet) error { return spirit.LeaveConcert(c.game, s) }))},
	&Command{Name: "concert end", About: "Conductor: end the concert and share out what is left, or call it off",
		secretive: true, run: writes(with((*call).conductor, endConcert)),
		Options: []Option{{Name: "shares", About: "Like Oru 3, Bree 2; in proportion to the gifts if left out", Max: listLength}, asOption}},
)

var _ = buttons(
	&Command{Name: "join", Options: []Option{id("concert")}, run: reads(asActor(offerAmounts))},
	&Command{Name: "give", Options: []Option{id("concert"), id("character"), offerOption}, run: writes(with((*call).pressedFor, joinConcert))},
	&Command{Name: "begin", Options: []Option{id("concert")}, run: writes(with((*call).conductor, beginConcert))},
)

func (c *call) concertButtons(concert *rules.Concert) []Button {
	return []Button{c.button("Join", reply.Primary, "join", digits(concert.ID)), c.button("Begin", reply.Secondary, "begin", digits(concert.ID))}
}

// conductors returns those of the concerts that pass the test.
func (c *call) conductors(wanted func(*rules.Concert) bool) (sheets []*rules.Sheet) {
	for _, id := range c.ledger.Running() {
		if s := c.ledger.Sheet(id); s.Concert != nil && wanted(s.Concert) && c.viewer().Knows(s) {
			sheets = append(sheets, c.game.Sheet(id))
		}
	}
	return sheets
}

func gathering(concert *rules.Concert) bool { return !concert.Begun }

func gatherers(c *call) []string { return text.Names(c.conductors(gathering), sheetName) }

// meant returns the conductor of the concert that a button names, or an option, or that is the only one.
func (c *call) meant(wanted func(*rules.Concert) bool) (*rules.Sheet, error) {
	if c.args.has("concert") {
		if found := c.conductors(func(concert *rules.Concert) bool { return concert.ID == c.args.id("concert") }); found != nil {
			return found[0], nil
		}
		return nil, refuse.Because("That concert has ended, or its calling was undone. Call another with /concert form.")
	}
	switch found := c.conductors(wanted); {
	case len(found) == 0:
		return nil, refuse.Because("No concert is gathering. Call one with /concert form.")
	case c.args.has("conductor"):
		return text.PickFrom("conductor", c.args["conductor"], found, sheetName)
	case len(found) > 1:
		return nil, refuse.Because("Say whose concert you mean: %s.", text.Join(text.Names(found, sheetName), "or"))
	default:
		return found[0], nil
	}
}

// conductor returns the caller's character if they conduct, or else the conductor that the caller may act for.
func (c *call) conductor() (*rules.Sheet, error) {
	s, err := c.chosen("as", c.usual)
	switch {
	case c.args.has("concert"), !c.args.has("as") && (err != nil || s.Conductor == 0):
		s, err = c.meant(func(*rules.Concert) bool { return true })
	case err == nil && s.Conductor == 0:
		err = refuse.Because("%s is not in a concert. Call one with /concert form.", s.Name)
	case err == nil:
		s = c.game.Sheet(s.Conductor)
	}
	if err != nil {
		return nil, err
	}
	if c.mayControl(s) != nil {
		return nil, refuse.Because("Only the conductor, %s, or the GM can do that. A member can use /concert leave.", s.Name)
	}
	return s, nil
}

func formConcert(c *call, s *rules.Sheet) error {
	return spirit.FormConcert(c.game, s, c.args.number("energy", spirit.Usual))
}

func joinConcert(c *call, s *rules.Sheet) error {
	conductor, err := c.meant(gathering)
	if err != nil {
		return err
	}
	return spirit.JoinConcert(c.game, conductor, s, c.args.number("energy", spirit.Usual))
}

func offerAmounts(c *call, s *rules.Sheet) error {
	conductor, err := c.meant(gathering)
	if err != nil {
		return err
	}
	if err := spirit.CanJoin(conductor, s); err != nil {
		return err
	}
	const perRow = 5
	var amounts []Button
	for energy := range min(spirit.Available(s)+1, perRow*mostRows) {
		amounts = append(amounts, c.button("Give "+digits(energy), reply.Secondary, "give", c.args["concert"], digits(s.ID), digits(energy)))
	}
	c.say(Message{Private: true, Tone: reply.Waiting, Rows: slices.Collect(slices.Chunk(amounts, perRow)),
		Body: markup.F("How much energy will %s give? The first %d costs no Fatigue, and nothing is paid until it begins.", markup.Bold(s.Name), s.Temporary+s.Reserve())})
	return nil
}

func beginConcert(c *call, conductor *rules.Sheet) error {
	return spirit.BeginConcert(c.game, conductor)
}

var shareForm = regexp.MustCompile(`^(.*?)[\s:=]+(\d{1,6})$`)

func endConcert(c *call, conductor *rules.Sheet) error {
	shares := spirit.Shares{}
	for _, share := range text.Split(c.args["shares"]) {
		parts := shareForm.FindStringSubmatch(share)
		if parts == nil {
			return refuse.Because("I cannot read “%s” as a share. Write each as a name and a whole number: Oru 3, Bree 2.", text.Shorten(share, 80))
		}
		member, err := text.PickFrom("member", parts[1], spirit.Members(c.game, conductor.Concert), sheetName)
		energy, notNumber := strconv.Atoi(parts[2])
		if err := cmp.Or(err, notNumber); err != nil {
			return err
		}
		if _, twice := shares[member.ID]; twice {
			return refuse.Because("%s has two shares. Name each member once.", member.Name)
		}
		shares[member.ID] = energy
	}
	return spirit.EndConcert(c.game, conductor, shares)
}
