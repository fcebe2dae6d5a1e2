package console

import (
	"io"
	"strings"
)

const sampleParty = `
/character create name:Ghoul system:cairn scores:"12 10 8" hp:5 psionic_dice:2 powers:"Psychic Crush, Mental Barrier" npc:true
/character edit name:Ghoul field:hidden value:false
/homebrew power name:Levitate text:"You drift up to [sum] yd, carrying [dice] others." duration:"[sum] minutes" range:self
as cam
/character create name:Orm system:spirit scores:"9 12 10 12 15 9" level:2 hp:6 items:4 powers:"Mind Sense, Search, Bolt"
as bob
/character create name:Monk system:cairn scores:"11 10 12" hp:5 psionic_dice:4 items:3 powers:"Synapse Overload, Mental Barrier"
as ann
/character create name:Ilse system:both scores:"9 12 10 11 12 15 13" level:2 hp:6 psionic_dice:3 items:3 ` +
	`powers:"Mind Spike, Mind Blank, Levitate, Disable, Drain"
`

const sampleHints = `You are ann, playing Ilse. With you are Monk (bob), Orm (cam) and the GM's Ghoul. Try:

  /act
  /help
  /duel
  /psi power:Levitate dice:1
  /attack mode:"Mind Spike" dice:1 target:Monk defense:"Mind Blank"
  /contact target:Orm mode:Disable note:sight
  as cam
  press Discernment
  /status
`

const hints = "Type " + verbs + ".\nTab completes, /help explains, and Ctrl-D leaves.\n"

// SeatSample makes the sample party, and becomes its first player. It is for an empty store.
func (t *Table) SeatSample() {
	out := t.out
	t.out = io.Discard
	for line := range strings.Lines(sampleParty) {
		t.Do(line)
	}
	t.out, t.shown = out, nil
	t.print(sampleHints)
}

// Greet says how the table is used.
func (t *Table) Greet() { t.print(hints) }
