package commands

import (
	"regexp"
	"strings"

	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/dice"
)

var (
	damageOption  = router.Words("dice", "The damage, such as 4, 1d8+1 or 3d6 STR").Needed().UpTo(dice.MostCharacters)
	victimsOption = groupOption("target", "Whom it hits; it is rolled for each of a list").Needed()
	scoreOption   = router.OneOf("score", "Take it straight off this score", rules.AllScores...)

	damageCommand = &router.Command{Name: "damage",
		About:   "A trap or a fall: armour, HP, overflow, the save and concentration in one step",
		Options: router.Options(damageOption, victimsOption, scoreOption), Secretive: true, Run: router.Writes(damage)}
)

const anyScore = `(STR|DEX|CON|INT|WIS|CHA|WIL)`

var (
	toScore    = regexp.MustCompile(`(?i)^([^#]*[\d)}])\s*(?:damage\s+)?(?:to\s+)?` + anyScore + `(?:\s+(?:damage|loss))?$`)
	namesScore = regexp.MustCompile(`(?i)\b` + anyScore + `\b`)
)

func damage(m *play.Move, in router.Args) (err error) {
	harm, notation := rules.Harm{Score: scoreOption.In(in)}, damageOption.In(in)
	if parts := toScore.FindStringSubmatch(notation); parts != nil {
		score := rules.Stat(strings.ToUpper(parts[2]))
		if harm.Score != "" && harm.Score != score {
			return refuse.Because("The dice say %s, and “score” says %s. Give one.", score, harm.Score)
		}
		notation, harm.Score = parts[1], score
	}
	if harm.Amount, err = dice.ReadAmount(notation, (&diceNames{scene: m.Scene}).lookUp); err != nil {
		return err
	}
	if word := namesScore.FindString(harm.Amount.Label); word != "" && harm.Score == "" && !strings.Contains(notation, "#") {
		return refuse.Because("Does that come off %[1]s? If so, add score:%[1]s. If not, put # before the words.",
			strings.ToUpper(word))
	}
	if harm.Targets, err = m.Group(victimsOption.In(in)); err != nil {
		return err
	}
	for _, target := range harm.Targets {
		if err := m.MayDamage(target); err != nil {
			return err
		}
	}
	if !m.GM {
		m.Game.Introduce(harm.Targets...)
	}
	return m.Game.Damage(harm)
}
