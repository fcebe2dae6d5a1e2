package rules

// An Event is one thing that happened: a Fact, whom it concerns, and who may know of it.
type Event struct {
	Fact     Fact     `json:"-" cbor:"-"` // its kind is filed beside it
	Actor    ID       `json:"actor,omitzero" cbor:"2,keyasint,omitzero"`
	Target   ID       `json:"target,omitzero" cbor:"3,keyasint,omitzero"`
	Audience Audience `json:"audience,omitzero" cbor:"4,keyasint,omitzero"`
	Figures  Audience `json:"figures,omitzero" cbor:"5,keyasint,omitzero"` // who may know more than the Fact's Bare form
	At       Time     `json:"at,omitzero" cbor:"6,keyasint,omitzero"`      // within a skip of the clock
	Note     Note     `json:"note,omitzero" cbor:"7,keyasint,omitzero"`

	// Withheld marks the copy for a viewer who may not know the figures.
	Withheld bool `json:"-" cbor:"-"`
}

// HasSecret reports whether any part of the event is kept from the table.
func (e Event) HasSecret() bool {
	return e.Audience.Secret || e.Figures.Secret || e.Note.Audience.Secret
}

// A Fact is a struct that embeds Told, one type for each kind of event. Facts
// are stored, so a type's name, its fields and its place in its list never change.
type Fact interface{ told() }

// Told marks a struct as a Fact.
type Told struct{}

func (Told) told() {}

// A Figured fact has numbers that fewer may know than know of it.
type Figured interface {
	// Bare returns what is left without them.
	Bare() Fact
}

// A Personal fact holds words that its actor's player chose.
type Personal interface {
	// Anonymous returns what is left without them.
	Anonymous() Fact
}

// Is reports whether an event is of the kind F.
func Is[F Fact](e Event) bool {
	_, is := e.Fact.(F)
	return is
}

// A Note is someone's own words: a limb, a question, a memory.
type Note struct {
	Text     string   `json:"text,omitzero" cbor:"1,keyasint,omitzero"`
	By       User     `json:"by,omitzero" cbor:"2,keyasint,omitzero"` // so that they can be erased
	Audience Audience `json:"audience,omitzero" cbor:"3,keyasint,omitzero"`
}

// Note returns words of whoever is making the move.
func (g *Game) Note(words string) Note {
	if words == "" {
		return Note{}
	}
	return Note{Text: words, By: g.Mover}
}

// For returns the note as the secret of an audience.
func (n Note) For(a Audience) Note {
	if n.Text != "" {
		n.Audience = a
	}
	return n
}
