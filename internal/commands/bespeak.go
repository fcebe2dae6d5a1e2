package commands

import (
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/report"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

const speechLength = 1000

var (
	speechOption = router.Words("text", "What you say; only those who hear it, and the GM, can read it").Needed().
			UpTo(speechLength)
	listenerOption = targetOption.Described("One mind in contact; all of them if left out").Suggesting(suggestListeners)
	listenerID     = router.ID[rules.ID]("listener") // 0 for the GM, as is a character

	bespeakCommand = &router.Command{Name: "bespeak", About: "Speak mind to mind; the GM can tell any character anything",
		Options: router.Options(speechOption, listenerOption, asOption), Secretive: true, Run: router.Writes(bespeak)}

	hearButton  = &router.Command{Name: "hear", Options: router.Options(entryOption.Needed()), Run: router.Reads(hear)}
	replyButton = &router.Command{Name: "reply", Options: router.Options(characterID, listenerID), Run: router.Reads(openReply)}
	replyForm   = &router.Command{Name: "replied", Options: router.Options(characterID, listenerID, speechOption),
		Secretive: true, Run: router.Writes(sendReply)}
)

func suggestListeners(s *play.Scene, in router.Args, typed string) []string {
	if s.GM && !asOption.Given(in) {
		return suggestGroup(s, in, typed)
	}
	speaker := typingAs(s, in)
	if speaker == nil {
		return nil
	}
	known := rules.Where(spirit.Listeners(s.Game, speaker), rules.Viewer{GM: s.GM}.Knows)
	return text.Suggest(typed, text.Names(known, func(listener *rules.Sheet) string { return listener.Name }))
}

func bespeak(m *play.Move, in router.Args) error {
	m.Unrepeatable()
	if m.GM && !asOption.Given(in) {
		return confide(m, in)
	}
	speaker, err := actor(m.Scene, in)
	if err != nil {
		return err
	}
	target, err := m.Named(listenerOption.In(in))
	if err != nil {
		return err
	}
	return spirit.Bespeak(m.Game, speaker, target, speechOption.In(in))
}

func confide(m *play.Move, in router.Args) error {
	if !listenerOption.Given(in) {
		return refuse.Because("Say whom to tell, with “target”: a name, several, or party. To speak as a character, add “as”.")
	}
	listeners, err := m.Group(listenerOption.In(in))
	if err == nil {
		spirit.Confide(m.Game, listeners, speechOption.In(in))
	}
	return err
}

// hear shows an entry's words to one for whom they were meant.
func hear(s *play.Scene, in router.Args) (reply.Reply, error) {
	seen, err := entrySeen(s, in)
	if err != nil {
		return reply.Reply{}, err
	}
	if !slices.ContainsFunc(seen.Events, func(event rules.Event) bool { return event.Note.Text != "" }) {
		return reply.Reply{}, refuse.Because("Those words were not for any mind of yours, or have been erased.")
	}
	return reply.Say(reading(s, seen)), nil
}

func reading(s *play.Scene, seen *campaign.Entry) reply.Message {
	return reply.Message{
		Private: true, Tone: reply.Psionic, Rows: reply.InRows(report.ReplyButtons(seen, s.User, s.GM)...),
		Body: reply.Abridge(entryLines(seen), reply.LongestBody, "/log has them"),
	}
}

// replier returns the character who replies, or nil for the GM.
func replier(s *play.Scene, in router.Args) (*rules.Sheet, error) {
	if characterID.In(in) == 0 {
		return nil, s.OnlyGM("speak as the GM")
	}
	return pressedFor(s, in)
}

func openReply(s *play.Scene, in router.Args) (reply.Reply, error) {
	_, err := replier(s, in)
	id := reply.ID(replyForm.Name, reply.Digits(characterID.In(in)), reply.Digits(listenerID.In(in)))
	return speechForm(id, "Reply", "Only they and the GM can read it"), err
}

func speechForm(id, title, hint string) reply.Reply {
	field := reply.Field{Label: "Your words", Hint: hint, Longest: speechLength, Paragraph: true}
	return reply.Reply{Form: &reply.Form{ID: id, Title: title, Fields: []reply.Field{field}}}
}

func sendReply(m *play.Move, in router.Args) error {
	speaker, err := replier(m.Scene, in)
	if err != nil {
		return err
	}
	words := speechOption.In(in)
	if listenerID.In(in) == 0 && speaker != nil {
		spirit.TellGM(m.Game, speaker, words)
		return nil
	}
	listener, err := m.Known(listenerID.In(in))
	switch {
	case err != nil:
		return err
	case speaker == nil:
		spirit.Confide(m.Game, []*rules.Sheet{listener}, words)
		return nil
	}
	return spirit.Bespeak(m.Game, speaker, listener, words)
}
