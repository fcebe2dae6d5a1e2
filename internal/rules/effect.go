package rules

import (
	"slices"

	"psibot/internal/refuse"
)

// An Effect is a power or a backlash that is still running. It is kept on its
// Target's sheet and, if it tethers two characters, on its Source's too.
type Effect struct {
	Name          string  `json:"name"`
	Source        ID      `json:"source,omitzero"` // 0 for a backlash, or once the source is gone
	Target        ID      `json:"target"`
	Offstage      bool    `json:"offstage,omitzero"` // aimed at someone with no sheet, so kept on the source's
	Trait         Trait   `json:"trait,omitzero"`
	Concentration bool    `json:"concentration,omitzero"`
	Until         Time    `json:"until,omitzero"`
	Rests         int     `json:"rests,omitzero"`
	Rounds        int     `json:"rounds,omitzero"`
	Ahead         Minutes `json:"ahead,omitzero"`  // how far rests taken alone have put an empty body ahead of the sun
	Amount        int     `json:"amount,omitzero"` // Strained: the least face that tires. Radiant, Blazing: people. Programmed: energy
	Holds         string  `json:"holds,omitzero"`  // Programmed: the mode
	Victims       []ID    `json:"victims,omitempty"`
	Text          string  `json:"text,omitzero"` // a backlash's, or a homebrew power's
	Note          Note    `json:"note,omitzero"`
	Secrets       Secrets `json:"secrets,omitzero"`
}

// Secrets says who may know that an effect is there, whose it is, and when it
// ends, which would give away its source's score.
type Secrets struct {
	Effect Audience `json:"effect,omitzero"`
	Source Audience `json:"source,omitzero"`
	End    Audience `json:"end,omitzero"`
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
)

// Concentrating is the Manner in which an effect begins that must be held.
const Concentrating = "concentration"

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

// HasRoom refuses a sheet that can bear no more effects. It passes nil.
func HasRoom(s *Sheet) error {
	if s != nil && len(s.Effects) >= MostEffects {
		return refuse.Because("%s already bears %d effects, the limit. End some with /effect end.", s.Name, MostEffects)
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

// Is reports whether two effects are one, or the second would only renew the first.
func (e Effect) Is(other Effect) bool {
	return e.Name == other.Name && e.Source == other.Source && e.Target == other.Target &&
		e.Trait == other.Trait && e.Offstage == other.Offstage && e.Holds == other.Holds && e.Note.Text == other.Note.Text
}

// wastes reports whether the effect has taken s's spirit out of its body.
func (e Effect) wastes(s *Sheet) bool {
	return e.Source == s.ID && (e.Trait == Possessed || e.Trait == Projected)
}

// Begin starts an effect, or renews the same one.
func (g *Game) Begin(e Effect, term Term) {
	manner := string(e.Trait)
	if source := g.Sheet(e.Source); e.Concentration {
		g.BreakConcentration(source, Replaced)
		manner = Concentrating
	} else if source != nil && e.wastes(source) { // a spirit is in one place at a time
		g.EndEffects(source, Replaced, func(old Effect) bool { return old.wastes(source) })
	}
	e.Rests, e.Rounds = term.Rests, term.Rounds
	if term.Minutes+Minutes(term.Rounds) > 0 {
		e.Until = g.Now().Add(max(term.Minutes, 1)) // rounds outlast no move of the clock
	}
	for _, s := range g.bearers(e) {
		s.Effects = append(slices.DeleteFunc(s.Effects, e.Is), e)
	}
	g.Tell(Event{Kind: EffectBegan, Target: e.Target, Power: e.Name, Manner: manner, Amount: e.Amount,
		Figures: &Figures{Audience: e.Secrets.End, Term: term}})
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
	audience := e.Secrets.Effect
	if cause != Expired { // the cause would point at the source
		audience = audience.And(e.Secrets.Source)
	}
	ended := Event{Kind: EffectEnded, Audience: audience, Target: e.Target, Power: e.Name, Manner: string(cause), Text: string(e.Trait), Passed: e.Offstage}
	if cause == Expired && e.Secrets.End.Secret {
		ended.Figures = &Figures{Audience: e.Secrets.End}
	}
	g.Tell(ended)
}

// Remove takes an effect off its sheets, and tells nothing.
func (g *Game) Remove(e Effect) {
	for _, s := range g.bearers(e) {
		s.Effects = slices.DeleteFunc(s.Effects, e.Is)
	}
}

// EndEffects stops each effect on the sheet for which ends is true.
func (g *Game) EndEffects(s *Sheet, cause Cause, ends func(Effect) bool) {
	if !slices.ContainsFunc(s.Effects, ends) {
		return
	}
	for _, e := range slices.Clone(s.Effects) {
		if ends(e) {
			g.End(e, cause)
		}
	}
}

// BreakConcentration ends the one mode that the character is holding, if any.
func (g *Game) BreakConcentration(s *Sheet, cause Cause) {
	g.EndEffects(s, cause, func(e Effect) bool { return e.Concentration && e.Source == s.ID })
}

// tellCompulsions reminds the table when one who acts is not their own master.
func (g *Game) tellCompulsions() {
	for _, s := range g.met {
		acts := func(e Event) bool {
			return e.Actor == s.ID && !e.Audience.Secret && (e.Kind == Used || e.Kind == Reached || e.Kind == TurnBegan)
		}
		for _, e := range s.Effects {
			if (e.Trait == Coerced || e.Trait == Possessed) && e.Source != s.ID && slices.ContainsFunc(g.events, acts) {
				g.Tell(Event{Kind: Compelled, Audience: e.Secrets.Effect, Actor: s.ID, Power: e.Name, Note: e.Note})
			}
		}
	}
}

// LowerDefense drops a raised Cairn defence, as its owner's next turn does.
func (g *Game) LowerDefense(s *Sheet) {
	if s.Defense != nil {
		s.Defense = nil
		g.Tell(Event{Kind: DefenseLapsed, Actor: s.ID})
	}
}
