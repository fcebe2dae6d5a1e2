package dice

import (
	"cmp"
	"strconv"
)

// A modifier is a word that follows dice, such as the kh of 4d6kh3.
type modifier struct {
	pool   *pool
	at     int
	word   string
	spaced bool // from what comes before it
}

// modifierFor returns what reads the rest of a modifier, or nil if the word is none.
func modifierFor(word string) func(*parser, modifier) {
	if _, selects := selections[word]; selects {
		return (*parser).keepRanks
	}
	switch word {
	case "keep":
		return (*parser).keepValues
	case "r", "ro", "rr", "ir":
		return (*parser).reroll
	case "!", "!!":
		return (*parser).explodeOnHighest
	case "e", "eo", "ie":
		return (*parser).explodeOnFaces
	case "t", "f", "cs", ">>", "<<":
		return (*parser).count
	case "mi", "min", "ma", "max":
		return (*parser).clamp
	case "s", "sa", "sd":
		return (*parser).sort
	}
	return nil
}

// modifier reads one modifier into d, and reports whether there was one.
func (p *parser) modifier(d *pool) bool {
	m := modifier{pool: d, spaced: p.skipSpace()}
	m.at, m.word = p.at, cmp.Or(p.word(), p.symbol(m.spaced))
	read := modifierFor(m.word)
	if read == nil {
		if _, isEdge := edges[m.word]; m.word != "" && m.word != "x" && !m.spaced && !isEdge {
			p.fail(m.at, "I expected a modifier such as kh, kl, dh, dl, ro, rr, t, mi, ma or !")
		}
		return false
	}
	p.at += len(m.word)
	if m.spaced && p.isEnglish(m.word) {
		p.at = m.at
		return false
	}
	read(p, m)
	return p.err == nil
}

func (p *parser) symbol(spaced bool) string {
	next, doubled := p.peek(0), p.peek(1) == p.peek(0)
	switch {
	case next == '!' && !spaced && !doubled:
		return "!"
	case doubled && (next == '>' || next == '<' || next == '!' && !spaced):
		return string([]rune{next, next})
	}
	return ""
}

// isEnglish tells the labels of "d6 min", "2d6 km" and "d20 keep watch" from modifiers.
func (p *parser) isEnglish(word string) bool {
	switch word {
	case "keep":
		return !p.startsRelation()
	case "mi", "min", "ma", "max", "km":
		p.skipSpace()
		return !isDigit(p.peek(0))
	}
	return false
}

// someFaces reads faces such as "<3", where a bare number stands for the relation given.
func (p *parser) someFaces(m modifier, bare, example string) Comparison {
	relation := p.relation()
	n, found := p.signedNumber()
	if !found || relation == "" && bare == "" {
		p.fail(m.at, "say which faces, as in "+example)
	}
	return Comparison{cmp.Or(relation, bare), n}
}

// spell writes a modifier, leaving out the relation that a bare number stands for.
func spell(word string, faces Comparison, bare string) string {
	if faces.Operator != bare {
		word += faces.Operator
	}
	return word + strconv.FormatInt(faces.Against, 10)
}

func (p *parser) keepRanks(m modifier) {
	if m.word == "k" && p.startsRelation() {
		const why = "Write 4d6keep>3 to keep the dice over 3, or 4d6kh1>3 to compare the highest"
		if p.choose(m.at, why, "Keep the dice that pass", "Compare the highest die") == 0 {
			p.keepValues(m)
			return
		}
	}
	m.pool.notation += p.selection(&m.pool.keep, m.pool.notation, m.at, m.word, m.spaced)
}

func (p *parser) keepValues(m modifier) {
	if m.pool.only.Operator != "" {
		p.fail(m.at, "give dice one rule for the values to keep")
	}
	m.pool.only = p.someFaces(m, "", "4d6keep>3")
	m.pool.notation += spell("keep", m.pool.only, "")
}

