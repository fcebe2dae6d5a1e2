package format1

import (
	"cmp"
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/spirit"
)

// A converter turns one campaign's records into today's. It fills in what format 1 did not
// store, so it must first meet every sheet and homebrew row, and should take the log before the rest.
type converter struct {
	*campaign.Builder
	counters campaign.Counters
	gms      []rules.User
	owners   map[rules.ID]rules.User
	rows     map[string]int        // the sum of each backlash, by its title
	writers  map[string]rules.User // who last wrote each note
	effects  map[identity]rules.ID
	order    rules.ID
}

func newConverter(b *campaign.Builder) *converter {
	c := &converter{Builder: b, owners: map[rules.ID]rules.User{}, rows: map[string]int{},
		writers: map[string]rules.User{}, effects: map[identity]rules.ID{}}
	for sum := cairn.LowestRow; sum <= cairn.HighestRow; sum++ {
		row, _ := cairn.Table(cairn.NoHomebrew).Row(rules.DefaultSettings(), sum)
		c.rows[row.Title()] = sum
	}
	return c
}

func (c *converter) meetSheet(s *sheet) { c.owners[s.ID] = s.Owner }

func (c *converter) meetRow(b *backlash) { c.rows[b.today().Title()] = b.Sum }

// count takes up the ids where format 1 left off.
func (c *converter) count(old counters) {
	const most = 1<<31 - 1<<20 // doubled, it is still an id, and one that the audit refuses
	c.counters = campaign.Counters{Public: rules.ID(2 * min(old.Public, most)), Entry: old.Entry.today()}
	if old.Secret > 0 {
		c.counters.Secret = rules.ID(2*min(old.Secret, most) - 1)
	}
}

func (c *converter) newID(secret bool) rules.ID {
	if secret {
		c.counters.Secret = (c.counters.Secret + 1) | 1
		return c.counters.Secret
	}
	c.counters.Public += 2
	return c.counters.Public
}

// orderID is the one id of the campaign's turn order, as it is and as any undo would bring it back.
func (c *converter) orderID() rules.ID {
	if c.order == 0 {
		c.order = c.newID(false)
	}
	return c.order
}

// turns returns nil if none were being tracked. With no Place, the order goes on wherever the campaign is played.
func (c *converter) turns(t *turns) *rules.Order {
	if len(t.Order) == 0 {
		return nil
	}
	return &rules.Order{ID: c.orderID(), Members: t.Order, Current: t.Current, Round: t.Round, Serial: t.Serial}
}

func (c *converter) prompt(p *prompt) *rules.Prompt {
	old, words := p.Use, note{Text: p.Use.Note}
	// Format 1 worked out who might read the note each time that it was shown.
	mode, byNPC := spirit.Find(old.Mode), c.owners[p.Actor] == ""
	if mode != nil && (mode.Memory || mode.Unspoken && byNPC || slices.Contains(old.With, spirit.Program)) {
		words.Audience = audience{Secret: true, To: []rules.ID{p.Actor}}
	}
	return &rules.Prompt{
		ID: p.ID, Revision: p.Revision, Question: p.Question, Audience: p.Audience.today(),
		Actor: p.Actor, Target: p.Target, Points: p.Points, Felled: p.Felled,
		Use: rules.Use{Mode: old.Mode, Energy: old.Energy, With: old.With, Target: old.Target,
			Note: c.noteOf(p.Actor, words), Mass: old.Mass, Forcing: old.Forcing},
	}
}

// noteOf credits a character's note to their player, or else to whoever the log shows writing it.
func (c *converter) noteOf(character rules.ID, n note) rules.Note {
	return n.by(cmp.Or(c.owners[character], c.writers[n.Text]))
}

func (n note) by(writer rules.User) rules.Note {
	if n.Text == "" {
		return rules.Note{}
	}
	return rules.Note{Text: n.Text, By: writer, Audience: n.Audience.today()}
}

func (a audience) today() rules.Audience { return rules.Audience{Secret: a.Secret, To: a.To} }

func (n number) today() campaign.Number { return campaign.Number{Public: n.Public, Aside: n.Aside} }

func (s *settings) today() *rules.Settings {
	today := rules.DefaultSettings()
	today.Backlash, today.Series, today.Unguarded = s.Backlash, s.Series, s.Unguarded
	today.Modifiers, today.Trust = s.Modifiers, s.Trust
	return &today
}

func (p *power) today() *cairn.Power {
	return &cairn.Power{Name: p.Name, Text: p.Text, Duration: p.Duration, Range: p.Range}
}

func (b *backlash) today() *cairn.Backlash {
	return &cairn.Backlash{Sum: b.Sum, Name: b.Name, Text: b.Text, Effect: b.Effect}
}

// each converts a list, and leaves an empty one nil.
func each[Old, New any](list []Old, convert func(Old) New) (converted []New) {
	for _, old := range list {
		converted = append(converted, convert(old))
	}
	return converted
}
