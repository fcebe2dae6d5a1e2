package campaign

import (
	"strings"
	"testing"

	"psibot/internal/rules"
)

func TestAFullCampaignRefusesOnlyWhatWouldGrowIt(t *testing.T) {
	gm, player := Head{User: "gm", ByGM: true}, Head{User: "ann"}
	for name, c := range map[string]struct {
		held, grown int
		by          Head
		notes       int // in place of 100 letters
		refused     bool
	}{
		"room":                              {mostGameBytes - 500, 0, gm, 200, false},
		"no room":                           {mostGameBytes - 50, 0, gm, 200, true},
		"shrinking while still over":        {mostGameBytes + 500, 0, gm, 50, false},
		"a player past their share":         {mostGameBytes * 3 / 4, mostPlayerBytes, player, 200, true},
		"the same player tidying up":        {mostGameBytes * 3 / 4, 2 * mostPlayerBytes, player, 50, false},
		"another player":                    {mostGameBytes * 3 / 4, 0, player, 200, false},
		"a large share of a small campaign": {mostGameBytes / 4, mostPlayerBytes, player, 200, false},
	} {
		l, _ := newScratch()
		sheet := &rules.Sheet{ID: 2, Profile: rules.Profile{Name: "Ada", Notes: strings.Repeat("x", 100)}}
		l.Add(sheet)
		l.flush()
		l.growth, l.counts().Game, l.TakeSeat(c.by.User).Grown = 0, c.held, c.grown
		sheet.Notes = strings.Repeat("x", c.notes)
		if _, err := l.Commit(c.by, nil); (err != nil) != c.refused {
			t.Errorf("%s: %v", name, err)
		}
	}
}
