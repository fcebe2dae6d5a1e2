package rules

import (
	"regexp"
	"strconv"
)

var numberedName = regexp.MustCompile(`^(.*\S) (\d{1,4})$`)

// SplitName parts a name such as Bandit 3 from its number, which is 0 if it has none.
func SplitName(name string) (stem string, number int) {
	parts := numberedName.FindStringSubmatch(name)
	if parts == nil {
		return name, 0
	}
	number, _ = strconv.Atoi(parts[2]) // they are digits
	return parts[1], number
}
