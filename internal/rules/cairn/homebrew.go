package cairn

import (
	"cmp"
	"regexp"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/text"
)

// The limits on homebrew, in characters.
const (
	LongestName   = 40
	LongestText   = 1000
	LongestDetail = 150 // a duration, a range or an effect
)

// everyCast calls check with one cast for each number of dice and sum.
func everyCast(check func(Cast) error) error {
	for count := 1; count <= MostDice; count++ {
		cast := make(Cast, count)
		for sum := count; sum <= 6*count; sum++ {
			cast[0] = sum // only the count and the sum are read
			if err := check(cast); err != nil {
				return err
			}
		}
	}
	return nil
}

var bracketed = regexp.MustCompile(`\[\s*\pL+\s*\]`)

func tidy(field string, value *string, least, most int) error {
	*value = text.Clean(*value)
	switch {
	case least > 0 && text.Fold(*value) == "":
		return refuse.Because("%s is missing.", field)
	case text.Length(*value) > most:
		return refuse.Because("%s has %d characters; the limit is %d.", field, text.Length(*value), most)
	}
	if word := bracketed.FindString(placeholder.ReplaceAllString(*value, "")); word != "" && field != "name" {
		return refuse.Because("%s has %s, and only [dice] and [sum] are filled in. For plain words, use round brackets.",
			field, word)
	}
	return nil
}

// Tidy cleans the power's text, and refuses one that could fail in play.
func (p *Power) Tidy() error {
	err := cmp.Or(tidy("name", &p.Name, 1, LongestName), tidy("text", &p.Text, 1, LongestText),
		tidy("duration", &p.Duration, 0, LongestDetail), tidy("range", &p.Range, 0, LongestDetail))
	switch {
	case err != nil:
		return err
	case len(text.Split(p.Name+"x")) > 1 || len(text.Split("x"+p.Name)) > 1:
		return refuse.Because("name cannot hold a comma or semicolon, which part the powers in a list.")
	case strings.Trim(p.Name, "0123456789") == "":
		return refuse.Because("name cannot be only a number, which would read as a backlash row.")
	case p.Duration == "":
		return nil
	}
	return refuse.At("duration", everyCast(func(cast Cast) error {
		_, _, err := parseDuration(cast.Fill(p.Duration))
		return err
	}))
}

// Tidy cleans the row's text, and refuses one that could fail in play.
func (b *Backlash) Tidy() error {
	err := cmp.Or(refuse.Outside("sum", b.Sum, LowestRow, HighestRow), tidy("name", &b.Name, 0, LongestName),
		tidy("text", &b.Text, 1, LongestText), tidy("effect", &b.Effect, 0, LongestDetail))
	if err != nil {
		return err
	}
	return refuse.At("effect", everyCast(func(cast Cast) (err error) {
		if cast.Sum() == b.Sum && len(cast) > 1 {
			_, err = ParseEffect(cast.Fill(b.Effect))
		}
		return err
	}))
}
