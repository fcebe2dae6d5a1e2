package format1

import (
	"cmp"
	"maps"
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/refuse"
	"psibot/internal/text"
)

// ReadCampaign reads an exported campaign of version 1, compressed or not, a
// record at a time. It refuses one that could not have arisen in play, naming the field.
func ReadCampaign(file []byte) (*campaign.Archive, error) {
	c := newConverter(campaign.BuildArchive())
	var head archive // all but the lists
	// The fields may come in any order, and converting one needs others.
	if err := campaign.ReadFields(file, func(f campaign.Field) error { return c.survey(f, &head) }); err != nil {
		return nil, err
	}
	if err := c.keepHead(&head); err != nil {
		return nil, err
	}
	if err := campaign.ReadFields(file, c.keepList); err != nil {
		return nil, err
	}
	return c.Archive(head.Name, c.counters)
}

func (c *converter) survey(f campaign.Field, head *archive) error {
	switch f.Name {
	case "format", "version", "prompts":
		return f.Skip()
	case "characters":
		return campaign.ReadList(f, func(s *sheet) error {
			c.meetSheet(s)
			return refuse.Outside("the number of characters", len(c.owners), 0, mostCharacters)
		})
	case "log":
		return campaign.ReadList(f, c.keepEntry)
	}
	into := map[string]any{
		"name": &head.Name, "settings": &head.Settings, "clock": &head.Clock, "turns": &head.Turns,
		"counters": &head.Counters, "homebrew": &head.Homebrew, "active": &head.Active,
	}[f.Name]
	if into == nil {
		return refuse.Because("A campaign has no field “%s”.", text.Shorten(f.Name, 40))
	}
	return f.Read(into)
}

const mostCharacters = 1000

func (c *converter) keepList(f campaign.Field) error {
	switch f.Name {
	case "characters":
		return campaign.ReadList(f, c.keepSheet)
	case "prompts":
		return campaign.ReadList(f, c.keepPrompt)
	}
	return f.Skip()
}

func (c *converter) keepSheet(s *sheet) error {
	s.Name = text.Clean(s.Name)
	return campaign.Keep(c.Builder, c.sheet(s))
}

func (c *converter) keepPrompt(p *prompt) error { return campaign.Keep(c.Builder, c.prompt(p)) }

func (c *converter) keepEntry(e *entry) error { return c.Log(c.entry(e), nil) }

func (c *converter) keepHead(a *archive) error {
	c.count(a.Counters)
	err := cmp.Or(campaign.Keep(c.Builder, a.Settings.today()), campaign.Keep(c.Builder, &a.Clock))
	if order := c.turns(&a.Turns); order != nil {
		err = cmp.Or(err, campaign.Keep(c.Builder, order))
	}
	for _, power := range a.Homebrew.Powers {
		err = cmp.Or(err, refuse.At("homebrew", campaign.Keep(c.Builder, power.today())))
	}
	for _, row := range a.Homebrew.Rows {
		c.meetRow(&row)
		err = cmp.Or(err, refuse.At("homebrew", campaign.Keep(c.Builder, row.today())))
	}
	for _, user := range slices.Sorted(maps.Keys(a.Active)) {
		err = cmp.Or(err, campaign.Keep(c.Builder, &campaign.Seat{User: user, Active: a.Active[user]}))
	}
	return err
}

// convert is ReadCampaign for one that is already in memory.
func (a *archive) convert() (*campaign.Archive, error) {
	c := newConverter(campaign.BuildArchive())
	for _, s := range a.Characters {
		c.meetSheet(s)
	}
	errs := slices.Concat(
		[]error{c.keepHead(a)}, each(a.Log, c.keepEntry), each(a.Characters, c.keepSheet), each(a.Prompts, c.keepPrompt))
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return c.Archive(a.Name, c.counters)
}
