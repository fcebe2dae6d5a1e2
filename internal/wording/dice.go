package wording

import (
	"strconv"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/rules/dice"
	"psibot/internal/text"
)

const die markup.Text = "🎲 "

// faces writes dice as they fell: "[3, 4]".
func faces(thrown dice.Faces) markup.Text {
	b := append(make([]byte, 0, 16), '[')
	for i, face := range thrown {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = strconv.AppendInt(b, int64(face), 10)
	}
	return markup.Text(append(b, ']'))
}

// summed writes "🎲 [3, 4] = 7".
func summed(thrown dice.Faces) markup.Text {
	return die + faces(thrown) + " = **" + number(thrown.Sum()) + "**"
}

// Rolls returns a line for each result. Together they keep within about room
// characters: a long pool is cut short, and a total never is. It shows what
// dice.Trim leaves for that room, so nothing more need be stored.
func Rolls(results []dice.Result, room int) markup.Text {
	lines := make([]markup.Text, len(results))
	for i, result := range dice.Trim(results, room) {
		lines[i] = detail(result) + " = **" + markup.Text(Total(result)) + "**" + diceThatPassed(result.Tally)
	}
	return markup.Lines(lines...)
}

func diceThatPassed(tally dice.Tally) markup.Text {
	var how markup.Text
	switch tally.Test.Operator {
	case "":
		return ""
	case ">=":
		how = "reached %d"
	case ">":
		how = "beat %d"
	case "<=":
		how = "showed %d or less"
	case "<":
		how = "showed less than %d"
	default:
		how = "showed %d"
	}
	return markup.F(" · %s "+how, text.Count(tally.Dice, "die"), tally.Test.Against)
}

// Total writes a result's total and, if it was compared, how that went.
func Total(result dice.Result) string {
	total := strconv.FormatInt(result.Total, 10)
	switch {
	case !result.Tested:
		return total
	case result.Passed:
		return total + ", pass"
	}
	return total + ", fail"
}

func detail(result dice.Result) markup.Text {
	var b strings.Builder
	struck := false
	for _, part := range result.Parts {
		if part.Dropped != struck {
			b.WriteString("~~")
			struck = part.Dropped
		}
		if part.Dice == nil {
			b.WriteString(string(markup.Escape(part.Text)))
		} else {
			writePool(&b, part)
		}
	}
	if struck {
		b.WriteString("~~")
	}
	if result.Cut {
		b.WriteString(" …")
	}
	return markup.Text(b.String())
}

func writePool(b *strings.Builder, part dice.Part) {
	b.WriteByte('[')
	for i, d := range part.Dice {
		if i > 0 {
			b.WriteString(", ")
		}
		if part.Dropped { // it is struck out whole, and strikes do not nest
			d = dice.Die{Value: d.Value}
		}
		writeDie(b, d)
	}
	if part.More > 0 {
		b.WriteString(", … " + strconv.Itoa(part.More) + " more")
	}
	b.WriteByte(']')
}

// writeDie strikes out faces that do not count, shows an explosion as 6!+3, and marks successes and failures.
func writeDie(b *strings.Builder, d dice.Die) {
	for _, face := range d.Rerolled {
		b.WriteString("~~" + strconv.Itoa(face) + "~~ ")
	}
	shown := strconv.Itoa(d.Value)
	if len(d.Exploded) > 1 {
		shown = strings.Join(text.Names(d.Exploded, strconv.Itoa), "!+")
	}
	switch {
	case d.Dropped:
		shown = "~~" + shown + "~~"
	case d.Successes > 0:
		shown = "**" + shown + "**"
	case d.Successes < 0:
		shown += "✗"
	}
	b.WriteString(shown)
}
