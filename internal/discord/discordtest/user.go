package discordtest

import (
	"cmp"
	"encoding/json"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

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
	BotMay               int64         // the bot's own permissions in the channel
	OwnInstall           bool          // the server has not added the bot; the user has
	BothInstalls         bool          // both have
	Late                 time.Duration // how old their interactions are when delivered
	File                 []byte        // what a file option holds
	FileURL              string        // where the file is said to be, if not on the fake
}

// User returns a member of the server "table", in general. The one called gm has Manage Server.
func (s *Server) User(name string) User {
	return User{Server: s, Name: name, Guild: "table", Channel: "general", Parent: "category", Manager: name == "gm"}
}

// Do sends a line, written as at the terminal table, and returns the first message in answer.
func (u User) Do(line string) Message {
	u.Server.tb.Helper()
	return u.Send(line).Answer()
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
	data := object{"id": ID(path[0]), "type": 1, "name": path[0], "options": options}
	data["resolved"] = object{"attachments": attachments}
	return u.interaction(kind, data, nil)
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
		option["value"] = id
		attachments[id] = object{"id": id, "filename": typed, "url": cmp.Or(u.FileURL, u.Server.http.URL+"/files/"+id)}
	}
	return option
}

// Press taps what has this label or, failing that, the first whose label contains it.
func (u User) Press(m Message, label string) *Exchange {
	u.Server.tb.Helper()
	i := slices.Index(m.Labels(), label)
	if i < 0 {
		i = slices.IndexFunc(m.Labels(), func(l string) bool { return strings.Contains(l, label) })
	}
	if i < 0 {
		u.Server.tb.Fatalf("nothing is labelled %q among %q on:\n%s", label, m.Labels(), m.Text())
	}
	return u.Tap(m, m.Taps()[i])
}

// Tap uses one of a message's Taps, or several entries of one menu.
func (u User) Tap(m Message, taps ...Tap) *Exchange {
	data := object{"custom_id": taps[0].ID, "component_type": button}
	if taps[0].Value != "" {
		var values []string
		for _, tap := range taps {
			values = append(values, tap.Value)
		}
		data["component_type"], data["values"] = menu, values
	}
	return u.interaction(componentUse, data, &m).Deliver()
}

// Fill submits a form, with a value for each field. It fails the test if Discord's apps would not let those be sent.
func (u User) Fill(form Message, values ...string) *Exchange {
	u.Server.tb.Helper()
	fields := form.Fields()
	if !form.IsForm() || len(fields) != len(values) {
		u.Server.tb.Fatalf("%q does not fill:\n%s", values, form.Text())
	}
	var filled []object
	for i, f := range fields {
		if f.Required && values[i] == "" || utf8.RuneCountInString(values[i]) > cmp.Or(f.Longest, 4000) {
			u.Server.tb.Fatalf("%q cannot be written in %+v", values[i], f)
		}
		input := object{"type": textInput, "custom_id": f.id, "value": values[i]}
		filled = append(filled, object{"type": label, "component": input})
	}
	return u.interaction(modalSubmit, object{"custom_id": form.CustomID, "components": filled}, form.opener).Deliver()
}

func (u User) interaction(kind int, data object, pressed *Message) *Exchange {
	id := u.Server.newID(u.Late)
	x := &Exchange{Token: "interaction-token-" + id, user: u, kind: kind, pressed: pressed, arrived: make(chan struct{}, 1)}
	channel, person := ID(u.Guild+"#"+u.Channel), object{"id": ID(u.Name), "username": u.Name}
	payload := object{
		"id": id, "application_id": AppID, "type": kind, "token": x.Token, "data": data, "channel_id": channel, "user": person,
		"channel":                        object{"id": channel, "type": u.ChannelType, "parent_id": ID(u.Guild + "#" + u.Parent)},
		"authorizing_integration_owners": object{"1": ID(u.Name)},
		"app_permissions":                strconv.FormatInt(u.BotMay, 10),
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
		payload["guild_id"] = ID(u.Guild)
		payload["member"] = object{"user": person, "roles": roles, "permissions": permissions}
		if !u.OwnInstall {
			payload["authorizing_integration_owners"] = object{"0": ID(u.Guild)}
		}
		if u.BothInstalls {
			payload["authorizing_integration_owners"] = object{"0": ID(u.Guild), "1": ID(u.Name)}
		}
	}
	if pressed != nil {
		payload["message"] = object{
			"id": pressed.ID, "flags": pressed.Flags, "content": pressed.Content,
			"embeds": pressed.Embeds, "components": pressed.Components, "attachments": pressed.Attachments,
		}
	}
	x.payload = encode(payload)
	u.Server.mu.Lock()
	defer u.Server.mu.Unlock()
	u.Server.exchanges[x.Token] = x
	return x
}
