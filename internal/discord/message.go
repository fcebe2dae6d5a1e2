package discord

import (
	"bytes"
	"errors"
	"mime/multipart"
	"slices"

	"github.com/bwmarrin/discordgo"

	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/router"
)

// A message is always sent whole, so that it can also replace another.
type message struct {
	Content     markup.Text            `json:"content"`
	Embeds      []embed                `json:"embeds"`
	Components  []component            `json:"components"`
	Mentions    mentions               `json:"allowed_mentions"`
	Flags       discordgo.MessageFlags `json:"flags,omitempty"`
	Attachments []attachment           `json:"attachments,omitempty"`

	file *reply.File
}

// Parse is always empty: only the user named in Users is ever pinged.
type mentions struct {
	Parse [0]string     `json:"parse"`
	Users []router.User `json:"users,omitempty"`
}

type embed struct {
	Title       markup.Text `json:"title,omitempty"`
	Description markup.Text `json:"description,omitempty"`
	Color       int         `json:"color"`
	Image       *image      `json:"image,omitempty"`
}

type image struct {
	URL string `json:"url"`
}

type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

// A component is a row, a button or a menu.
type component struct {
	Type        discordgo.ComponentType `json:"type"`
	Components  []component             `json:"components,omitempty"`
	CustomID    string                  `json:"custom_id,omitempty"`
	Label       string                  `json:"label,omitempty"`
	Style       discordgo.ButtonStyle   `json:"style,omitempty"`
	Placeholder string                  `json:"placeholder,omitempty"`
	Options     []entry                 `json:"options,omitempty"`
	MaxValues   int                     `json:"max_values,omitempty"`
}

type entry struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

var (
	colours = [...]int{reply.Plain: 0x80848e, reply.Psionic: 0x8b7cf6, reply.Waiting: 0xf0b232, reply.Refused: 0xda373c}
	styles  = [...]discordgo.ButtonStyle{reply.Secondary: discordgo.SecondaryButton, reply.Primary: discordgo.PrimaryButton, reply.Danger: discordgo.DangerButton}
)

func newMessage(m reply.Message) (*message, error) {
	out := &message{Embeds: []embed{{Title: m.Title, Description: m.Body, Color: colours[m.Tone]}}, Components: components(m), file: m.File}
	if m.Private {
		out.Flags = discordgo.MessageFlagsEphemeral
	}
	for _, ping := range m.Pings {
		out.Content, out.Mentions.Users = markup.Mention(ping), []router.User{router.User(ping)}
	}
	alt := ""
	if m.Chart != nil {
		picture, err := m.Chart.PNG()
		if err != nil {
			return nil, err
		}
		out.file, alt = &reply.File{Name: "odds.png", Data: picture}, m.Chart.Alt()
		out.Embeds[0].Image = &image{"attachment://" + out.file.Name}
	}
	if out.file != nil {
		out.Attachments = []attachment{{"0", out.file.Name, alt}}
	}
	return out, nil
}

func components(m reply.Message) []component {
	rows := make([]component, 0, len(m.Menus)+len(m.Rows))
	for _, menu := range m.Menus {
		c := component{Type: discordgo.SelectMenuComponent, CustomID: menu.ID, Placeholder: menu.Hint, MaxValues: menu.Most}
		for _, e := range menu.Entries {
			c.Options = append(c.Options, entry{e.Label, e.Value})
		}
		rows = append(rows, component{Type: discordgo.ActionsRowComponent, Components: []component{c}})
	}
	for _, buttons := range m.Rows {
		row := component{Type: discordgo.ActionsRowComponent, Components: make([]component, len(buttons))}
		for i, b := range buttons {
			row.Components[i] = component{Type: discordgo.ButtonComponent, CustomID: b.ID, Label: b.Label, Style: styles[b.Style]}
		}
		rows = append(rows, row)
	}
	return rows
}

func (m *message) private() bool { return m.Flags&discordgo.MessageFlagsEphemeral != 0 }

// extend puts earlier embeds before the message's own, and reports whether they fit.
func (m *message) extend(earlier []embed) bool {
	const mostEmbeds, mostCharacters = 10, 6000
	all, length := slices.Concat(earlier, m.Embeds), 0
	for _, e := range all {
		length += e.Title.Length() + e.Description.Length()
	}
	if len(all) > mostEmbeds || length > mostCharacters {
		return false
	}
	m.Embeds = all
	return true
}

// withFile returns the body for a payload, as a form if it comes with a file.
func withFile[T any](payload T, file *reply.File) (body, error) {
	b, err := jsonBody(payload)
	if err != nil || file == nil {
		return b, err
	}
	var data bytes.Buffer
	form := multipart.NewWriter(&data)
	if err := form.WriteField("payload_json", string(b.data)); err != nil {
		return body{}, err
	}
	part, err := form.CreateFormFile("files[0]", file.Name)
	if err != nil {
		return body{}, err
	}
	_, err = part.Write(file.Data)
	err = errors.Join(err, form.Close())
	return body{form.FormDataContentType(), data.Bytes()}, err
}
