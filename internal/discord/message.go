package discord

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/text"
)

// componentsV2 marks a message made only of components. It can never be taken off.
const componentsV2 discordgo.MessageFlags = 1 << 15

// Discord's limits on a message.
const (
	longestContent = 2000 // of a plain one
	mostRows       = 5    // likewise
	longestText    = 4000 // across the components of any other
	mostComponents = 40
	mostPings      = 100
	longestAlt     = 1024
)

// A message is Components V2, or plain content if it has a file. It is always sent whole, so that it can replace another.
type message struct {
	Content     markup.Text            `json:"content,omitempty"`
	Components  []component            `json:"components,omitempty"`
	Mentions    allowedMentions        `json:"allowed_mentions"`
	Flags       discordgo.MessageFlags `json:"flags,omitempty"`
	Attachments []attachment           `json:"attachments,omitempty"`

	source  *reply.Message // nil for a notice
	file    *reply.File
	updates bool // it takes the place of the message that was pressed
}

// Parse is always empty: only those named in Users are ever pinged.
type allowedMentions struct {
	Parse [0]string `json:"parse"`
	Users []string  `json:"users,omitempty"`
}

type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

var colours = [...]int{reply.Plain: 0x80848e, reply.Psionic: 0x8b7cf6, reply.Waiting: 0xf0b232, reply.Refused: 0xda373c}

func newMessage(m *reply.Message, ids commandIDs) (*message, error) {
	out := &message{source: m, file: m.File, Flags: visibility(m), Mentions: allowedMentions{Users: pingable(m.Pings)}}
	alt := ""
	if m.Chart != nil {
		picture, err := m.Chart.PNG()
		if err != nil {
			return nil, err
		}
		out.file = &reply.File{Name: "odds.png", Data: picture}
		alt = text.Shorten(m.Chart.Alt(), longestAlt)
	}
	if out.file == nil {
		out.Flags |= componentsV2
		out.Components = []component{container(m, ids.fit(texts(m, out.Mentions.Users), longestText))}
		return out, nil
	}
	out.Content = content(texts(m, out.Mentions.Users), ids, longestContent)
	out.Components = plainRows(m)
	out.Attachments = []attachment{{"0", out.file.Name, alt}}
	return out, nil
}

// bareMessage is the start of a message's text, with nothing else that Discord could refuse.
func bareMessage(m *reply.Message, ids commandIDs) *message {
	const longest, note = 1500, "-# Discord would not show all of this. " + whereToLook
	return &message{Content: markup.Lines(content(texts(m, nil), ids, longest), note), Flags: visibility(m)}
}

// notice is a private word about the delivery of a reply.
func notice(words markup.Text) *message {
	return &message{Content: words, Flags: discordgo.MessageFlagsEphemeral}
}

func visibility(m *reply.Message) discordgo.MessageFlags {
	if m.Private {
		return discordgo.MessageFlagsEphemeral
	}
	return 0
}

func (m *message) private() bool { return m.Flags&discordgo.MessageFlagsEphemeral != 0 }

func pingable(users []string) (ids []string) {
	for _, id := range users {
		if isSnowflake(id) && !slices.Contains(ids, id) && len(ids) < mostPings {
			ids = append(ids, id)
		}
	}
	return ids
}

// texts returns the pings, title and body as one, and then the text of each block.
func texts(m *reply.Message, pings []string) []markup.Text {
	var mentions, title markup.Text
	for _, id := range pings {
		mentions = markup.Join(" ", mentions, markup.Mention(id))
	}
	if m.Title != "" {
		title = "### " + m.Title
	}
	all := make([]markup.Text, 1, 1+len(m.Blocks))
	all[0] = m.Body
	if mentions != "" || title != "" {
		all[0] = markup.Lines(mentions, title, m.Body)
	}
	for _, block := range m.Blocks {
		all = append(all, block.Text)
	}
	return all
}

func content(parts []markup.Text, ids commandIDs, limit int) markup.Text {
	return ids.fit([]markup.Text{markup.Lines(parts...)}, limit)[0]
}
