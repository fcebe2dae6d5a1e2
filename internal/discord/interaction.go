package discord

import (
	"cmp"
	"strconv"

	"github.com/bwmarrin/discordgo"
	"github.com/goccy/go-json"

	"psibot/internal/router"
	"psibot/internal/store"
)

// An interaction is read from the raw event, because discordgo's own type drops
// a thread's parent and who installed the app, and fails on newer components.
type interaction struct {
	ID        snowflake                 `json:"id,string"`
	App       string                    `json:"application_id"`
	Type      discordgo.InteractionType `json:"type"`
	Token     string                    `json:"token"`
	Server    store.Server              `json:"guild_id,string"`
	ChannelID router.Channel            `json:"channel_id"`
	Channel   struct {
		Type   discordgo.ChannelType `json:"type"`
		Parent router.Channel        `json:"parent_id"`
	} `json:"channel"`
	Member struct {
		User        user          `json:"user"`
		Roles       []router.Role `json:"roles"`
		Permissions string        `json:"permissions"`
	} `json:"member"`
	User      user `json:"user"`
	Installed struct {
		ByServer string `json:"0"`
		ByUser   string `json:"1"`
	} `json:"authorizing_integration_owners"`
	Data struct {
		option
		CustomID string   `json:"custom_id"`
		Values   []string `json:"values"`
		Resolved struct {
			Attachments map[string]upload `json:"attachments"`
		} `json:"resolved"`
	} `json:"data"`
	Message *struct {
		ID     snowflake              `json:"id,string"`
		Flags  discordgo.MessageFlags `json:"flags"`
		Embeds []embed                `json:"embeds"`
	} `json:"message"`
}

type user struct {
	ID router.User `json:"id"`
}

type option struct {
	Name    string                                 `json:"name"`
	Type    discordgo.ApplicationCommandOptionType `json:"type"`
	Value   scalar                                 `json:"value"`
	Focused bool                                   `json:"focused"`
	Options []option                               `json:"options"`
}

// A scalar is a string, a number or a boolean, as text.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = scalar(data)
	return nil
}

func (i *interaction) request() router.Request {
	r := router.Request{
		Receipt: store.Receipt(i.ID), Channel: i.ChannelID, User: cmp.Or(i.Member.User.ID, i.User.ID),
		Command: i.Data.Name, Button: i.Data.CustomID, Picked: i.Data.Values,
	}
	// A server that has not added the bot has no campaign, whoever brings the app there.
	if i.Installed.ByServer != "" || i.Installed.ByUser == "" {
		permissions, _ := strconv.ParseUint(i.Member.Permissions, 10, 64) // none, if absent
		r.Server, r.Roles, r.Manager = i.Server, i.Member.Roles, permissions&(discordgo.PermissionManageServer|discordgo.PermissionAdministrator) != 0
	}
	// Any other channel's parent is its category.
	if thread := (discordgo.Channel{Type: i.Channel.Type}); thread.IsThread() {
		r.Channel = cmp.Or(i.Channel.Parent, r.Channel)
	}
	given := i.Data.Options
	if len(given) == 1 && given[0].Type == discordgo.ApplicationCommandOptionSubCommand {
		r.Command, given = r.Command+" "+given[0].Name, given[0].Options
	}
	r.Options = make(map[string]string, len(given))
	for _, o := range given {
		r.Options[o.Name] = string(o.Value)
		if o.Focused {
			r.Focus = o.Name
		}
	}
	return r
}
