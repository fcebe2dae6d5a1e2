package wording

import (
	"fmt"
	"regexp"
	"strconv"

	"psibot/internal/markup"
	"psibot/internal/rules/dice"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var modeWords = []phrasing{
	says(func(_ teller, f spirit.Awakening) markup.Text {
		return markup.F("%sAwakening %s, needing %d or under: %s", die, faces(dice.Faces{f.Face}), f.Against,
			either(f.Face <= f.Against, "**awakened**", "not awakened"))
	}),
	says(func(t teller, f spirit.Leveled) markup.Text {
		return markup.Lines(
			markup.F("%s reaches **level %d**.", t.actor(), f.Level),
			when(len(f.Dice) > 0, "%s%s, with CON %+d each and at least 1:",
				die, faces(f.Dice), f.Bonus)+markup.F(" **+%d HP**", f.HP),
			when(f.Picks > 0, "They have %s to pick.", text.Count(f.Picks, "new mode")))
	}),
	words[spirit.Paid]{text: paid, figures: func(_ teller, f spirit.Paid) markup.Text {
		return Payment(f.From) + when(len(f.Dice) > 0, ", %s", summed(f.Dice))
	}},
	says(func(t teller, f spirit.Gained) markup.Text {
		if f.Lost {
			return markup.F("%s is out of their body, so %d energy is lost.", t.actor(), f.Energy)
		}
		return markup.F("%s gains **%d** temporary energy, until sunrise or sunset.", t.actor(), f.Energy)
	}),
	words[spirit.Worked]{text: worked, reminder: func(_ teller, f spirit.Worked) markup.Text {
		if mode := spirit.Find(f.Mode); mode != nil {
			return markup.Escape(mode.Ruling)
		}
		return ""
	}},
	says(func(t teller, f spirit.Hurled) markup.Text {
		return markup.F("%s hurls %s up to %d yd, and %d yd high. This much energy could move %s.", t.actor(),
			either(t.Target != 0, t.target(), markup.Escape("a mass of "+Mass(f.Mass))), f.Yards(), f.Yards()/2, Mass(f.Energy))
	}),
	says(func(t teller, f spirit.Blasted) markup.Text {
		return summed(f.Dice) + " damage" + when(f.Mode == spirit.Impulse, ", to what is hurled and to what it hits") + "." +
			when(t.Target == 0, " A save against breath halves it, to %d.", f.Dice.Sum()/2)
	}),
	says(func(t teller, f spirit.Sapped) markup.Text {
		return summed(f.Dice) + " HP drained" +
			either(t.Target == 0, ". A save against spells negates it; the GM applies the loss, and the energy gained.",
				" from "+t.target()+".")
	}),
	says(func(t teller, f spirit.Healed) markup.Text {
		return summed(f.Dice) + " HP healed" +
			either(t.Target == 0, ". To heal a sheet, your own included, name it as the target.", " on "+t.target()+".")
	}),
	says(func(_ teller, f spirit.Divined) markup.Text {
		return summed(f.Dice) + either(f.Definite, " energy.", " HP lost instead of energy.")
	}),
	says(func(t teller, f spirit.Negated) markup.Text {
		return markup.F("%s has no effect on %s.", f.Mode, t.target())
	}),
	says(func(t teller, f spirit.Shown) markup.Text {
		if t.Target == 0 {
			return "• Nobody is known to be in contact yet."
		}
		return "• " + t.target() + either(f.Mode == spirit.Support, " can run on the air.", " perceives it.")
	}),
	says(func(t teller, f spirit.Answered) markup.Text {
		return markup.F("%s's question has %s.", t.actor(), either(f.Definite, "**a definite answer**", "**no definite answer**"))
	}),
	heads(func(t teller, f spirit.Fired) markup.Text {
		return markup.F("The Program in %s fires: %s", t.target(), f.Mode)
	}),
	heads(func(t teller, _ spirit.Reminded) markup.Text { return "Something reminds " + t.target() }),
	words[spirit.Gathered]{role: Title,
		text: func(t teller, f spirit.Gathered) markup.Text {
			return markup.F("%s gathers the Radiance into a blaze\n%s rounds. It cooks for %d people, or burns as many for 1d6 a round.",
				t.actor(), summed(f.Dice), f.People)
		},
		reminder: func(teller, spirit.Gathered) markup.Text {
			return "A round passes as each of their turns begins, or with /effect trigger."
		}},
}

var reasons = map[spirit.Reason]markup.Text{
	"": "", spirit.ToRepel: " to repel it", spirit.ToForceful: " to Forceful", spirit.FailedDrain: " for the failed Drain",
}

func paid(t teller, f spirit.Paid) markup.Text {
	reason, known := reasons[f.For]
	return markup.F("%s pays **%d energy**%s", t.actor(), f.Energy, either(known, reason, markup.F(" for %s", f.For)))
}

// Payment writes where a cost comes from.
func Payment(p spirit.Payment) markup.Text {
	return markup.Join(", ", when(p.Pool > 0, "%d from the pool", p.Pool), when(p.Temporary > 0, "%d temporary", p.Temporary),
		when(p.Reserve > 0, "%d from reserve", p.Reserve), when(p.Fatigue > 0, "%d as Fatigue", p.Fatigue),
		when(p.HP > 0, "%d as HP", p.HP))
}

var blank = regexp.MustCompile(`\{\w+\}`)

// worked fills this use's names and numbers into the tier's sentence.
func worked(t teller, f spirit.Worked) markup.Text {
	mode := spirit.Find(f.Mode)
	if mode == nil {
		return ""
	}
	says := blank.ReplaceAllStringFunc(mode.Tier(f.Energy).Says, func(name string) string {
		switch name {
		case "{user}":
			return string(t.actor())
		case "{target}":
			return string(t.target())
		}
		i, _ := strconv.Atoi(name[1 : len(name)-1])
		return strconv.Itoa(mode.Values(min(max(f.Energy, 1), spirit.MostAllowance), min(f.Allowance, spirit.MostAllowance))[i-1])
	})
	return markup.Text(capitalise(says))
}

// Mass writes what an Impulse of so much energy can move.
func Mass(energy int) string {
	if energy < spirit.OwnWeight {
		return "1/8 × body weight"
	}
	return fmt.Sprintf("%d × body weight", 1<<(3*(min(energy, spirit.MostAllowance)-spirit.OwnWeight)))
}
