package wording

import (
	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/text"
)

var clockWords = []phrasing{
	heads(func(t teller, f rules.Rested) markup.Text {
		length := either(f.Length == "short", "a short rest", markup.F("a %s's rest", f.Length))
		return either(t.Actor == 0, "The party", t.actor()) + " takes " + length
	}),
	says(func(t teller, f rules.Mended) markup.Text {
		return markup.F("%s mends: %s HP", t.actor(), summed(f.Dice))
	}),
	says(func(t teller, f rules.Unrested) markup.Text { return t.actor() + hindrances[f.Why] }),
	heads(timePassed),
	says(func(t teller, f rules.Wasted) markup.Text {
		return markup.F("The body that %s left by %s wastes: **%d** HP.", t.actor(), f.Power, f.HP)
	}),
	says(func(t teller, f rules.Faded) markup.Text {
		return markup.F("%s's %d temporary energy fades.", t.actor(), f.Energy)
	}),
	says(func(t teller, f rules.Starved) markup.Text {
		return markup.F("%s has been deprived for %s: **%d Fatigue**.", t.actor(), text.Count(f.Days, "more day"), f.Days)
	}),
}

var hindrances = map[rules.Hindrance]markup.Text{
	rules.WhileDeprived:   " is deprived, and recovers nothing.",
	rules.WhileOverloaded: " regains no HP while every slot is full.",
	rules.WhileDrained:    " has lost HP that only a long rest heals.",
	rules.WhileAway:       " is out of their body, which gains nothing from rest.",
}

func timePassed(_ teller, f rules.TimePassed) markup.Text {
	var suns []string
	sunrises, sunsets := f.To.Add(-f.Skip).Suns(f.To)
	if sunrises > 0 {
		suns = append(suns, text.Count(sunrises, "sunrise"))
	}
	if sunsets > 0 {
		suns = append(suns, text.Count(sunsets, "sunset"))
	}
	return markup.F("%s later, it is **%s**", f.Skip.String(), f.To.String()) +
		when(suns != nil, "\n☀️ %s passed.", text.Join(suns, "and"))
}

// Clock says what time it is.
func Clock(now rules.Time) markup.Text {
	return markup.F("🕰️ It is **%s**. %s is in %s.",
		now.String(), either(now.SunsetIsNext(), "Sunset", "Sunrise"), now.To(now.NextSun()).String())
}
