package commands

import (
	"slices"

	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/rules"
	"psibot/internal/wording"
)

var _ = slash(&Command{Name: "status", About: "The clock, the turn, what is running, and who is being waited for", run: reads(status)})

var _ = buttons(&Command{Name: "status", Options: []Option{pageOption}, run: reads(status)})

// Each takes a row of buttons, and the other two rows are for the turn or a concert, and the pages.
const promptsPerPage = mostRows - 2

// A player's status is the table's, and anything of their own follows in private.
// The GM's, and any page turned to, is private and whole.
func status(c *call) error {
	if c.gm || c.Button != "" {
		m := c.statusFor(c.reader())
		m.Private, m.Placement = true, reply.Replace
		c.say(m)
		return nil
	}
	c.say(c.statusFor(wording.Reader{Game: c.game}))
	if m := c.ownSecrets(); m.Body != "" {
		c.say(m)
	}
	return nil
}

// ownSecrets is what a player knows of the status, and the table does not.
func (c *call) ownSecrets() Message {
	own, table := c.reader(), wording.Reader{Game: c.game}
	m := Message{Private: true}
	var lines []markup.Text
	for _, p := range c.visiblePrompts(own.Viewer) {
		if line := c.promptLines(own, p); line != c.promptLines(table, p) {
			lines = append(lines, line)
		}
		if p.Audience.Secret && len(m.Rows) < mostRows {
			m.Rows = append(m.Rows, c.statusButtons(p, "", false))
		}
	}
	for _, s := range c.game.Sheets(c.ledger.Running()) {
		open := table.Running(s)
		if secrets := slices.DeleteFunc(own.Running(s), func(line markup.Text) bool { return slices.Contains(open, line) }); len(secrets) > 0 {
			lines = append(append(lines, own.Name(s.ID)), secrets...)
		}
	}
	m.Body = abridge(lines, longestBody, "The sheets have them")
	return m
}

func (c *call) statusFor(reader wording.Reader) Message {
	running, play := c.running(reader)
	if reader.Viewer.GM {
		running = append(c.unnoticed(), running...)
	}
	linePages, prompts := paginate(running, pageLength/2), slices.Collect(slices.Chunk(c.visiblePrompts(reader.Viewer), promptsPerPage))
	pages := max(len(linePages), len(prompts))
	page := c.page(pages)

	m := Message{Title: markup.Escape(c.ledger.Name)}
	var waiting, lines []markup.Text
	if page <= len(prompts) {
		for i, p := range prompts[page-1] {
			prefix := ""
			if len(prompts[page-1]) > 1 {
				prefix = digits(i+1) + ": "
			}
			waiting, m.Tone = append(waiting, markup.Text(prefix)+c.promptLines(reader, p)), reply.Waiting
			m.Rows = append(m.Rows, c.statusButtons(p, prefix, reader.Viewer.GM))
		}
	} else if page == 1 {
		waiting = append(waiting, "No prompt is open.")
	}
	if play != nil {
		m.Rows = append(m.Rows, play)
	}
	if page <= len(linePages) {
		lines = linePages[page-1]
	}
	m.Body = markup.Join("\n\n", c.clockLine(), markup.Lines(waiting...), markup.Lines(lines...))
	if m.Body.Length() > longestBody {
		m.Body = abridge(slices.Concat(waiting, lines), longestBody, "The sheets have them")
	}
	return paged(m, page, pages, c.turnTo("status"))
}

// running returns the turn order and what is under way on each sheet, with their buttons.
func (c *call) running(reader wording.Reader) (lines []markup.Text, play []Button) {
	if turns := c.ledger.Turns(); turns.Whose() != 0 {
		lines = append([]markup.Text{markup.F("⚔️ **Round %d**, waiting for %s", turns.Round, c.whoAnswers(turns.Whose()))}, c.turnLines(reader)...)
		play = append(play, c.nextButton())
	}
	for _, s := range c.game.Sheets(c.ledger.Running()) {
		if !reader.Viewer.Knows(s) {
			continue
		}
		if running := reader.Running(s); len(running) > 0 {
			lines = append(append(lines, markup.Bold(s.Name)), running...)
		}
		if s.Concert != nil && !s.Concert.Begun && len(play) < 2 {
			play = append(play, c.concertButtons(s.Concert)...)
		}
	}
	return lines, play
}

// unnoticed tells the GM of recent uses of Subtlety, which only their users were shown.
func (c *call) unnoticed() (lines []markup.Text) {
	for e := range c.ledger.Unnoticed {
		for _, event := range e.Events {
			if event.Kind == rules.Used {
				lines = append(lines, markup.F("🔒 **#%s** %s", e.Number.String(), tell(e, everything, event).line))
			}
		}
	}
	return lines
}

func (c *call) whoAnswers(character rules.ID) markup.Text {
	if s := c.game.Sheet(character); s != nil && !s.NPC() {
		return mention(s.Owner)
	}
	return "the GM"
}

func (c *call) promptLines(reader wording.Reader, p *rules.Prompt) markup.Text {
	var secret markup.Text
	if p.Question == rules.AcceptOrDefend {
		secret = reader.Event(rules.Event{Kind: rules.Committed, Audience: rules.Only(p.Actor), Actor: p.Actor,
			Power: p.Use.Mode, With: p.Use.With, Amount: p.Use.Energy, Note: rules.Note{Text: p.Use.Note}})
	}
	return markup.Lines(reader.Event(p.Asking()), secret, "Waiting for "+c.whoAnswers(p.Awaited())+".")
}

// statusButtons gives the GM a way to cancel any prompt, in the place of Withdraw.
func (c *call) statusButtons(p *rules.Prompt, prefix string, gm bool) []Button {
	if !gm {
		return c.promptButtons(p, "answer-status", prefix)
	}
	var row []Button
	for _, choice := range p.Choices() {
		if choice != rules.Withdraw && choice != rules.Cancel {
			row = append(row, c.choiceButton(p, choice, "answer-status", prefix))
		}
	}
	return append(row, c.choiceButton(p, rules.Cancel, "answer-status", prefix))
}
