package commands

import (
	"fmt"

	"psibot/internal/chart"
	"psibot/internal/markup"
	"psibot/internal/reply"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/dice"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

// Odds read no target's sheet, and so no secret.
var _ = slash(
	&Command{Name: "odds psi", About: "The Fatigue and backlash that some Psionic Dice risk", Anywhere: true, run: reads(psiOdds),
		Options: []Option{required(number("dice", "The Psionic Dice", 1, cairn.MostDice))}},
	&Command{Name: "odds attack", About: "An attack's damage and rebound, against one defence or each", Anywhere: true, run: attackOdds,
		Options: []Option{
			{Name: "mode", About: "The attack", Required: true, Choices: text.Names(cairn.Attacks, modeName)},
			required(number("dice", "The attack's dice", 1, cairn.MostDice)),
			{Name: "defense", About: "The defence; each in turn if left out", Choices: append(text.Names(cairn.Defenses, modeName), noDefense)},
			number("defense_dice", "The defence's dice; as many as the attack's if left out", 1, cairn.MostDice),
		}},
	&Command{Name: "odds contact", About: "The chance of forcing contact past each defence", Anywhere: true, run: contactOdds,
		Options: []Option{required(number("bonus", "The mode's modifier plus its energy", bonusOption.Min, bonusOption.Max))}},
	&Command{Name: "odds roll", About: "The spread of any roll", Anywhere: true, run: rollOdds, Options: []Option{notationOption}},
)

const noDefense = "none"

func percent(chance float64) markup.Text { return markup.Bold(chart.Percent(chance)) }
func mean(x float64) markup.Text         { return "**" + markup.Text(chart.Decimal(x, 2)) + "**" }

func (c *call) sayOdds(title string, picture chart.Chart, lines ...markup.Text) error {
	c.say(Message{Tone: reply.Psionic, Title: markup.F("Odds: %s", text.Shorten(title, 100)), Body: markup.Lines(lines...), Chart: &picture})
	return nil
}

func psiOdds(c *call) error {
	count, threshold := c.args.number("dice", 1), cairn.Threshold(c.active())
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
		lines = append(lines, markup.F("• %s: sum %s, Fatigue %s, series %s", text.Count(n, "die"), mean(dice.Sums(n, 6).Mean()), mean(other.MeanFatigue()), percent(other.Series)))
	}
	return c.sayOdds(title, picture, lines...)
}

func attackOdds(c *call) error {
	attack, count := cairn.Find(cairn.Attacks, c.args["mode"]), c.args.number("dice", 1)
	title := attack.Name + ", " + text.Count(count, "die")
	picture := chart.Chart{Title: "Chance of damage, and of a rebound"}
	var lines []markup.Text
	for _, defense := range append([]cairn.Mode{{Name: noDefense}}, cairn.Defenses...) {
		if c.args.has("defense") && c.args["defense"] != defense.Name {
			continue
		}
		outcome, against, name := attack.Against(defense), c.args.number("defense_dice", count), defense.Name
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
		if c.args.has("defense") {
			picture = chart.Chart{Title: "Damage; below 0 it rebounds", Bars: chart.Histogram(clash.Distribution, func(damage int64) bool { return damage < 0 })}
		}
	}
	return c.sayOdds(title, picture, append(lines, "A mean is over all attacks, counting the others as 0.")...)
}

func contactOdds(c *call) error {
	bonus := c.args.number("bonus", 0)
	title := fmt.Sprintf("forcing contact at %+d", bonus)
	picture := chart.Chart{Title: "Chance of " + title}
	var lines []markup.Text
	for _, aggressor := range spirit.Defenses {
		lines = append(lines, markup.F("Forcing with **%s**", aggressor))
		for _, defense := range spirit.Defenses {
			needs := spirit.TargetNumber(aggressor, defense)
			lines = append(lines, markup.F("• against %s, needing %d: %s", defense, needs, percent(spirit.Chance(bonus, needs))))
			picture.Bars = append(picture.Bars, chart.Bar{Label: fmt.Sprint(aggressor, " v ", defense), Chance: spirit.Chance(bonus, needs)})
		}
	}
	return c.sayOdds(title, picture, lines...)
}

func rollOdds(c *call) error {
	e, err := c.notation()
	if err != nil {
		return err
	}
	odds, err := e.Odds()
	if err != nil {
		return err
	}
	low, high := e.Bounds()
	lines := []markup.Text{markup.Escape(e.Label), markup.F("Mean %s · median **%d**", mean(odds.Mean()), odds.Quantile(0.5)),
		markup.F("Nine rolls in ten, or more, fall from **%d** to **%d**.", odds.Quantile(0.05), odds.Quantile(0.95))}
	if e.Explodes() {
		lines = append(lines, markup.F("Each die is followed through %d explosions.", dice.ExplosionDepth))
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
	return c.sayOdds(e.String(), chart.Chart{Title: "Totals of " + text.Shorten(e.String(), 36), Bars: bars}, lines...)
}
