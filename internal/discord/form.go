package discord

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"psibot/internal/reply"
	"psibot/internal/text"
)

// Discord's limits on a modal.
const (
	mostFields       = 5
	longestTitle     = 45 // and a field's label
	longestFieldHint = 100
	longestAnswer    = 4000
)

type modal struct {
	CustomID string  `json:"custom_id"`
	Title    string  `json:"title"`
	Fields   []field `json:"components"`
}

type field struct {
	Type  discordgo.ComponentType `json:"type"`
	Label string                  `json:"label"`
	Input textInput               `json:"component"`
}

type textInput struct {
	Type        discordgo.ComponentType  `json:"type"`
	CustomID    string                   `json:"custom_id"` // the field's place in the form
	Style       discordgo.TextInputStyle `json:"style"`
	Placeholder string                   `json:"placeholder,omitempty"`
	MaxLength   int                      `json:"max_length,omitempty"`
	Required    bool                     `json:"required"`
}

func newModal(form *reply.Form) *modal {
	m := &modal{CustomID: form.ID, Title: shortLabel(form.Title, longestTitle)}
	for i, f := range form.Fields[:min(len(form.Fields), mostFields)] {
		input := textInput{
			Type:        discordgo.TextInputComponent,
			CustomID:    strconv.Itoa(i),
			Style:       discordgo.TextInputShort,
			Placeholder: text.Shorten(f.Hint, longestFieldHint),
			MaxLength:   min(f.Longest, longestAnswer),
			Required:    !f.Optional,
		}
		if f.Paragraph {
			input.Style = discordgo.TextInputParagraph
		}
		m.Fields = append(m.Fields, field{labelComponent, shortLabel(f.Label, longestTitle), input})
	}
	return m
}

// A filledField is a field as it comes back.
type filledField struct {
	Input struct {
		CustomID string `json:"custom_id"`
		Value    string `json:"value"`
	} `json:"component"`
}

// filled returns what was written, in the form's order.
func filled(fields []filledField) (values []string) {
	slices.SortFunc(fields, func(a, b filledField) int { return cmp.Compare(a.Input.CustomID, b.Input.CustomID) })
	for _, f := range fields {
		values = append(values, f.Input.Value)
	}
	return values
}
