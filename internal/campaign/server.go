package campaign

import (
	"slices"
	"time"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/store"
	"psibot/internal/text"
)

// The limits on a server's campaigns.
const (
	MostCampaigns = 100
	MostGMs       = 25
	LongestName   = 64
)

// An ID names a campaign within a server. It is never reused.
type ID uint32

// A Channel is where a command was given; for a thread, that is its parent.
type Channel string

// A Role is a Discord role.
type Role string

// A Campaign is one game's listing. Until it names a GM, Manage Server makes one.
type Campaign struct {
	ID    ID           `json:"id"`
	Name  string       `json:"name"`
	Users []rules.User `json:"users,omitempty"`
	Roles []Role       `json:"roles,omitempty"`
	// Founded is when it was made or imported, in Unix milliseconds.
	Founded int64 `json:"founded,omitzero"`
}

// NamesGMs reports whether it has a GM of its own.
func (c Campaign) NamesGMs() bool { return len(c.Users)+len(c.Roles) > 0 }

// home is a server's own record. A server needs no set-up because its zero
// value, and a missing listing, stand for one campaign in every channel.
type home struct {
	Default ID `json:"default,omitzero"`
	Last    ID `json:"last,omitzero"`
}

// A Server is one server's records, during one command.
type Server struct {
	tx   *store.Tx
	home home
	now  time.Time
}

// OpenServer reads a server's own record.
func OpenServer(tx *store.Tx, now time.Time) *Server {
	s := &Server{tx: tx, now: now}
	s.home, _ = get[home](tx, homeKey)
	return s
}

// Default is the campaign of every channel that no other has taken.
func (s *Server) Default() ID { return s.home.Default }

// At returns the campaign that a channel plays.
func (s *Server) At(channel Channel) Campaign {
	id, bound := get[ID](s.tx, channelKeys+string(channel))
	if !bound {
		id = s.home.Default
	}
	return s.listing(id)
}

func (s *Server) listing(id ID) Campaign {
	if c, found := get[Campaign](s.tx, idKey(listingKeys, id)); found {
		return c
	}
	return Campaign{ID: id, Name: "Main"}
}

// Find returns a campaign by its id.
func (s *Server) Find(id ID) (Campaign, bool) {
	return s.listing(id), id == s.home.Default || s.tx.Get(idKey(listingKeys, id)) != nil
}

// Campaigns lists them, the default first.
func (s *Server) Campaigns() []Campaign {
	others := slices.DeleteFunc(all[Campaign](s.tx, listingKeys), func(c Campaign) bool { return c.ID == s.home.Default })
	return append([]Campaign{s.listing(s.home.Default)}, others...)
}

// Channels returns the channels that each campaign has taken.
func (s *Server) Channels() map[ID][]Channel {
	channels := map[ID][]Channel{}
	for channel, data := range s.tx.Scan(channelKeys, "") {
		var id ID
		decode(s.tx, data, &id)
		channels[id] = append(channels[id], Channel(channel))
	}
	return channels
}

// Save writes a listing.
func (s *Server) Save(c Campaign) { put(s.tx, idKey(listingKeys, c.ID), c) }

// Bind gives a channel to a campaign.
func (s *Server) Bind(channel Channel, id ID) {
	if id == s.home.Default {
		s.tx.Put(channelKeys+string(channel), nil)
	} else {
		put(s.tx, channelKeys+string(channel), id)
	}
}

// CheckName refuses a name that is blank, or that another campaign than this one has.
func (s *Server) CheckName(name string, this ID) error {
	if text.Fold(name) == "" || text.Length(name) > LongestName {
		return refuse.Because("A campaign's name needs 1 to %d visible characters.", LongestName)
	}
	for _, c := range s.Campaigns() {
		if c.ID != this && text.Fold(c.Name) == text.Fold(name) {
			return refuse.Because("This server already has a campaign called %s. Choose another name, or play that one here with /campaign bind.",
				c.Name)
		}
	}
	return nil
}

// Create starts a campaign in a channel.
func (s *Server) Create(name string, gm rules.User, channel Channel) (Campaign, error) {
	if err := s.CheckName(name, s.home.Last+1); err != nil {
		return Campaign{}, err
	}
	if len(s.Campaigns()) >= MostCampaigns {
		return Campaign{}, refuse.Because("This server has %d campaigns, the limit. Export and delete one first.", MostCampaigns)
	}
	c := Campaign{ID: s.newID(), Name: name, Users: []rules.User{gm}, Founded: s.now.UnixMilli()}
	s.Save(c)
	s.Bind(channel, c.ID)
	return c, nil
}

func (s *Server) newID() ID {
	s.home.Last++
	put(s.tx, homeKey, s.home)
	return s.home.Last
}

// Delete removes a campaign. Its channels go back to the default one, which,
// if that is the one deleted, starts again empty.
func (s *Server) Delete(id ID) {
	if id == s.home.Default {
		s.renumber(id)
	} else {
		s.handOver(id, s.home.Default)
	}
}

// renumber deletes a campaign and gives its channels to a new id, which no old button names.
func (s *Server) renumber(id ID) ID {
	if id == s.home.Default {
		s.home.Default = s.home.Last + 1
	}
	heir := s.newID()
	s.handOver(id, heir)
	return heir
}

func (s *Server) handOver(id, heir ID) {
	for _, channel := range s.Channels()[id] {
		s.Bind(channel, heir)
	}
	s.tx.Put(idKey(listingKeys, id), nil)
	s.tx.Clear(idKey(contentKeys, id))
}
