package duel

import (
	"fmt"

	"psibot/internal/chart"
	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/referee"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

// What the hero's modes are good for here.
var uses = map[string]markup.Text{
	spirit.Drain:     "Takes 2d4 HP and makes it your energy. Costs 2 only if it fails.",
	spirit.MindSense: "For 1 energy, opens contact for a later Drain.",
	spirit.Search:    "For 1 energy, opens contact and reads a memory.",
	spirit.Bolt:      "2d6 damage for 1 energy. Needs no contact.",
}

func (d *duel) inContact() bool { return d.hero.Contact(d.foe.ID) != nil }

func (d *duel) spiritTurn(g *rules.Game) error {
	var offers []offer
	for _, mode := range spirit.Usable(g, d.hero) {
		use := rules.Use{Mode: mode.Name, Target: d.foe.ID, Energy: mode.Tiers[0].Cost}
		if idle := mode.Name == spirit.MindSense && d.inContact(); !idle && spirit.Affords(g, d.hero, use) {
			about := markup.F("**%s.** %s", mode.Faculty, uses[mode.Name])
			offers = append(offers, offer{mode.Name, about, func() error { return d.chooseEnergy(g, mode, use) }})
		}
	}
	question := markup.F("**Your turn.** Bring their HP to 0. A mode aimed at their mind must force contact, past %s.",
		text.Join(spirit.DefensesOf(g, d.foe), "or"))
	if d.inContact() {
		question = "**Your turn.** Bring their HP to 0. In contact, only a save can stop a mode."
	}
	return d.ask(question, append(offers, d.strike(g)))
}

// chooseEnergy asks only when contact must be forced, where more energy gives a better chance.
func (d *duel) chooseEnergy(g *rules.Game, mode *spirit.Mode, least rules.Use) error {
	if mode.Aim != spirit.AtMind || d.inContact() {
		return spirit.UseMode(g, d.hero, least)
	}
	defenses := spirit.DefensesOf(g, d.foe)
	var offers []offer
	for energy := least.Energy; ; energy++ {
		use := least
		if use.Energy = energy; !spirit.Affords(g, d.hero, use) {
			break
		}
		chances := text.Map(defenses, func(f spirit.Faculty) markup.Text {
			return markup.F("%s past %s", chart.WholePercent(spirit.ForcingChance(g, d.hero, mode, use.Energy, f)), f)
		})
		take := func() error { return spirit.UseMode(g, d.hero, use) }
		offers = append(offers, offer{fmt.Sprint(use.Energy, " energy"), markup.Lines(chances...), take})
	}
	needs := text.Map(defenses, func(f spirit.Faculty) string {
		return fmt.Sprint(spirit.TargetNumber(mode.Faculty, f), " against ", f)
	})
	return d.narrow(markup.F("**%s: how much energy?** You roll d20 %+d + the energy, and need %s.",
		mode.Name, g.Modifier(d.hero, mode.Faculty.Score()), text.Join(needs, "or")), offers)
}

// answer resolves the oldest prompt. The foe takes the cautious default.
func (d *duel) answer(g *rules.Game) error {
	p := d.prompts[0]
	with := func(choice rules.Choice, about markup.Text) offer {
		return offer{string(choice), about, func() error { return referee.Answer(g, p, choice) }}
	}
	switch mine := p.Awaited() == d.hero.ID; {
	case p.Question == rules.AcceptOrDefend && mine:
		defend := func(f spirit.Faculty) offer { return with(rules.Choice(f), guards(f)) }
		offers := text.Map(spirit.DefensesOf(g, d.hero), defend)
		return d.ask("**How do you defend?** You cannot see what is coming, but Drain is a Binding mode. Repelling costs 1 energy.",
			append(offers, with(rules.Accept, "Let them in. You still get a save.")))
	case p.Question == rules.BreakOrStay && mine:
		return d.ask("**You saved, so you may break contact.**", []offer{
			with(rules.Break, "Either of you must force contact again."),
			with(rules.Stay, "Either of you can Drain with only a save to beat."),
		})
	case p.Question == rules.AcceptOrDefend, p.Question == rules.BreakOrStay:
		return referee.Answer(g, p, referee.Default(g, p))
	}
	return referee.Answer(g, p, rules.Cancel) // nothing else has a bearing on a duel
}

var images = map[spirit.Faculty]string{
	spirit.Binding: "A wall", spirit.Discernment: "A drifting mind", spirit.Probing: "An empty mind",
}

func guards(defense spirit.Faculty) markup.Text {
	needs := text.Map(spirit.Defenses, func(f spirit.Faculty) markup.Text {
		return markup.F("%s %d", f, spirit.TargetNumber(f, defense))
	})
	return markup.F("%s. They need: %s.", images[defense], markup.Join(", ", needs...))
}