func (p *parser) reroll(m modifier) {
	d, bare, kind := m.pool, "=", m.word
	switch kind {
	case "ir":
		bare, kind = "<=", "rr"
	case "r":
		const why = "Write ro to reroll once (d6ro1) or rr to reroll until it passes (d6rr1)"
		kind = "rr"
		if p.choose(m.at, why, "Reroll once", "Reroll until it passes") == 0 {
			bare, kind = "<=", "ro"
		}
	}
	faces := Comparison{"=", int64(d.low)}
	if m.word != "r" || p.startsRelation() || isDigit(p.peek(0)) {
		faces = p.someFaces(m, bare, "ro1 or rr<3")
	}
	if faces == (Comparison{"<=", int64(d.low)}) && bare == "<=" {
		faces.Operator = "="
	}
	switch {
	case d.reroll.Operator != "":
		p.fail(m.at, "give dice one reroll rule, such as ro<3")
	case d.clamps():
		p.fail(m.at, "dice are rerolled before they are raised or lowered, so write the reroll first")
	}
	d.reroll, d.once = faces, kind == "ro"
	d.addThrowing(spell(kind, faces, "="))
}

func (p *parser) explodeOnHighest(m modifier) {
	faces := Comparison{">=", int64(m.pool.high)}
	if p.touchesRelation() {
		const why = "Write d6ie>=5 to explode on 5 or more, or d6! >= 5, with spaces, to compare the total"
		if p.choose(m.at, why, "Compare the total", "Explode on those faces") == 1 {
			faces = p.someFaces(m, "", "d6ie>=5")
		}
	}
	m.pool.compounds = m.word == "!!"
	p.explode(m, faces, mostExplosions)
}

func (p *parser) explodeOnFaces(m modifier) {
	bare, times := ">=", mostExplosions
	switch {
	case m.word == "eo":
		times = 1
	case m.word == "e" && !p.touchesRelation():
		const why = "Write 3d6eo6 to explode once, or 3d6ie6 to keep exploding"
		if p.choose(m.at, why, "Explode once", "Keep exploding") == 0 {
			times = 1
		} else {
			bare = "="
		}
	}
	faces := Comparison{">=", int64(m.pool.high)}
	if p.touchesRelation() || isDigit(p.peek(0)) {
		faces = p.someFaces(m, bare, "3d6ie5")
	}
	p.explode(m, faces, times)
}

func (p *parser) explode(m modifier, faces Comparison, times int) {
	d := m.pool
	from, to := d.run(faces)
	switch {
	case d.explosions > 0:
		p.fail(m.at, "give dice one rule for exploding")
	case from > to:
		p.fail(m.at, "the die has no such face")
	case to == d.high:
		faces = Comparison{">=", int64(from)}
	}
	d.explodeOn, d.explosions = faces, times
	switch {
	case times == 1:
		d.addThrowing(spell("eo", faces, ">="))
	case from == d.high:
		d.addThrowing("!")
	default:
		d.addThrowing(spell("ie", faces, ">="))
	}
}

// Each rule is tried on every face when odds are counted.
const mostCountingRules = 4

func (p *parser) count(m modifier) {
	d := m.pool
	if len(d.successes)+len(d.failures) == mostCountingRules {
		p.fail(m.at, "give dice four rules for counting at most")
	}
	bare := map[string]string{"t": ">=", ">>": ">=", "<<": "<=", "f": "<="}[m.word]
	faces := p.someFaces(m, bare, "6d10 t7, 6d10 t7 f1 or 6d10cs>=7")
	if m.word == "f" {
		d.failures = append(d.failures, faces)
		d.notation += spell("f", faces, "<=")
		return
	}
	d.successes = append(d.successes, faces)
	d.notation += spell("t", faces, ">=")
}

func (p *parser) clamp(m modifier) {
	d, kind := m.pool, m.word[:2]
	n, found := p.signedNumber()
	switch {
	case !found || max(n, -n) > MostSides:
		p.fail(m.at, "say what a die shows at least or at most, as in 4d6mi2 or 4d6ma5")
	case kind == "mi":
		d.least = max(d.least, int(n))
	default:
		d.most = min(d.most, int(n))
	}
	d.addThrowing(kind + strconv.FormatInt(n, 10))
}

func (p *parser) sort(m modifier) {
	m.pool.sorted = rising
	if m.word == "sd" {
		m.pool.sorted = falling
	}
}
