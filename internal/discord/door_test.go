package discord_test

import (
	"regexp"
	"slices"
	"testing"
)

// The fake refuses whatever Discord would, so these are the fullest of the screens.
func TestHelpLeadsToACharacterThroughDiscord(t *testing.T) {
	r := started(t)
	help := r.ann.Do("/help")
	list := r.ann.Press(help, "All commands").Answer()
	if !regexp.MustCompile(`</character create:[1-9]\d+>`).MatchString(list.Text()) {
		t.Errorf("the commands cannot be tapped:\n%s", list.Text())
	}
	screen := r.ann.Press(list, "Back").Answer()
	for _, label := range []string{"Make a character", "Spirit Masters", "Ready-made", "Tam Barrow"} {
		screen = r.ann.Press(screen, label).Answer()
	}
	sheet := r.ann.Fill(screen, "").Message(1)
	if !slices.Contains(sheet.Labels(), "Act") {
		t.Errorf("the sheet leads nowhere:\n%s", sheet.Text())
	}
	screen = sheet
	for _, label := range []string{"Practice duel", "Spirit Masters"} {
		screen = r.ann.Press(screen, label).Answer()
	}
	if screen.IsRefusal() || len(screen.Labels()) < 3 {
		t.Errorf("no duel began:\n%s", screen.Text())
	}
}
