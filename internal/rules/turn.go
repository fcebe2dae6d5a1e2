package rules

import (
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/rules/dice"
)

// Turns is the turn order. It is empty where turns are not being tracked.
type Turns struct {
	Order   []ID `json:"order,omitempty"`
	Current int  `json:"current,omitzero"`
	Round   int  `json:"round,omitzero"`
	Serial  ID   `json:"serial,omitzero"` // new each turn, so that a Next button works once
}

// MostInTurn is the longest turn order.
const MostInTurn = 100

// Whose returns the character whose turn it is, or 0.
func (t *Turns) Whose() ID {
	if len(t.Order) == 0 {
		return 0
	}
	return t.Order[t.Current]
}

// StartTurns begins round 1.
func (g *Game) StartTurns(order []*Sheet) error {
	*g.Turns() = Turns{Current: -1, Round: 1}
	if err := g.Turns().add(order); err != nil {
		return err
	}
	return g.NextTurn()
}

// JoinTurns puts newcomers last in the order.
func (g *Game) JoinTurns(newcomers []*Sheet) error {
	if g.Turns().Whose() == 0 {
		return errNoTurns
	}
	for _, s := range newcomers {
		g.Tell(Event{Kind: JoinedTurns, Actor: s.ID})
	}
	return g.Turns().add(newcomers)
}

func (t *Turns) add(sheets []*Sheet) error {
	if len(sheets) == 0 {
		return refuse.Because("Name at least one character, like this: Ilse, Monk.")
	}
	for _, s := range sheets {
		if slices.Contains(t.Order, s.ID) {
			return refuse.Because("%s would be in the order twice. Name each character once.", s.Name)
		}
		t.Order = append(t.Order, s.ID)
	}
	TakePart(sheets...)
	return refuse.Outside("The length of a turn order", len(t.Order), 1, MostInTurn)
}

// NextTurn passes the turn to the next character who is not dead.
func (g *Game) NextTurn() error {
	turns := g.Turns()
	if len(turns.Order) == 0 {
		return errNoTurns
	}
	for range turns.Order {
		turns.Current++
		if turns.Current == len(turns.Order) {
			turns.Current, turns.Round = 0, turns.Round+1
		}
		if s := g.Sheet(turns.Whose()); s != nil && s.Condition() != Dead {
			turns.Serial = g.NewID(false)
			g.beginTurn(s, turns.Round)
			return nil
		}
	}
	return refuse.Because("Nobody in the turn order is alive. The GM can start another with /turn start.")
}

var errNoTurns = refuse.Because("Turns are not being tracked. The GM begins with /turn start.")

// EndTurns stops tracking turns.
func (g *Game) EndTurns() error {
	if len(g.Turns().Order) == 0 {
		return errNoTurns
	}
	*g.Turns() = Turns{}
	g.Tell(Event{Kind: TurnsEnded})
	return nil
}

func (g *Game) beginTurn(s *Sheet, round int) {
	TakePart(s)
	g.Tell(Event{Kind: TurnBegan, Actor: s.ID, Amount: round, Manner: string(s.Condition())})
	g.LowerDefense(s)
	s.mayTryAgain()
	for _, e := range slices.Clone(s.Effects) {
		if e.Rounds > 0 {
			g.CountRound(s, e)
		}
	}
}

// CountRound spends one of an effect's rounds. A blaze burns in each.
func (g *Game) CountRound(s *Sheet, e Effect) {
	i := slices.IndexFunc(s.Effects, e.Is)
	if i < 0 {
		return
	}
	s.Effects[i].Rounds--
	if e.Trait == Blazing {
		faces := dice.Throw(g.Dice, 1, 6)
		g.Tell(Event{Kind: Burned, Actor: s.ID, Amount: e.Rounds - 1, Figures: &Figures{Dice: faces}})
		for _, victim := range g.Sheets(e.Victims) {
			if victim.Condition() != Dead {
				g.Hurt(s, victim, faces.Sum())
			}
		}
	}
	if e.Rounds == 1 {
		g.End(e, Expired)
	}
}
