package dice

// A Result is one roll of an expression, with every die.
type Result struct {
	Total int64  `json:"total" cbor:"1,keyasint,omitzero"`
	Parts []Part `json:"parts" cbor:"2,keyasint,omitzero"`
	// Tested is whether the total was compared, and Passed how that went.
	Tested bool  `json:"tested,omitzero" cbor:"3,keyasint,omitzero"`
	Passed bool  `json:"passed,omitzero" cbor:"4,keyasint,omitzero"`
	Tally  Tally `json:"tally,omitzero" cbor:"5,keyasint,omitzero"`
	// Cut is whether parts were trimmed from the end.
	Cut bool `json:"cut,omitzero" cbor:"6,keyasint,omitzero"`
}

// A Tally is how many dice would pass the total's test by themselves, which is
// what some bots mean by 5d10>=8. It is zero where that could not be meant.
type Tally struct {
	Test Comparison `json:"test" cbor:"1,keyasint,omitzero"`
	Dice int        `json:"dice" cbor:"2,keyasint,omitzero"`
}

// A Part is a pool's dice, or the arithmetic and labels between pools.
type Part struct {
	Text    string `json:"text,omitzero" cbor:"1,keyasint,omitzero"`
	Dice    []Die  `json:"dice,omitzero" cbor:"2,keyasint,omitzero"`
	More    int    `json:"more,omitzero" cbor:"3,keyasint,omitzero"`    // dice that were trimmed
	Dropped bool   `json:"dropped,omitzero" cbor:"4,keyasint,omitzero"` // it belongs to a roll that a set did not keep
}

// A Die is one die of a pool.
type Die struct {
	Value     int   `json:"value" cbor:"1,keyasint,omitzero"`
	Rerolled  Faces `json:"rerolled,omitzero" cbor:"2,keyasint,omitzero"` // faces thrown away, or raised or lowered
	Exploded  Faces `json:"exploded,omitzero" cbor:"3,keyasint,omitzero"` // the throws that add up to Value
	Dropped   bool  `json:"dropped,omitzero" cbor:"4,keyasint,omitzero"`
	Successes int   `json:"successes,omitzero" cbor:"5,keyasint,omitzero"` // where dice are counted; a failure is -1
}

func (r *Result) write(text string) { r.Parts = append(r.Parts, Part{Text: text}) }

// A die that explodes more often than this shows only its sum.
const mostThrowsShown = 8

// Trim shares room between results, and returns each as Trimmed leaves it.
func Trim(results []Result, room int) []Result {
	trimmed := make([]Result, len(results))
	for i, result := range results {
		trimmed[i] = result.Trimmed(room / len(results))
	}
	return trimmed
}

// Trimmed returns as much of a result as can be shown in about room characters,
// and always its total. Trimming it again to the same room changes nothing.
func (r Result) Trimmed(room int) Result {
	parts := make([]Part, 0, min(len(r.Parts), 8))
	for _, part := range r.Parts {
		if room < 0 {
			r.Cut = true
			break
		}
		room -= len(part.Text)
		if part.Dice != nil {
			part, room = part.trimmed(room)
		}
		last := len(parts) - 1
		if last >= 0 && part.Dice == nil && parts[last].Dice == nil && parts[last].Dropped == part.Dropped {
			parts[last].Text += part.Text
		} else {
			parts = append(parts, part)
		}
	}
	r.Parts = parts
	return r
}

func (p Part) trimmed(room int) (trimmed Part, left int) {
	shown := make([]Die, 0, min(len(p.Dice), max(room, 1)))
	for _, die := range p.Dice {
		die, room = die.trimmed(room)
		shown = append(shown, die)
		if room < 0 {
			break
		}
	}
	p.More += len(p.Dice) - len(shown)
	p.Dice = shown
	return p, room
}

func (d Die) trimmed(room int) (trimmed Die, left int) {
	const between, marks = len(", "), len("~~~~")
	room -= digits(d.Value) + between
	if d.Dropped || d.Successes != 0 {
		room -= marks
	}
	if len(d.Exploded) > mostThrowsShown {
		d.Exploded = nil
	}
	for _, face := range d.Exploded {
		room -= digits(face) + between
	}
	for i, face := range d.Rerolled {
		room -= digits(face) + marks + len(" ")
		if room < 0 {
			d.Rerolled = d.Rerolled[:i+1]
			break
		}
	}
	return d, room
}

// digits is how many characters n is written in.
func digits(n int) int {
	count := 1
	if n < 0 {
		count++
	}
	for n /= 10; n != 0; n /= 10 {
		count++
	}
	return count
}
