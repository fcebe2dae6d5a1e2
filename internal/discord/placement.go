package discord

import (
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"

	"psibot/internal/markup"
	"psibot/internal/reply"
)

// An answer later than this gets a message of its own, since nobody would notice an edit.
const stillInView = 2 * time.Minute

// pressed is the message whose button or menu was used, or that opened a form.
type pressed struct {
	ID          snowflake              `json:"id,string"`
	Flags       discordgo.MessageFlags `json:"flags"`
	Content     markup.Text            `json:"content"`
	Components  []shown                `json:"components"`
	Embeds      []embed                `json:"embeds"`
	Attachments []attachment           `json:"attachments"`
}

// shown is what there is to read in a component.
type shown struct {
	Colour     int         `json:"accent_color"`
	Content    markup.Text `json:"content"`
	Components []shown     `json:"components"`
}

func (s shown) text() markup.Text {
	all := s.Content
	for _, inner := range s.Components {
		all = markup.Lines(all, inner.text())
	}
	return all
}

// An embed is how replies were shown before Components V2. Their buttons still work.
type embed struct {
	Title       markup.Text `json:"title"`
	Description markup.Text `json:"description"`
	Colour      int         `json:"color"`
}

func (p *pressed) isV2() bool { return p.Flags&componentsV2 != 0 }

// takes reports whether m can update the pressed message and lose nothing: an edit cannot
// change who sees a message, cannot ping, and cannot undo V2. For Append, it adds the earlier text to m.
func (p *pressed) takes(m *message, press snowflake) bool {
	if p == nil || m.source == nil || m.private() != (p.Flags&discordgo.MessageFlagsEphemeral != 0) {
		return false
	}
	if !m.private() && (m.Mentions.Users != nil || press.made().Sub(p.ID.made()) > stillInView) {
		return false
	}
	switch m.source.Placement {
	case reply.Replace:
		return m.file == nil || !p.isV2()
	case reply.Append:
		return m.file == nil && len(p.Attachments) == 0 && m.prepend(p.withoutControls())
	}
	return false
}

// withoutControls returns what the message says, as containers of text.
func (p *pressed) withoutControls() (containers []component) {
	add := func(colour int, t markup.Text) {
		if !blank(t) {
			inside := []component{textDisplay(t)}
			containers = append(containers, component{Type: containerComponent, Colour: colour, Components: inside})
		}
	}
	for _, c := range p.Components {
		add(c.Colour, c.text())
	}
	lead := p.Content
	for _, e := range p.Embeds {
		add(e.Colour, markup.Lines(lead, texts(&reply.Message{Title: e.Title, Body: e.Description}, nil)[0]))
		lead = ""
	}
	add(0, lead)
	return containers
}

// prepend puts earlier components before the message's own, if they fit.
func (m *message) prepend(earlier []component) bool {
	all := slices.Concat(earlier, m.Components)
	if count, length := measure(all...); count > mostComponents || length > longestText {
		return false
	}
	m.Components = all
	return true
}

// An overwrite is an edit that names every part of a plain message, since a part left out would stay.
type overwrite struct {
	Content     *markup.Text           `json:"content"`
	Embeds      [0]embed               `json:"embeds"`
	Components  []component            `json:"components"`
	Attachments []attachment           `json:"attachments"`
	Mentions    allowedMentions        `json:"allowed_mentions"`
	Flags       discordgo.MessageFlags `json:"flags,omitempty"`
}

// asEdit returns the payload that puts m in place of a deferral or, if there is one, of the message pressed.
func (m *message) asEdit(p *pressed) any {
	edit := *m
	edit.Flags &^= discordgo.MessageFlagsEphemeral
	if p == nil || p.isV2() {
		return &edit
	}
	whole := &overwrite{
		Components:  append([]component{}, m.Components...),
		Attachments: append([]attachment{}, m.Attachments...),
		Mentions:    m.Mentions,
		Flags:       edit.Flags,
	}
	if m.Content != "" {
		whole.Content = &edit.Content
	}
	return whole
}
