package rules

import (
	"slices"

	"psibot/internal/refuse"
)

// An Effect is a power, a backlash or a mark that is still running. It is kept on
// its Target's sheet and, if it tethers two characters, on its Source's too.
type Effect struct {
	ID     ID     `json:"id,omitzero" cbor:"1,keyasint"`
	Name   string `json:"name,omitzero" cbor:"2,keyasint"`
	Source ID     `json:"source,omitzero" cbor:"3,keyasint,omitzero"` // 0 if no character caused it, or once they are gone
	Target ID     `json:"target" cbor:"4,keyasint"`
	// Aimed at someone with no sheet, so kept on the source's.
	Offstage      bool  `json:"offstage,omitzero" cbor:"5,keyasint,omitzero"`
	Trait         Trait `json:"trait,omitzero" cbor:"6,keyasint,omitzero"`
	Concentration bool  `json:"concentration,omitzero" cbor:"7,keyasint,omitzero"`
	Hostile       bool  `json:"hostile,omitzero" cbor:"8,keyasint,omitzero"` // it holds its target in contact

	Until  Time `json:"until,omitzero" cbor:"9,keyasint,omitzero"`
	Rests  int  `json:"rests,omitzero" cbor:"10,keyasint,omitzero"`
	Rounds int  `json:"rounds,omitzero" cbor:"11,keyasint,omitzero"`

	Threshold int    `json:"threshold,omitzero" cbor:"12,keyasint,omitzero"` // Strained: the least face that tires
	People    int    `json:"people,omitzero" cbor:"13,keyasint,omitzero"`    // Radiant, Blazing
	Victims   []ID   `json:"victims,omitempty" cbor:"14,keyasint,omitempty"` // Blazing
	BurnedIn  int    `json:"burned_in,omitzero" cbor:"15,keyasint,omitzero"` // a round of the order that is not to count
	Holds     string `json:"holds,omitzero" cbor:"16,keyasint,omitzero"`     // Programmed: the mode
	Energy    int    `json:"energy,omitzero" cbor:"17,keyasint,omitzero"`    // Programmed
	Scar      int    `json:"scar,omitzero" cbor:"18,keyasint,omitzero"`      // Scarring, Doomed: the row
	Deprives  bool   `json:"deprives,omitzero" cbor:"19,keyasint,omitzero"`  // until a night's rest

	Row  int    `json:"row,omitzero" cbor:"20,keyasint,omitzero"`    // a backlash's sum
	Cast []int  `json:"cast,omitempty" cbor:"21,keyasint,omitempty"` // the dice of a built-in Cairn power or row
	Text string `json:"text,omitzero" cbor:"22,keyasint,omitzero"`   // the GM's words, for a homebrew one
	Note Note   `json:"note,omitzero" cbor:"23,keyasint,omitzero"`

	Known Audience `json:"known,omitzero" cbor:"-1,keyasint,omitzero"` // who may know that it is there
	Timed Audience `json:"timed,omitzero" cbor:"-2,keyasint,omitzero"` // and when it ends, which gives away its source's score
	Felt  bool     `json:"felt,omitzero" cbor:"-3,keyasint,omitzero"`  // a target who is not in Known still has a symptom to play
}

// A Trait is what the bot enforces for an effect. Without one it is only recorded.
type Trait string

// The traits.
const (
	LockedOut  Trait = "locked out" // no powers of either system
	Strained   Trait = "strained"   // Fatigue on lower faces
	Locked     Trait = "locked"     // no modes, resistance or concert
	Coerced    Trait = "coerced"    // ends with the contact
	Possessed  Trait = "possessed"  // the source's body wastes
	Projected  Trait = "projected"  // likewise, and it regains no energy
	Programmed Trait = "programmed"
	Redacted   Trait = "redacted"
	Radiant    Trait = "radiant"
	Blazing    Trait = "blazing"
	Mark       Trait = "mark"     // the GM's word for it
	Scarring   Trait = "scarring" // a Scar's dice are still to be rolled
	Doomed     Trait = "doomed"   // the next critical save is for their life
)

