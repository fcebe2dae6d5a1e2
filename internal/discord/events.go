package discord

import (
	"cmp"
	"net/url"

	"github.com/bwmarrin/discordgo"
	"github.com/segmentio/encoding/json"

	"psibot/internal/store"
)

type guild struct {
	ID          store.Server `json:"id,string"`
	Unavailable bool         `json:"unavailable"`
}

type ready struct {
	Guilds    []guild `json:"guilds"`
	ResumeURL string  `json:"resume_gateway_url"`
}

// receive runs on the connection's reader, so it waits for nothing.
func (s *session) receive(e *discordgo.Event) {
	var err error
	switch e.Type {
	case "INTERACTION_CREATE":
		s.client.accept(arrival{e.RawData, s.replay.Load()})
	case "GUILD_CREATE", "GUILD_DELETE":
		err = s.receiveGuild(e)
	case "READY":
		err = s.receiveReady(e)
	case "RESUMED":
		s.goLive()
	}
	if err != nil {
		s.client.log.Error("an event is malformed", "type", e.Type, "error", err)
	}
}

func (s *session) receiveGuild(e *discordgo.Event) error {
	var g guild
	err := json.Unmarshal(e.RawData, &g)
	switch {
	case err != nil, g.Unavailable: // which is an outage, not a removal
	case e.Type == "GUILD_DELETE":
		s.client.presences.removed(g.ID)
	default:
		s.client.presences.joined(g.ID)
	}
	return err
}

func (s *session) receiveReady(e *discordgo.Event) error {
	s.identifies.Add(1)
	var r ready
	if err := json.Unmarshal(e.RawData, &r); err != nil {
		return err
	}
	resume, _ := url.Parse(r.ResumeURL) // without one, a resume goes to the usual address
	s.resumeURL.Store(cmp.Or(resume, new(url.URL)))
	s.client.presences.listed(s.shard, r.Guilds)
	s.goLive()
	return nil
}

func (s *session) goLive() {
	s.replay.Store(nil)
	signal(s.ready)
}

// signal leaves a signal in a channel with room for one, unless one is waiting there.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
