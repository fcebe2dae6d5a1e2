package dice

import (
	"fmt"
	"strconv"
)

// startsDie tells the d of "d20" and "dF" from that of "damage".
func (p *parser) startsDie() bool {
	if p.peek(0) != 'd' {
		return false
	}
	word := p.word()
	if len(word) > 1 {
		_, modified := selections[word[2:]]
		return word[1] == 'f' && (modified || word == "df" || word == "dfro" || word == "dfrr" || word == "dfx")
	}
	return true
}

// pool reads dice from their d onward.
func (p *parser) pool(at int, count int64) node {
	p.at++
	d := &pool{count: int(min(count, MostDice+1)), low: 1}
	switch {
	case p.take('%'):
		d.high, d.notation = 100, "d100"
	case p.take('f'):
		d.low, d.high, d.notation = -1, 1, "dF"
	default:
		sides, found := p.number()
		if !found {
			p.fail(p.at, "I expected the number of sides, as in d6, d% or dF")
		} else if sides < 1 || sides > MostSides {
			p.fail(at, fmt.Sprintf("a die has 1 to %d sides", MostSides))
		}
		d.high = int(min(sides, MostSides))
		d.notation = "d" + strconv.Itoa(d.high)
	}
	if count < 1 || count > MostDice {
		p.fail(at, fmt.Sprintf("roll 1 to %d dice", MostDice))
	}
	p.dice += d.count
	d.keepTo = d.count
	for p.modifier(d) {
	}
	switch low, high := d.faces(); {
	case low > high:
		p.fail(at, "every face would be rerolled, for ever")
	case d.explodes && d.low < 0:
		p.fail(at, "Fudge dice cannot explode")
	case d.explodes && low == d.high:
		p.fail(at, "that die would explode for ever")
	}
	if p.err != nil {
		return number(1)
	}
	return d
}

// selections maps each way to write keep or drop to its standard form.
var selections = map[string]string{"k": "kh", "kh": "kh", "kl": "kl", "d": "dl", "dl": "dl", "dh": "dh", "pl": "dl", "ph": "dh"}

// modifier reads one modifier into d, and reports whether there was one.
func (p *parser) modifier(d *pool) bool {
	spaced := p.skipSpace()
	at, word := p.at, p.word()
	selection, selects := selections[word]
	switch {
	case p.peek(0) == '!' && !spaced && !d.explodes:
		p.at++
		d.explodes, p.explodes = true, true
		d.notation += "!"
	case selects:
		p.at += len(word)
		p.selection(d, at, selection, spaced && word == "d")
	case word == "ro" || word == "rr":
		p.at += len(word)
		p.reroll(d, at, word)
	case word == "r":
		p.fail(at, "a bare r means different things in different bots. Write ro to reroll once (d6ro1) or rr to reroll until it passes (d6rr1)")
	case word != "" && word != "x" && !spaced:
		p.fail(at, "I expected kh, kl, dh, dl, ro, rr or !")
	default:
		return false
	}
	return p.err == nil
}

func (p *parser) selection(d *pool, at int, kind string, couldBeDie bool) {
	n, found := p.number()
	if !found {
		n = 1
	}
	have := int64(d.keepTo - d.keepFrom)
	switch keeps := kind[0] == 'k'; {
	case couldBeDie && n > 1:
		p.fail(at, fmt.Sprintf("write +d%d to add a die, or dl%d to drop the lowest", n, n))
	case keeps && (n < 1 || n > have):
		p.fail(at, fmt.Sprintf("you cannot keep %d of %d", n, have))
	case !keeps && n >= have:
		p.fail(at, fmt.Sprintf("dropping %d of %d leaves no dice", n, have))
	case kind == "kh":
		d.keepTo = d.keepFrom + int(n)
	case kind == "kl":
		d.keepFrom = d.keepTo - int(n)
	case kind == "dh":
		d.keepFrom += int(n)
	default:
		d.keepTo -= int(n)
	}
	d.notation += kind + strconv.FormatInt(n, 10)
}

func (p *parser) reroll(d *pool, at int, kind string) {
	relation := p.relation()
	n, found := p.signedNumber()
	switch {
	case !found:
		p.fail(at, "say which faces to reroll, as in ro1 or rr<3")
	case d.reroll.Operator != "":
		p.fail(at, "give dice one reroll rule, such as ro<3")
	}
	d.reroll, d.once = Comparison{"=", n}, kind == "ro"
	if relation != "" && relation != "=" {
		d.reroll.Operator = relation
		kind += relation
	}
	d.notation += kind + strconv.FormatInt(n, 10)
}
