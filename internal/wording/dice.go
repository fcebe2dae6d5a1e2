package wording

import (
	"strconv"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/rules/dice"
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
// characters: a long pool is cut short, and a total never is.
func Rolls(results []dice.Result, room int) markup.Text {
	lines := make([]markup.Text, len(results))
	for i, result := range results {
		lines[i] = detail(result, room/len(results)) + " = **" + markup.Text(Total(result)) + "**"
	}
	return markup.Lines(lines...)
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

func detail(result dice.Result, room int) markup.Text {
	var b strings.Builder
	for _, part := range result.Parts {
		if b.Len() > room {
			return markup.Text(b.String()) + " …"
		}
		if part.Dice == nil {
			b.WriteString(string(markup.Escape(part.Text)))
			continue
		}
		b.WriteByte('[')
		for i, d := range part.Dice {
			if i > 0 {
				b.WriteString(", ")
			}
			writeDie(&b, d, room)
			if b.Len() > room && i < len(part.Dice)-1 {
				b.WriteString(", … " + strconv.Itoa(len(part.Dice)-1-i) + " more")
				break
			}
		}
		b.WriteByte(']')
	}
	return markup.Text(b.String())
}

// writeDie strikes out faces that do not count, and shows an explosion as 6!+3.
func writeDie(b *strings.Builder, d dice.Die, room int) {
	for _, face := range d.Rerolled {
		if b.Len() < room {
			b.WriteString("~~" + strconv.Itoa(face) + "~~ ")
		}
	}
	shown := strconv.Itoa(d.Value)
	if n := len(d.Exploded); n > 1 && n <= 8 {
		shown = strings.Repeat(strconv.Itoa(d.Exploded[0])+"!+", n-1) + strconv.Itoa(d.Exploded[n-1])
	}
	if d.Dropped {
		shown = "~~" + shown + "~~"
	}
	b.WriteString(shown)
}