// A Term is how long an effect lasts. The zero value is until it is ended.
type Term struct {
	Minutes Minutes `json:"minutes,omitzero"`
	Rests   int     `json:"rests,omitzero"`
	Rounds  int     `json:"rounds,omitzero"`
}

// A Cause is why an effect ended.
type Cause string

// The causes.
const (
	Expired   Cause = "expired"
	Released  Cause = "released"
	Replaced  Cause = "replaced"
	Damaged   Cause = "damaged"
	Collapsed Cause = "collapsed"
	Slept     Cause = "slept"
	Barred    Cause = "barred"
	Severed   Cause = "severed"
	Regained  Cause = "regained"
)

// MostEffects is how many effects powers may pile on one sheet.
const MostEffects = 60

// mostFromOnePlayer leaves room for others on a sheet that is not the player's own.
const mostFromOnePlayer = MostEffects / 3

// HasRoom refuses a sheet that can bear no more effects from the source, who may be nil.
func (g *Game) HasRoom(source, bearer *Sheet) error {
	if len(bearer.Effects) >= MostEffects {
		return refuse.Because("%s already bears %d effects, the limit. End some with /effect end.", bearer.Name, MostEffects)
	}
	if len(bearer.Effects) < mostFromOnePlayer || source == nil || source.NPC() || source.Owner == bearer.Owner {
		return nil
	}
	theirs := 0
	for _, e := range bearer.Effects {
		if s := g.Sheet(e.Source); s != nil && s.Owner == source.Owner {
			theirs++
		}
	}
	if theirs >= mostFromOnePlayer {
		return refuse.Because("%s already bears %d effects of yours, the limit. End some with /effect end.", bearer.Name, theirs)
	}
	return nil
}

// Effect returns the first effect on the character that has the trait, or nil.
func (s *Sheet) Effect(trait Trait) *Effect {
	for i, e := range s.Effects {
		if e.Trait == trait && e.Target == s.ID {
			return &s.Effects[i]
		}
	}
	return nil
}

// Tethers reports whether the effect is kept on two sheets.
func (e Effect) Tethers() bool {
	return (e.Concentration || e.Trait == Possessed) && e.Source != e.Target
}

// renews reports whether an effect would only begin an older one again.
func (e Effect) renews(old Effect) bool {
	return e.Name == old.Name && e.Source == old.Source && e.Target == old.Target && e.Trait == old.Trait && e.Row == old.Row &&
		e.Offstage == old.Offstage && e.Holds == old.Holds && e.Note.Text == old.Note.Text && e.Known.Secret == old.Known.Secret
}

// Kept returns the sheet's own copy of an effect, or nil.
func (s *Sheet) Kept(effect ID) *Effect {
	for i := range s.Effects {
		if s.Effects[i].ID == effect {
			return &s.Effects[i]
		}
	}
	return nil
}

// away returns the effect that has taken the character's spirit out of its body, or nil.
func (s *Sheet) away() *Effect {
	for i := range s.Effects {
		if s.Effects[i].wastes(s) {
			return &s.Effects[i]
		}
	}
	return nil
}

// wastes reports whether the effect has taken s's spirit out of its body.
func (e *Effect) wastes(s *Sheet) bool {
	return e.Source == s.ID && (e.Trait == Possessed || e.Trait == Projected)
}

