package commands

import (
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
)

var (
	writeButton = &router.Command{Name: "write", Options: router.Options(entryOption.Needed()), Run: router.Reads(openAnswer)}
	writeForm   = &router.Command{Name: "written", Options: router.Options(entryOption.Needed(), speechOption), Secretive: true,
		Run: router.Writes(writeAnswer)}
	waiveButton     = &router.Command{Name: "waive", Options: writeButton.Options, Who: router.GMs, Run: router.Writes(waive)}
	publishedButton = &router.Command{Name: "published", Options: router.Options(characterID), Run: router.Reads(readPublished)}
)

// queryToAnswer returns the query of the entry that a call names, if the caller may answer it.
func queryToAnswer(s *play.Scene, in router.Args) (spirit.Query, campaign.Number, error) {
	seen, err := entrySeen(s, in)
	if err != nil {
		return spirit.Query{}, campaign.Number{}, err
	}
	q, open := seen.Query()
	switch {
	case !open || s.Game.Sheet(q.Asker) == nil:
		err = refuse.Because("There is nothing to answer: that use was undone, or its user is gone.")
	case q.Prompt != 0 && s.Ledger.Prompt(q.Prompt) == nil:
		err = refuse.Because("That question has been ruled on. If its answer was definite, the ruling has a Write answer of its own.")
	default:
		err = s.MayReveal(q)
	}
	return q, seen.Number, err
}

func openAnswer(s *play.Scene, in router.Args) (reply.Reply, error) {
	q, entry, err := queryToAnswer(s, in)
	hint := "Only its user and the GM can read it"
	if q.Searched != 0 {
		hint = "Both minds live it again; the GM can read it too"
	}
	return speechForm(reply.ID(writeForm.Name, entry.String()), "What "+q.Mode+" finds", hint), err
}

func writeAnswer(m *play.Move, in router.Args) error {
	q, entry, err := queryToAnswer(m.Scene, in)
	if err != nil {
		return err
	}
	if q.Prompt != 0 { // an answer that can be written is definite
		if err := m.Answer(m.Ledger.Prompt(q.Prompt), rules.Definite); err != nil {
			return err
		}
	}
	spirit.Reveal(m.Game, q, entry.String(), speechOption.In(in))
	return nil
}

func waive(m *play.Move, in router.Args) error {
	q, entry, err := queryToAnswer(m.Scene, in)
	if err == nil {
		spirit.Waive(m.Game, q, entry.String())
	}
	return err
}

func readPublished(s *play.Scene, in router.Args) (reply.Reply, error) {
	publisher, err := s.Known(characterID.In(in))
	if err != nil {
		return reply.Reply{}, err
	}
	awake := func(reader *rules.Sheet) bool { return spirit.CanRead(reader, publisher) }
	if !s.GM && !slices.ContainsFunc(s.Game.Sheets(s.Viewer().Plays), awake) {
		return reply.Reply{}, refuse.Because("Only an awakened mind can read what is published, and none of yours can just now.")
	}
	var lines []markup.Text
	for _, memory := range spirit.Published(publisher, s.Viewer()) {
		lines = append(lines, markup.F("“%s”", memory))
	}
	if lines == nil {
		return reply.Reply{}, refuse.Because("%s holds out no memory now.", publisher.Name)
	}
	return reply.Say(reply.Message{
		Private: true, Tone: reply.Psionic, Title: markup.F("What %s holds out", publisher.Name),
		Body: reply.Abridge(lines, reply.PageLength, "The GM has them"),
	}), nil
}
