package dice

import (
	"regexp"
	"sync"

	"psibot/internal/refuse"
)

// An alias is one of Dice Maiden's short forms for another game's roll.
type alias struct {
	pattern *regexp.Regexp
	game    string
	longer  string // the same in full, with the pattern's groups; empty if it cannot be rolled here
}

var aliases = sync.OnceValue(func() []alias {
	is := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)(?:[ +;-]|$)`) }
	return []alias{
		{is(`(\d+)cod`), "Chronicles of Darkness", "${1}d10 ie10 t8"},
		{is(`(\d+)cod([89])`), "Chronicles of Darkness", "${1}d10 ie$2 t8"},
		{is(`(\d+)codr`), "Chronicles of Darkness", "${1}d10 ro<8 t8"},
		{is(`(\d+)wod(\d+)`), "World of Darkness", "${1}d10 t$2 f1"},
		{is(`(\d+)wh(\d+)\+`), "Warhammer", "${1}d6 t$2"},
		{is(`(\d+)yz`), "Year Zero", "${1}d6 t6"},
		{is(`sr(\d+)`), "Shadowrun", "${1}d6 t5"},
		{is(`sp(\d+)`), "Storypath", "${1}d10 ie10 t8"},
		{is(`snm(\d+)`), "Sunsails", "${1}d6 ie6 t4"},
		{is(`ex(\d+)`), "Exalted", "${1}d10 t7 t10"},
		{is(`ex(\d+)t(\d+)`), "Exalted", "${1}d10 t$2 t10"},
		{is(`d6s(\d+)`), "the D6 System", "${1}d6 + 1d6!"},
		{is(`d6s`), "the D6 System", "1d6!"},
		{is(`dd(\d)(\d)`), "double digits", "d$1 * 10 + d$2"},
		{is(`age`), "the AGE System", "2d6 + 1d6"},
		{is(`dndstats`), "D&D's scores", "6#4d6kh3"},
		{is(`(?:attack|skill|save) ?([-+]) ?(\d+)`), "D&D", "d20$1$2"},
		{is(`\d+hs[nkh]\d*`), "the Hero System", ""},
		{is(`ed(?:4e)?\d+`), "Earthdawn", ""},
		{is(`wng`), "Wrath & Glory", ""},
		{is(`dh`), "Dark Heresy", ""},
		{is(`gbs?`), "Godbound", ""},
	}
})

// refuseAlias names the game if the notation begins with an alias, and otherwise returns nil.
func refuseAlias(plain string) error {
	for _, a := range aliases() {
		groups := a.pattern.FindStringSubmatchIndex(plain)
		if groups == nil {
			continue
		}
		advice := "Write the dice out, as in 3d6+2"
		if a.longer != "" {
			advice = "Write " + string(a.pattern.ExpandString(nil, a.longer, plain, groups))
		}
		return refuse.Because("That is another bot's short form for %s, which I do not roll. %s.", a.game, advice)
	}
	return nil
}