// Begin starts an effect, or renews the same one.
func (g *Game) Begin(e Effect, term Term) {
	e.ID = g.NewID(e.Known.Secret || g.hidden(e.Target))
	if source := g.Sheet(e.Source); e.Concentration {
		g.BreakConcentration(source, Replaced)
	} else if source != nil && e.wastes(source) { // a spirit is in one place at a time
		g.EndEffects(source, Replaced, func(old Effect) bool { return old.wastes(source) })
	}
	e.Rests, e.Rounds = term.Rests, term.Rounds
	if term.Minutes+Minutes(term.Rounds) > 0 {
		e.Until = g.Now().Add(max(term.Minutes, 1)) // rounds outlast no move of the clock
	}
	for _, s := range g.bearers(e) {
		s.Effects = append(slices.DeleteFunc(s.Effects, e.renews), e)
	}
	g.Tell(Event{Target: e.Target, Figures: e.Timed,
		Fact: EffectBegan{Name: e.Name, Trait: e.Trait, Concentration: e.Concentration, Threshold: e.Threshold, Term: term}})
	if e.Trait == Locked {
		g.BreakConcentration(g.Sheet(e.Target), Barred)
	}
}

func (g *Game) bearers(e Effect) []*Sheet {
	if e.Tethers() {
		return g.Sheets([]ID{e.Target, e.Source})
	}
	return g.Sheets([]ID{e.Target})
}

// End stops an effect.
func (g *Game) End(e Effect, cause Cause) {
	g.Remove(e)
	ended := Event{Target: e.Target, Audience: e.Known,
		Fact: EffectEnded{Name: e.Name, Cause: cause, Trait: e.Trait, Offstage: e.Offstage}}
	if cause == Expired {
		ended.Figures = e.Timed
	}
	g.Tell(ended)
}

// Remove takes an effect off its sheets, and tells nothing.
func (g *Game) Remove(e Effect) {
	for _, s := range g.bearers(e) {
		s.Effects = slices.DeleteFunc(s.Effects, func(kept Effect) bool { return kept.ID == e.ID })
	}
}

// EndEffects stops each effect on the sheet for which ends is true.
func (g *Game) EndEffects(s *Sheet, cause Cause, ends func(Effect) bool) {
	for i := 0; i < len(s.Effects); {
		if e := s.Effects[i]; ends(e) {
			g.End(e, cause)
		} else {
			i++
		}
	}
}

// BreakConcentration ends the one mode that the character is holding, if any.
func (g *Game) BreakConcentration(s *Sheet, cause Cause) {
	g.EndEffects(s, cause, func(e Effect) bool { return e.Concentration && e.Source == s.ID })
}

// Compels reports whether the effect has put s under another's will.
func (e Effect) Compels(s *Sheet) bool {
	return (e.Trait == Coerced || e.Trait == Possessed) && e.Target == s.ID && e.Source != s.ID
}

// tellCompulsions reminds the table when one who acts is not their own master.
func (g *Game) tellCompulsions() {
	for _, s := range g.met {
		acts := func(e Event) bool {
			return e.Actor == s.ID && !e.Audience.Secret && (Is[Used](e) || Is[Attacked](e) || Is[TurnBegan](e))
		}
		for _, e := range s.Effects {
			if e.Compels(s) && slices.ContainsFunc(g.events, acts) {
				g.Tell(Event{Actor: s.ID, Audience: e.Known, Note: e.Note, Fact: Compelled{Power: e.Name}})
			}
		}
	}
}

// LowerDefense drops a raised Cairn defence, as its owner's next turn does.
func (g *Game) LowerDefense(s *Sheet) {
	if s.Defense != nil {
		s.Defense = nil
		g.Tell(Event{Actor: s.ID, Fact: DefenseLapsed{}})
	}
}

// MarkWith puts the GM's word on a character.
func (g *Game) MarkWith(name string, target *Sheet, term Term) {
	g.Tell(Event{Target: target.ID, Fact: Marked{Name: name}})
	mark := Effect{Name: name, Target: target.ID, Trait: Mark}
	if o := g.OrderOf(target); o != nil && term.Rounds > 0 {
		mark.BurnedIn = o.comingRound(target.ID) // or "1 round" would end as their turn began, and hinder nothing
	}
	g.Begin(mark, term)
}
