package tap

import (
	"slices"
	"strings"
)

// A path is the keys of the choices made so far. A mark before a key says that no tap chose it, or that it is a toggle.
type path []string

const (
	between     = "."
	skipMark    = "_"
	toggleMark  = "~"
	listDivider = "," // as the router joins what was picked in a menu
)

func parsePath(written string) path {
	return strings.FieldsFunc(written, func(r rune) bool { return string(r) == between })
}

func (p path) String() string { return strings.Join(p, between) }

func (p path) then(more ...string) path { return slices.Concat(p, more) }

func (p path) skipped() path { return slices.Concat(path{skipMark + p[0]}, p[1:]) }

func (p path) endsIn(mark string) bool { return len(p) > 0 && strings.HasPrefix(p[len(p)-1], mark) }

// untoggled returns the path to the same step, with no toggle on.
func (p path) untoggled() path {
	if p.endsIn(toggleMark) {
		return p[:len(p)-1]
	}
	return p
}

// back returns the path to the step that was shown before, if there was one.
func (p path) back() (path, bool) {
	for p = p.untoggled(); p.endsIn(skipMark); {
		p = p[:len(p)-1]
	}
	if len(p) == 0 {
		return nil, false
	}
	return p[:len(p)-1], true
}
