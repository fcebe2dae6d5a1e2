package commands

import (
	"fmt"

	"psibot/internal/chart"
	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/dice"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

const noDefense = "none"

var (
	oddsAttackOption  = router.OneOf("mode", "The attack", text.Names(cairn.Attacks, cairn.NameOf)...).Needed()
	oddsDefenseOption = router.OneOf("defense", "The defence; each in turn if left out",
		append(text.Names(cairn.Defenses, cairn.NameOf), noDefense)...)
	oddsAgainstOption = router.Int("defense_dice", "The defence's dice; as many as the attack's if left out", 1, cairn.MostDice)
)

// Odds read no target's sheet, and so no secret.
var (
	oddsPsi = &router.Command{Name: "odds psi", About: "The Fatigue and backlash that some Psionic Dice risk", Anywhere: true,
		Options: router.Options(psiDiceOption.Needed().Described("The Psionic Dice")), Run: router.Reads(psiOdds)}
	oddsAttack = &router.Command{Name: "odds attack", About: "An attack's damage and rebound, against one defence or each",
		Options: router.Options(oddsAttackOption, attackDiceOption.Described("The attack's dice"),
			oddsDefenseOption, oddsAgainstOption),
		Anywhere: true, Run: attackOdds}
	oddsContact = &router.Command{Name: "odds contact", About: "The chance of forcing contact past each defence", Anywhere: true,
		Options: router.Options(bonusOption.Needed().Described("The mode's modifier plus its energy")), Run: contactOdds}
	oddsRoll = &router.Command{Name: "odds roll", About: "The spread of any roll", Anywhere: true,
		Options: router.Options(notationOption), Run: rollOdds}

	oddsReadingButton = &router.Command{Name: "odds", Anywhere: true, Options: oddsRoll.Options, Run: rollOdds}
)

func percent(chance float64) markup.Text { return markup.Bold(chart.Percent(chance)) }
func mean(x float64) markup.Text         { return "**" + markup.Text(chart.Decimal(x, 2)) + "**" }

func sayOdds(title string, picture chart.Chart, lines ...markup.Text) reply.Reply {
	return reply.Say(reply.Message{Tone: reply.Psionic, Title: markup.F("Odds: %s", text.Shorten(title, 100)),
		Body: markup.Lines(lines...), Chart: &picture})
}

func psiOdds(s *play.Scene, in router.Args) (reply.Reply, error) {
	count, threshold := psiDiceOption.In(in), cairn.UsualThreshold
	if sheet := s.Active(); sheet != nil && !sheet.NPC() {
		threshold = cairn.Threshold(sheet)
	}
	risk, title := cairn.RiskOf(count, threshold), text.Count(count, "Psionic Die")
	picture := chart.Chart{Title: "Fatigue and backlash on " + title}
	lines := []markup.Text{markup.F("Fatigue on %d-6: mean %s", threshold, mean(risk.MeanFatigue()))}
	for amount, chance := range risk.Fatigue {
		lines = append(lines, markup.F("• %d Fatigue: %s", amount, percent(chance)))
		picture.Bars = append(picture.Bars, chart.Bar{Label: fmt.Sprint(amount, " Fatigue"), Chance: chance})
	}
	lines = append(lines, "A series, and so a backlash: "+percent(risk.Series))
	var rows []markup.Text
	for sum, chance := range risk.Rows {
		if chance > 0 {
			rows = append(rows, markup.F("row %d %s", sum, chart.Percent(chance)))
			picture.Bars = append(picture.Bars, chart.Bar{Label: fmt.Sprint("Row ", sum), Chance: chance, Ill: true})
		}
	}
	lines = append(lines, markup.Join(" · ", rows...), "What each number of dice risks:")
	for n := 1; n <= cairn.MostDice; n++ {
		other := cairn.RiskOf(n, threshold)
		lines = append(lines, markup.F("• %s: sum %s, Fatigue %s, series %s", text.Count(n, "die"),
			mean(dice.Sums(n, 6).Mean()), mean(other.MeanFatigue()), percent(other.Series)))
	}
	return sayOdds(title, picture, lines...), nil
}

func attackOdds(c *router.Call) (reply.Reply, error) {
	attack, count := cairn.Find(cairn.Attacks, oddsAttackOption.In(c.In)), attackDiceOption.In(c.In)
	title := attack.Name + ", " + text.Count(count, "die")
	picture := chart.Chart{Title: "Chance of damage, and of a rebound"}
	var lines []markup.Text
	for _, defense := range append([]cairn.Mode{{Name: noDefense}}, cairn.Defenses...) {
		if oddsDefenseOption.Given(c.In) && oddsDefenseOption.In(c.In) != defense.Name {
			continue
		}
		outcome, against, name := attack.Against(defense), oddsAgainstOption.Or(c.In, count), defense.Name
		heading := markup.F("Against **%s**, %s: %s", name, text.Count(against, "die"), outcome)
		if name == noDefense {
			against, name, heading = 0, "No defence", "With **no defence**"
		}
		clash := cairn.ClashOf(outcome, count, against)
		hits, damage := clash.Damage()
		rebounds, rebound := clash.Rebound()
		lines = append(lines, heading, markup.F("• Damage to %s: %s, mean %s", attack.Score, percent(hits), mean(damage)))
		picture.Bars = append(picture.Bars, chart.Bar{Label: name, Chance: hits})
		if against > 0 {
			lines = append(lines, markup.F("• Rebound: %s, mean %s", percent(rebounds), mean(rebound)))
			picture.Bars = append(picture.Bars, chart.Bar{Label: "rebound", Chance: rebounds, Ill: true})
		}
		if oddsDefenseOption.Given(c.In) {
			picture = chart.Chart{Title: "Damage; below 0 it rebounds",
				Bars: chart.Histogram(clash.Distribution, func(damage int64) bool { return damage < 0 })}
		}
	}
	return sayOdds(title, picture, append(lines, "A mean is over all attacks, counting the others as 0.")...), nil
}

func contactOdds(c *router.Call) (reply.Reply, error) {
	bonus := bonusOption.In(c.In)
	title := fmt.Sprintf("forcing contact at %+d", bonus)
	picture := chart.Chart{Title: "Chance of " + title}
	var lines []markup.Text
	for _, aggressor := range spirit.Defenses {
		lines = append(lines, markup.F("Forcing with **%s**", aggressor))
		for _, defense := range spirit.Defenses {
			needs := spirit.TargetNumber(aggressor, defense)
			lines = append(lines, markup.F("• against %s, needing %d: %s", defense, needs, percent(spirit.Chance(bonus, needs))))
			picture.Bars = append(picture.Bars,
				chart.Bar{Label: fmt.Sprint(aggressor, " v ", defense), Chance: spirit.Chance(bonus, needs)})
		}
	}
	return sayOdds(title, picture, lines...), nil
}

func rollOdds(c *router.Call) (reply.Reply, error) {
	asked, err := readRolls(c)
	if err != nil {
		return offerReadings(err, "odds")
	}
	if len(asked.rolls) > 1 {
		return reply.Reply{}, refuse.Because("Odds are for one roll at a time. Leave out all but one of those between semicolons.")
	}
	e := asked.rolls[0]
	odds, err := e.Odds()
	if err != nil {
		return reply.Reply{}, err
	}
	low, high := e.Bounds()
	lines := []markup.Text{markup.Escape(e.Label), markup.F("Mean %s · median **%d**", mean(odds.Mean()), odds.Quantile(0.5)),
		markup.F("Nine rolls in ten, or more, fall from **%d** to **%d**.", odds.Quantile(0.05), odds.Quantile(0.95))}
	if e.Explodes() {
		lines = append(lines, markup.F("Each die is followed through at least %d explosions.", dice.ExplosionDepth))
	} else {
		lines = append(lines, markup.F("The least is **%d**, and the most **%d**.", low, high))
	}
	tested := e.Test.Operator != ""
	if tested {
		lines = append(lines, markup.F("It passes %s of the time.", percent(odds.Chance(e.Test))))
	}
	if e.Repeats > 1 {
		lines = append(lines, markup.F("These are for each of the %d rolls.", e.Repeats))
	}
	bars := chart.Histogram(odds, func(total int64) bool { return tested && !e.Test.Holds(total) })
	answer := sayOdds(e.String(), chart.Chart{Title: "Totals of " + text.Shorten(e.String(), 36), Bars: bars}, lines...)
	answer.Messages[0].Private = asked.secret
	return answer, nil
}
