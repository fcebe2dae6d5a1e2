package format1

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"psibot/internal/rules/dice"
)

// Format 1's dice notation. Whatever followed an expression was its label,
// though today it may be more notation: "t7", "adv" or "; 2".
const (
	selectionForm = ` *(k[hl]?|d[hl]?|p[hl])(?: *(\d+)|\b)`
	poolForm      = `(\d*) *d *(?:\d+|%|f)(?:!|` + selectionForm + `| *r[or][ <>=≤≥-]*\d+)*`
	termForm      = `[-+( ]*(?:` + poolForm + `|\d+)(?: *\))*`
)

var (
	expressionForm = regexp.MustCompile(`(?i)^(?:\d+ *[#x ])?` + termForm + `(?: *(?:[-+*/x]|[<>=≤≥][ =]*)` + termForm + `)*`)
	pool           = regexp.MustCompile(`(?i)` + poolForm)
	selection      = regexp.MustCompile(`(?i)` + selectionForm)
	sides          = regexp.MustCompile(`(?i)^\d* *d *(?:\d+|%|f)`)
	testedTotal    = regexp.MustCompile(`!([<>=≤≥])`) // with no space, it could now say which faces explode
	signs          = strings.NewReplacer("×", "*", "✕", "*", "⋅", "*", "÷", "/", "−", "-", "–", "-", "—", "-")
)

// notation returns what rolls today as old did, with its label. That is old itself wherever it can be.
func notation(old string) string {
	plain := signs.Replace(width.Fold.String(old))
	head := expressionForm.FindString(plain)
	e, err := dice.Parse(testedTotal.ReplaceAllString(pool.ReplaceAllStringFunc(head, oneSelection), "! $1"))
	if err != nil {
		return old
	}
	label := strings.TrimSpace(string([]rune(old)[len([]rune(head)):])) // each character has stayed one
	if strings.HasPrefix(label, "#") || strings.HasPrefix(label, "!") {
		label = strings.TrimSpace(label[1:])
	}
	e.Label = label
	if same, err := dice.Read(old, nil); err == nil && dice.Written(same...) == dice.Written(e) {
		return old
	}
	return dice.Written(e)
}

// oneSelection rewrites a pool that keeps or drops more than once, which is now refused, as one drop from each end.
func oneSelection(old string) string {
	base := sides.FindString(old)
	selections := selection.FindAllStringSubmatch(strings.ToLower(old[len(base):]), -1)
	if len(selections) < 2 {
		return old
	}
	count, highest, lowest := amount(pool.FindStringSubmatch(old)[1]), 0, 0
	for _, s := range selections {
		switch n := amount(s[2]); s[1] {
		case "k", "kh":
			lowest = count - highest - n
		case "kl":
			highest = count - lowest - n
		case "dh", "ph":
			highest += n
		default:
			lowest += n
		}
	}
	rewritten := base + selection.ReplaceAllString(old[len(base):], "")
	if highest > 0 {
		rewritten += fmt.Sprint("dh", highest)
	}
	if lowest > 0 {
		rewritten += fmt.Sprint("dl", lowest)
	}
	return rewritten
}

// amount reads digits, of which none mean 1.
func amount(digits string) int {
	n, _ := strconv.Atoi(cmp.Or(digits, "1"))
	return n
}
