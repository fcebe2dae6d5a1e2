// Package duel is a practice fight against the bot, by the real rules. Nothing
// is stored: each tap plays the whole duel again from its State, as far as the next question.
package duel

import (
	"errors"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
	"psibot/internal/rules/dice"
	"psibot/internal/rules/referee"
)

// MostRounds is how long a duel lasts before it is a draw.
const MostRounds = 6

// A Screen is where a duel stands.
type Screen struct {
	Title    markup.Text
	Story    []markup.Text // a paragraph for each move since the last choice
	Board    markup.Text
	Question markup.Text
	Options  []Option // none once the duel is over
	Back     *State   // while an action is half chosen
}

// An Option is one answer to a Screen's question.
type Option struct {
	Label string
	About markup.Text
	Next  State
}

type duel struct {
	world
	state  State
	dice   dice.Roller
	taken  int // of the state's choices
	begun  int // what taken was when the last move ended
	taught map[markup.Text]bool
	memory string // what a Search of the foe finds
	screen Screen
}

// errAsking stops a duel at the first question that its state does not answer.
var errAsking = errors.New("the player has yet to choose")

// Play returns the screen that a state leads to.
func Play(state State) (Screen, error) {
	cast := casts[state.System]
	if cast == nil {
		return Screen{}, ErrGarbled
	}
	d := &duel{state: state, dice: dice.Seeded(uint64(state.Seed)), taught: map[markup.Text]bool{}}
	foe := cast[d.dice.Roll(len(cast)-1)]
	d.hero, d.foe, d.memory = character.FromBlock(cast[0]), character.FromBlock(foe), foe.Notes
	d.hero.ID, d.foe.ID, d.hero.Owner = d.NewID(false), d.NewID(false), "player"
	d.screen.Story = []markup.Text{markup.F("You are **%s**. You face **%s**, %s.", d.hero.Name, foe.Name, foe.About)}
	switch err := d.fight(); {
	case errors.Is(err, errAsking):
		d.screen.Title = markup.F("Round %d of %d", min(d.orders[0].Round, MostRounds), MostRounds)
	case err != nil:
		return Screen{}, err
	case d.taken < len(state.choices):
		return Screen{}, ErrGarbled
	default:
		d.screen.Title = "The duel is over: " + d.verdict()
		if d.hero.Able() && d.foe.Able() {
			d.screen.Story = append(d.screen.Story, markup.F("After %d rounds, you are both still standing.", MostRounds))
		}
	}
	d.screen.Board = d.board()
	return d.screen, nil
}

func (d *duel) fight() error {
	err := d.move(func(g *rules.Game) error { return g.StartFight([]*rules.Sheet{d.hero}, []*rules.Sheet{d.foe}) })
	for err == nil && len(d.orders) > 0 {
		switch order := d.orders[0]; {
		case len(d.prompts) > 0:
			err = d.move(d.answer)
		case order.Fight.MoraleDue:
			err = d.move(func(g *rules.Game) error { return g.CheckMorale(order) })
		case order.Round > MostRounds:
			return nil
		case order.Fight.Side == rules.Foes:
			err = d.move(func(g *rules.Game) error { return referee.FoesAct(g, cairn.NoHomebrew, order) })
		case d.state.System == rules.Cairn:
			err = d.move(d.cairnTurn)
		default:
			err = d.move(d.spiritTurn)
		}
	}
	return err
}

func (d *duel) game() *rules.Game { return referee.NewGame(&d.world, rules.DefaultSettings(), d.dice) }

// move makes one move, and tells of it. A step asks all its questions before it changes anything.
func (d *duel) move(step func(*rules.Game) error) error {
	g := d.game()
	g.Sheets(d.Running()) // so that the game settles both, and tells their changes
	if err := step(g); err != nil {
		return err
	}
	d.begun = d.taken
	d.tell(g.Finish())
	return nil
}

func (d *duel) verdict() markup.Text {
	switch {
	case d.hero.Able() == d.foe.Able():
		return "a draw"
	case d.hero.Able():
		return "you win"
	}
	return "you lose"
}

// An offer is an option, with what follows if it is chosen.
type offer struct {
	label string
	about markup.Text
	take  func() error
}

// ask takes the offer that the player chose, or puts the question on the screen if they have yet to.
func (d *duel) ask(question markup.Text, offers []offer) error {
	if d.taken < len(d.state.choices) {
		chosen := int(d.state.choices[d.taken]) - 'a'
		if chosen < 0 || chosen >= len(offers) {
			return ErrGarbled
		}
		d.taken, d.screen.Story = d.taken+1, nil
		return offers[chosen].take()
	}
	d.screen.Question = question
	for i, o := range offers {
		d.screen.Options = append(d.screen.Options, Option{o.label, o.about, d.state.then(i)})
	}
	if d.taken > d.begun {
		d.screen.Back = &State{d.state.System, d.state.Seed, d.state.choices[:d.taken-1]}
	}
	return errAsking
}

// narrow is ask, but for a step that is skipped when it has one choice.
func (d *duel) narrow(question markup.Text, offers []offer) error {
	if len(offers) == 1 {
		return offers[0].take()
	}
	return d.ask(question, offers)
}

// strike is open to a hero whatever has become of their powers.
func (d *duel) strike(g *rules.Game) offer {
	attack := rules.Attack{User: d.hero, Targets: []*rules.Sheet{d.foe}, Weapon: d.hero.BestWeapon()}
	about := markup.F("Free, and always hits: %s to HP, less %d armour.", attack.Weapon.Damage, d.foe.TotalArmor())
	return offer{"Strike", about, func() error { return g.Attack(attack) }}
}
