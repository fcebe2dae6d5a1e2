package report

import (
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
)

// The limits on a recap.
const (
	mostRecalled  = 200 // entries
	longestRecall = 700 // characters of one, beside its words
	partsPerPage  = 30
)

// Recap is one page of what awaits the caller, and then of what they have missed:
// all since their last move or, if that is earlier and not 0, since unread.
func Recap(s *play.Scene, unread campaign.Moment, lead markup.Text, pager reply.Pager) reply.Message {
	missed, subtle := missed(s, unread)
	awaiting := append(awaiting(s), subtle...)
	m := reply.Message{Private: true, Title: markup.F("Your recap of %s", s.Ledger.Name), Body: lead}
	if awaiting != nil {
		m.Tone = reply.Waiting
	}
	pages := paginate(slices.Concat(
		headed(awaiting, "**Waiting for you**", "Nothing is waiting for you."),
		headed(missed, "**Since your last move**", "Nothing has happened since your last move.")))
	m.Blocks = pages[pager.Of(len(pages))-1]
	return pager.Number(m, len(pages))
}

func headed(blocks []reply.Block, heading, otherwise markup.Text) []reply.Block {
	if blocks == nil {
		return []reply.Block{{Text: otherwise}}
	}
	blocks[0].Text = markup.Lines(heading, blocks[0].Text)
	return blocks
}

// paginate gives each page as many blocks as fit, and none the same button twice.
func paginate(blocks []reply.Block) [][]reply.Block {
	var pages [][]reply.Block
	var shown []reply.Button
	length, parts := 0, 0
	for _, block := range blocks {
		needs := 2 + len(block.Buttons)
		if pages == nil || length+block.Text.Length() > reply.PageLength || parts+needs > partsPerPage {
			pages, shown, length, parts = append(pages, nil), nil, 0, 0
		}
		block.Buttons = slices.DeleteFunc(block.Buttons, func(b reply.Button) bool { return slices.Contains(shown, b) })
		pages[len(pages)-1] = append(pages[len(pages)-1], block)
		shown, length, parts = append(shown, block.Buttons...), length+block.Text.Length(), parts+needs
	}
	return pages
}

func awaiting(s *play.Scene) (blocks []reply.Block) {
	theirs := func(character rules.ID) bool {
		if sheet := s.Game.Sheet(character); sheet != nil && !sheet.NPC() {
			return sheet.Owner == s.User
		}
		return s.GM
	}
	for _, p := range s.Prompts(s.Viewer()) {
		if theirs(p.Awaited()) {
			blocks = append(blocks, Prompt(s, s.Reader(), p))
		}
	}
	for _, o := range s.Ledger.Orders() {
		if slices.ContainsFunc(o.Awaited(), theirs) || s.GM && o.Fight != nil && o.Fight.MoraleDue {
			blocks = append(blocks, turnFromAfar(s, o))
		}
	}
	for _, e := range s.Ledger.Unanswered() {
		if q, _ := e.Query(); s.GM || theirs(q.Searched) {
			blocks = append(blocks, query(s, e, q))
		}
	}
	return blocks
}

// turnFromAfar points to an order's own place if that is elsewhere, since Act acts here.
func turnFromAfar(s *play.Scene, o *rules.Order) reply.Block {
	block := Turn(s, o)
	if o != s.Game.OrderHere() && o.Place != "" {
		block.Text = markup.Lines(block.Text, "It is in "+markup.Channel(string(o.Place))+".")
		block.Buttons = slices.DeleteFunc(block.Buttons, func(b reply.Button) bool { return b == ActButton() })
	}
	return block
}

func query(s *play.Scene, e *campaign.Entry, q spirit.Query) reply.Block {
	block := reply.Block{
		Text:    markup.F("✍️ What does %s's %s find?", markup.Bold(e.Card(q.Asker).Name), q.Mode),
		Buttons: []reply.Button{WriteButton(e.Number)},
	}
	for _, event := range e.Events {
		if line := Word(e, e.Viewer(s.User, s.GM), event); rules.Is[rules.Used](event) {
			block.Text = markup.Lines(block.Text, line.Whole())
		}
	}
	if s.GM && q.Prompt == 0 {
		block.Buttons = append(block.Buttons, reply.Press("Skip", reply.Secondary, "waive", e.Number.String()))
	}
	return block
}

// missed also returns the subtle uses among them, since the GM was sent here for those.
func missed(s *play.Scene, unread campaign.Moment) (blocks, subtle []reply.Block) {
	moved := false
	for e := range s.Ledger.Log(campaign.Number{}, nil) {
		if moved = moved || e.User == s.User; moved && (unread == 0 || campaign.Moment(e.When) < unread) {
			break
		}
		seen := e.SeenBy(e.Viewer(s.User, s.GM))
		if seen == nil || e.User == s.User {
			continue
		}
		if seen.Events = slices.DeleteFunc(seen.Events, changesTurn); len(seen.Events) == 0 {
			continue
		}
		if len(blocks) == mostRecalled {
			blocks = append(blocks, reply.Block{Text: markup.F("What came before these is in %s.", markup.Command("log"))})
			break
		}
		blocks = append(blocks, recalled(s, seen))
		if _, asks := e.Query(); s.GM && !asks && !e.Undone {
			for _, line := range Unnoticed(e) {
				subtle = append(subtle, reply.Block{Text: line})
			}
		}
	}
	slices.Reverse(blocks)
	slices.Reverse(subtle)
	return blocks, subtle
}

// Unnoticed returns an entry's uses of Subtlety, which only their users were shown. It is for the GM.
func Unnoticed(e *campaign.Entry) (lines []markup.Text) {
	for _, event := range e.Events {
		if used, ok := event.Fact.(rules.Used); ok && event.Audience.Secret && slices.Contains(used.With, rules.Subtlety) {
			lines = append(lines, markup.F("🔒 **#%s** %s", markup.Text(e.Number.String()), Word(e, Everything, event).Whole()))
		}
	}
	return lines
}

func changesTurn(e rules.Event) bool {
	return rules.Is[rules.TurnBegan](e) || rules.Is[rules.SideBegan](e)
}

func recalled(s *play.Scene, seen *campaign.Entry) reply.Block {
	var when markup.Text
	if seen.When != 0 {
		when = markup.Moment(campaign.Moment(seen.When).Unix())
	}
	block := reply.Block{
		Text: reply.Abridge(append([]markup.Text{heading(seen, when)}, Lines(seen)...), longestRecall+RoomForWords(seen),
			"/log has them"),
		Buttons: ReplyButtons(seen, s.User, s.GM),
	}
	for _, event := range seen.Events {
		if used, ok := event.Fact.(rules.Used); ok && used.Power == spirit.Publish && !event.Audience.Secret {
			block.Buttons = append(block.Buttons, PublishedButton(event.Actor))
		}
	}
	return block
}

// Dropped tells the GM of the posts that were given up.
func Dropped(posts []campaign.Dropped) (said markup.Text) {
	for _, d := range posts {
		what := "post in " + markup.Channel(string(d.Place))
		if d.To != "" {
			what = "send a direct message to " + Mention(d.To)
		}
		said = markup.Lines(said, markup.F("⚠️ %s I could not %s: %s.", markup.Moment(d.When.Unix()), what, d.Why))
	}
	return said
}
