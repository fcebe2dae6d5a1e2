package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/bwmarrin/discordgo"
)

// An application is the bot's settings in the developer portal.
type application struct {
	ID          string              `json:"id"`
	Installs    map[string]struct{} `json:"integration_types_config"`
	EndpointURL string              `json:"interactions_endpoint_url"`
	CodeGrant   bool                `json:"bot_require_code_grant"`
}

func (a *api) application(ctx context.Context) (application, error) {
	return call[application](ctx, a, http.MethodGet, "/applications/@me", body{})
}

// allows reports whether the app may be installed byServer, or byUser.
func (app application) allows(install int) bool {
	_, on := app.Installs[strconv.Itoa(install)]
	return on || len(app.Installs) == 0
}

// check names the setting that would keep the bot from hearing anything.
func (app application) check() error {
	switch {
	case app.EndpointURL != "":
		return errors.New("commands go to a web address and not to this bot; " +
			"clear Interactions Endpoint URL under General Information at " + portal)
	case !app.allows(byServer):
		return errors.New("servers may not add this bot; tick Guild Install under Installation at " + portal)
	}
	return nil
}

// What posting by itself needs, in a channel and in a thread.
const (
	postInChannel int64 = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages
	postInThread  int64 = discordgo.PermissionViewChannel | discordgo.PermissionSendMessagesInThreads
)

// inviteLink also asks for Embed Links and Attach Files, which replies do not need today, in case that changes.
func (app application) inviteLink() string {
	const permissions = postInChannel | postInThread | discordgo.PermissionEmbedLinks | discordgo.PermissionAttachFiles
	const link = "https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d"
	return fmt.Sprintf(link, app.ID, permissions)
}
