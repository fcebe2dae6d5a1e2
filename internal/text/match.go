package text

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lithammer/fuzzysearch/fuzzy"

	"psibot/internal/refuse"
)

const mostOffered = 6

// Pick returns the index of the name that was meant: an exact match, or else
// the only one that starts so. Its refusal offers the nearest names.
func Pick(kind, typed string, names []string) (int, error) {
	if i := slices.Index(names, typed); i >= 0 {
		return i, nil
	}
	want := Fold(typed)
	var starts []string
	for i, name := range names {
		if folded := Fold(name); folded == want {
			return i, nil
		} else if want != "" && strings.HasPrefix(folded, want) {
			starts = append(starts, name)
		}
	}
	typed = Shorten(typed, 80)
	switch {
	case len(starts) == 1:
		return slices.Index(names, starts[0]), nil
	case len(starts) > mostOffered:
		starts = append(starts[:mostOffered], "others")
		fallthrough
	case len(starts) > 1:
		return 0, refuse.Because("“%s” could be %s. Which do you mean?", typed, Join(starts, "or"))
	case len(names) == 0:
		return 0, refuse.Because("There is no %s called “%s”, nor any other yet.", kind, typed)
	}
	return 0, refuse.Because("There is no %s called “%s”. Did you mean %s?", kind, typed, Join(nearest(want, names), "or"))
}

// Search is Pick, but also takes a part that only one name holds: "combat" for Psionic combat.
func Search(kind, typed string, names []string) (int, error) {
	if found := Suggest(typed, names); len(found) == 1 {
		typed = found[0]
	}
	return Pick(kind, typed, names)
}

// PickFrom is Pick over things that have names.
func PickFrom[T any](kind, typed string, things []T, name func(T) string) (T, error) {
	i, err := Pick(kind, typed, Names(things, name))
	if err != nil {
		return *new(T), err
	}
	return things[i], nil
}

// Map returns what f makes of each thing.
func Map[T, U any](things []T, f func(T) U) []U {
	made := make([]U, len(things))
	for i, thing := range things {
		made[i] = f(thing)
	}
	return made
}

// Names returns the name of each thing.
func Names[T any](things []T, name func(T) string) []string { return Map(things, name) }

func nearest(want string, names []string) []string {
	distance := make(map[string]int, len(names))
	for _, name := range names {
		if folded := Fold(name); !strings.Contains(folded, want) {
			distance[name] = fuzzy.LevenshteinDistance(Shorten(want, 80), folded)
		}
	}
	sorted := slices.SortedStableFunc(slices.Values(names), func(a, b string) int {
		return cmp.Compare(distance[a], distance[b])
	})
	if len(sorted) > 4 {
		return sorted[:3]
	}
	return sorted
}

// Suggest returns the names that start with what was typed, then those that contain it.
func Suggest(typed string, names []string) []string {
	want := Fold(typed)
	var starts, contains []string
	for _, name := range names {
		if at := strings.Index(Fold(name), want); at == 0 {
			starts = append(starts, name)
		} else if at > 0 {
			contains = append(contains, name)
		}
	}
	return append(starts, contains...)
}
