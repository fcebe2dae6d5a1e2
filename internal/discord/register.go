package discord

import (
	"context"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"

	"psibot/internal/commands"
	"psibot/internal/router"
)

// A registration adds the two fields that discordgo v0.28.1 lacks.
type registration struct {
	Name             string                                `json:"name"`
	Description      string                                `json:"description"`
	Options          []*discordgo.ApplicationCommandOption `json:"options,omitempty"`
	Contexts         []int                                 `json:"contexts"`
	IntegrationTypes []int                                 `json:"integration_types"`
}

// Where a command is offered, and who may have installed the app for it.
const (
	inServers, inBotDMs, inOtherDMs = 0, 1, 2
	byServer, byUser                = 0, 1
)

// register replaces the bot's commands, and returns their ids.
func (a *api) register(ctx context.Context, app application) (commandIDs, error) {
	// Discord refuses the whole list if it offers an install that the portal has switched off.
	list, err := encode(registrations(app.allows(byUser)), nil)
	if err != nil {
		return nil, err
	}
	registered, err := call[[]registeredCommand](ctx, a, http.MethodPut, "/applications/"+app.ID+"/commands", list)
	ids := commandIDs{}
	for _, command := range registered {
		ids[command.Name] = command.ID
	}
	return ids, err
}

type registeredCommand struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func registrations(userInstalls bool) (list []*registration) {
	for _, command := range commands.All() { // sorted, so a group's subcommands are together
		name, sub, grouped := strings.Cut(command.Name, " ")
		if len(list) == 0 || list[len(list)-1].Name != name {
			list = append(list, &registration{Name: name, Contexts: []int{inServers}, IntegrationTypes: []int{byServer}})
		}
		r := list[len(list)-1]
		if command.Anywhere && userInstalls {
			r.Contexts, r.IntegrationTypes = []int{inServers, inBotDMs, inOtherDMs}, []int{byServer, byUser}
		} else if command.Anywhere {
			r.Contexts = []int{inServers, inBotDMs}
		}
		if !grouped {
			r.Description, r.Options = command.About, options(command.Name)
			continue
		}
		r.Description = commands.Groups[name]
		r.Options = append(r.Options, &discordgo.ApplicationCommandOption{
			Type:        discordgo.ApplicationCommandOptionSubCommand,
			Name:        sub,
			Description: command.About,
			Options:     options(command.Name),
		})
	}
	return list
}

var optionTypes = map[router.Type]discordgo.ApplicationCommandOptionType{
	router.Text:       discordgo.ApplicationCommandOptionString,
	router.Number:     discordgo.ApplicationCommandOptionInteger,
	router.Flag:       discordgo.ApplicationCommandOptionBoolean,
	router.UserID:     discordgo.ApplicationCommandOptionUser,
	router.RoleID:     discordgo.ApplicationCommandOptionRole,
	router.Attachment: discordgo.ApplicationCommandOptionAttachment,
}

func options(commandName string) (list []*discordgo.ApplicationCommandOption) {
	for _, o := range commands.Find(commandName).Options {
		option := &discordgo.ApplicationCommandOption{
			Type:         optionTypes[o.Type],
			Name:         o.Name,
			Description:  o.About,
			Required:     o.Required,
			Autocomplete: o.Suggests(),
		}
		for _, choice := range o.Choices {
			option.Choices = append(option.Choices, &discordgo.ApplicationCommandOptionChoice{Name: choice, Value: choice})
		}
		if o.Type == router.Number {
			option.MinValue, option.MaxValue = new(float64(o.Min)), float64(o.Max)
		} else if o.Type == router.Text && o.Choices == nil {
			option.MaxLength = o.Longest()
		}
		list = append(list, option)
	}
	return list
}
