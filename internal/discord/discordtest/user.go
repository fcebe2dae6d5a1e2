package discordtest

import (
	"cmp"
	"encoding/json"
	"hash/fnv"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"psibot/internal/console"
)

// ID returns the id of a user, a role, a channel or a server with this name.
func ID(name string) string {
	h := fnv.New32a()
	_, _ = h.Write([]byte(name)) // a hash never fails
	return strconv.FormatUint(1<<60|uint64(h.Sum32())<<22, 10)
}

// A User is someone in a channel. With no Guild, it is a direct message.
type User struct {
	Server               *Server
	Name, Guild, Channel string
	ChannelType          int    // 0 text, 2 voice, 11 a thread or a forum post
	Parent               string // a thread's channel, or any other's category
	Roles                []string
	Manager              bool
	OwnInstall           bool          // the server has not added the bot; the user has
	Late                 time.Duration // how old their interactions are when delivered
	File                 []byte        // what a file option holds
	FileURL              string        // where the file is said to be, if not on the fake
}

// User returns a member of the server "table", in general. The one called gm has Manage Server.
func (s *Server) User(name string) User {
	return User{Server: s, Name: name, Guild: "table", Channel: "general", Parent: "category", Manager: name == "gm"}
}

// Do sends a line, written as at the terminal table, and returns the first response.
func (u User) Do(line string) Message {
	u.Server.tb.Helper()
	return u.Send(line).Message(0)
}

// Send sends a line, and does not wait.
func (u User) Send(line string) *Exchange {
	u.Server.tb.Helper()
	return u.Line(line, "").Deliver()
}

// Line returns the interaction for a line, undelivered. With focus, it asks for suggestions for that option.
func (u User) Line(line, focus string) *Exchange {
	u.Server.tb.Helper()
	name, options, err := console.Parse(line)
	if err != nil {
		u.Server.tb.Fatalf("%s: %v", line, err)
	}
	return u.Command(name, options, focus)
}

// Command is Line for options that have already been read.
func (u User) Command(name string, given map[string]string, focus string) *Exchange {
	u.Server.tb.Helper()
	path, declared := strings.Fields(name), u.Server.Commands()
	for _, word := range path {
		i := slices.IndexFunc(declared, func(c Command) bool { return c.Name == word })
		if i < 0 {
			u.Server.tb.Fatalf("/%s is not registered", name)
		}
		declared = declared[i].Options
	}
	options, attachments := []object{}, object{}
	for _, option := range declared {
		if typed, ok := given[option.Name]; ok {
			options = append(options, u.option(option, typed, focus, attachments))
		}
	}
	if len(path) == 2 {
		options = []object{{"name": path[1], "type": 1, "options": options}}
	}
	kind := slashCommand
	if focus != "" {
		kind = autocomplete
	}
	return u.interaction(kind, object{"id": ID(path[0]), "type": 1, "name": path[0], "options": options, "resolved": object{"attachments": attachments}}, nil)
}

func (u User) option(declared Command, typed, focus string, attachments object) object {
	const integer, boolean, user, role, attachment = 4, 5, 6, 8, 11
	option := object{"name": declared.Name, "type": declared.Type, "value": typed}
	switch {
	case declared.Name == focus:
		option["focused"] = true
	case declared.Type == integer, declared.Type == boolean:
		option["value"] = json.RawMessage(typed)
	case declared.Type == user, declared.Type == role:
		option["value"] = ID(typed)
	case declared.Type == attachment:
		id := u.Server.newID(0)
		u.Server.mu.Lock()
		u.Server.uploads[id] = u.File
		u.Server.mu.Unlock()
		// Its size is left out, so that the bot cannot lean on it.
		option["value"], attachments[id] = id, object{"id": id, "filename": typed, "url": cmp.Or(u.FileURL, u.Server.http.URL+"/files/"+id)}
	}
	return option
}

// Press uses the first button or menu entry on a message whose label contains label.
func (u User) Press(m Message, label string) *Exchange {
	u.Server.tb.Helper()
	for _, c := range m.Controls() {
		data := object{"custom_id": c.CustomID, "component_type": c.Type}
		if c.Type == button && strings.Contains(c.Label, label) {
			return u.interaction(componentUse, data, &m).Deliver()
		}
		for _, entry := range c.Options {
			data["values"] = []string{entry.Value}
			if strings.Contains(entry.Label, label) {
				return u.interaction(componentUse, data, &m).Deliver()
			}
		}
	}
	u.Server.tb.Fatalf("nothing is labelled %q on %+v", label, m)
	return nil
}

func (u User) interaction(kind int, data object, pressed *Message) *Exchange {
	id := u.Server.newID(u.Late)
	x := &Exchange{Token: "interaction-token-" + id, user: u, pressed: pressed, arrived: make(chan struct{}, 1)}
	channel, person := ID(u.Guild+"#"+u.Channel), object{"id": ID(u.Name), "username": u.Name}
	payload := object{
		"id": id, "application_id": AppID, "type": kind, "token": x.Token, "data": data, "channel_id": channel, "user": person,
		"channel":                        object{"id": channel, "type": u.ChannelType, "parent_id": ID(u.Guild + "#" + u.Parent)},
		"authorizing_integration_owners": object{"1": ID(u.Name)},
	}
	if u.Guild != "" {
		permissions, roles := "0", []string{}
		if u.Manager {
			permissions = "32"
		}
		for _, role := range u.Roles {
			roles = append(roles, ID(role))
		}
		delete(payload, "user")
		maps.Copy(payload, object{"guild_id": ID(u.Guild), "member": object{"user": person, "roles": roles, "permissions": permissions}})
		if !u.OwnInstall {
			payload["authorizing_integration_owners"] = object{"0": ID(u.Guild)}
		}
	}
	if pressed != nil {
		flags := 0
		if pressed.Private {
			flags = ephemeral
		}
		// A component newer than discordgo, which it fails to decode.
		payload["message"] = object{"id": pressed.id, "flags": flags, "embeds": pressed.Embeds, "components": []object{{"type": 17}}}
	}
	x.payload = encode(payload)
	u.Server.mu.Lock()
	defer u.Server.mu.Unlock()
	u.Server.exchanges[x.Token] = x
	return x
}
