package discord

import (
	"cmp"
	"strconv"

	"github.com/bwmarrin/discordgo"
	"github.com/segmentio/encoding/json"

	"psibot/internal/router"
	"psibot/internal/store"
)

// An interaction is read from the raw event, because discordgo's own type drops
// a thread's parent and who installed the app, and fails on newer components.
type interaction struct {
	ID             snowflake                 `json:"id,string"`
	App            string                    `json:"application_id"`
	Type           discordgo.InteractionType `json:"type"`
	Token          string                    `json:"token"`
	Server         store.Server              `json:"guild_id,string"`
	AppPermissions permissions               `json:"app_permissions"`
	ChannelID      router.Channel            `json:"channel_id"`
	Channel        struct {
		Type   discordgo.ChannelType `json:"type"`
		Parent router.Channel        `json:"parent_id"`
		Thread struct {
			Locked bool `json:"locked"`
		} `json:"thread_metadata"`
	} `json:"channel"`
	Member struct {
		User        user          `json:"user"`
		Roles       []router.Role `json:"roles"`
		Permissions permissions   `json:"permissions"`
	} `json:"member"`
	User      user `json:"user"`
	Installed struct {
		ByServer string `json:"0"`
		ByUser   string `json:"1"`
	} `json:"authorizing_integration_owners"`
	Data struct {
		Name       string        `json:"name"`
		Options    []option      `json:"options"`
		CustomID   string        `json:"custom_id"`
		Values     []string      `json:"values"`
		Components []filledField `json:"components"`
		Resolved   struct {
			Attachments map[string]upload `json:"attachments"`
		} `json:"resolved"`
	} `json:"data"`
	Pressed *pressed `json:"message"`
}

type user struct {
	ID router.User `json:"id"`
}

// permissions is a set of bits, in decimal.
type permissions string

func (p permissions) allow(wanted int64) bool {
	held, _ := strconv.ParseInt(cmp.Or(string(p), "0"), 10, 64) // none, if malformed
	return held&wanted == wanted || held&discordgo.PermissionAdministrator != 0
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

func (c *Client) request(i *interaction) router.Request {
	r := router.Request{
		Receipt: store.Receipt(i.ID),
		Channel: i.ChannelID,
		Place:   i.ChannelID,
		User:    cmp.Or(i.Member.User.ID, i.User.ID),
		Command: i.Data.Name,
		Button:  i.Data.CustomID,
		Picked:  i.Data.Values,
		Filled:  filled(i.Data.Components),
	}
	toPost := postInChannel
	if i.inThread() { // any other channel's parent is its category
		r.Channel = cmp.Or(i.Channel.Parent, r.Channel)
		toPost = postInThread
	}
	// A server that has not added the bot has no campaign, whoever brings the app there.
	if i.Installed.ByServer != "" || i.Installed.ByUser == "" {
		r.Server, r.Roles = i.Server, i.Member.Roles
		r.Manager = i.Member.Permissions.allow(discordgo.PermissionManageServer)
		r.CanPost = i.AppPermissions.allow(toPost) && !i.Channel.Thread.Locked && c.presences.hasBot(i.Server)
	}
	c.readOptions(i, &r)
	return r
}

func (i *interaction) inThread() bool {
	channel := discordgo.Channel{Type: i.Channel.Type}
	return channel.IsThread()
}

func (c *Client) readOptions(i *interaction, r *router.Request) {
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
		if o.Type == discordgo.ApplicationCommandOptionAttachment {
			file := i.Data.Resolved.Attachments[string(o.Value)]
			r.Fetch = func(largest int) ([]byte, error) { return c.download(file, largest) }
		}
	}
}
