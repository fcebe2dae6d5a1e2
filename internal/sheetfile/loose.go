package sheetfile

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"

	"psibot/internal/refuse"
	"psibot/internal/rules"
)

// A loose number is as other tools write one: 3, "3", true, "" or null.
type loose struct {
	n     int
	given bool
}

func (l *loose) UnmarshalJSON(data []byte) error {
	switch word := strings.ToLower(strings.Trim(string(data), `" `)); word {
	case "null", "":
	case "true":
		*l = loose{1, true}
	case "false":
		*l = loose{0, true}
	default:
		n, err := strconv.ParseInt(strings.TrimSuffix(word, ".0"), 10, 32)
		if err != nil {
			return &json.UnmarshalTypeError{Value: "value that is not a whole number", Type: reflect.TypeFor[int]()}
		}
		*l = loose{int(n), true}
	}
	return nil
}

func (l loose) or(otherwise int) int {
	if l.given {
		return l.n
	}
	return otherwise
}

// gauge fills a score or HP from a value and a maximum, either of which stands in for the other.
func gauge(into *rules.Gauge, field string, now, most loose) error {
	if !now.given && !most.given {
		return refuse.Because("The field “%s” is missing or empty.", field)
	}
	// A tool may let a value rise above its maximum, or HP fall below 0.
	*into = rules.Gauge{Now: max(now.or(most.n), 0), Max: max(now.n, most.n)}
	return nil
}

// pack fills in a Cairn sheet's load from what it carries.
type pack struct{ *rules.Sheet }

func (p pack) carry(name string, slots int) {
	if strings.EqualFold(strings.TrimSpace(name), "Fatigue") {
		p.Fatigue += cmp.Or(slots, 1)
	} else {
		p.Items += slots
	}
}
