package wording

import (
	"fmt"
	"regexp"
	"strconv"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

var spiritSentences = sentences{
	rules.Paid:    paid,
	rules.Worked:  worked,
	rules.Threw:   threw,
	rules.Negated: func(f fact) markup.Text { return markup.F("%s has no effect on %s.", f.Power, f.target()) },
	rules.Committed: func(f fact) markup.Text {
		return markup.F("%s commits to %s at %d energy%s", f.actor(), f.Power, f.Amount, when(f.With != nil, ", with %s", text.Join(f.With, "and"))) + f.note()
	},
	rules.Reached: func(f fact) markup.Text {
		return f.actor() + either(f.Passed, " tries to force contact on ", " reaches for the mind of ") + f.target()
	},
	rules.ContactRolled: func(f fact) markup.Text {
		return markup.Lines(
			markup.F("%s defends with %s, against %s.", f.target(), markup.Bold(f.Manner), f.Power),
			when(f.figured, "%s%s%s modifier + %d energy = **%d**, needing %d", die, faces(f.Dice), either(f.value(0) == 0, " + 0", plus(f.value(0))),
				f.value(1), f.Dice.Sum()+f.value(0)+f.value(1), f.Against),
			when(!f.Passed, "%s is **repelled**.", f.actor()))
	},
	rules.Overcomes: func(f fact) markup.Text {
		total := f.Dice.Sum() + f.Bonus
		lines := []markup.Text{markup.F("%s%s%s = **%d**, forcing with %s", die, faces(f.Dice), plus(f.Bonus), total, f.Manner)}
		for _, defense := range spirit.Defenses {
			needs := spirit.TargetNumber(spirit.Faculty(f.Manner), defense)
			lines = append(lines, markup.F("• Against %s, needing %d: %s", defense, needs, either(total >= needs, "**overcomes it**", "repelled")))
		}
		return markup.Lines(lines...)
	},
	rules.Contacted: func(f fact) markup.Text {
		const reach = "\n⚖️ It takes a thinking mind, and touch, eye contact, its name or Mind Sense."
		const speech = " They can speak mind to mind in any language, and most creatures cannot lie."
		switch rules.Bond(f.Manner) {
		case rules.Accepted:
			return markup.F("🔗 %s accepts, and is **in contact** with %s."+reach+speech, f.target(), f.actor())
		case rules.Forced:
			return markup.F("🔗 %s **forces contact** on %s."+reach, f.actor(), f.target())
		}
		return markup.F("🔗 %s cannot resist, and is **in contact** with %s."+reach+speech, f.target(), f.actor())
	},
	rules.Declined: func(f fact) markup.Text { return markup.F("%s refuses contact with %s.", f.actor(), f.target()) },
	rules.Parted: func(f fact) markup.Text {
		return markup.F("The contact between %s and %s ends.", f.actor(), f.target())
	},
	rules.Stayed: func(f fact) markup.Text {
		return markup.F("%s %s in contact with %s.", f.actor(), either(f.Passed, "stays", "is still held"), f.target())
	},
	rules.Shown: func(f fact) markup.Text {
		if f.Target == 0 {
			return "• Nobody is known to be in contact yet."
		}
		return "• " + f.target() + either(f.Power == spirit.Support, " can run on the air.", " perceives it.")
	},
	rules.Gained: func(f fact) markup.Text {
		if f.Passed {
			return markup.F("%s is out of their body, so %d energy is lost.", f.actor(), f.Amount)
		}
		return markup.F("%s gains **%d** temporary energy, until sunrise or sunset.", f.actor(), f.Amount)
	},
	rules.Answered: func(f fact) markup.Text {
		line := markup.F("%s's question has %s.", f.actor(), either(f.Passed, "**a definite answer**", "**no definite answer**")) + f.note()
		return line + when(f.Passed && f.Power == "Divine", "\n⚖️ The GM now gives it, short and true.")
	},
	rules.StandingSet: func(f fact) markup.Text {
		if f.Manner == "" {
			return f.actor() + " will be asked about each attempt at contact."
		}
		return markup.F("%s's standing answer to forced contact is %s.", f.actor(), markup.Bold(f.Manner))
	},
	rules.Triggered: func(f fact) markup.Text {
		switch {
		case f.Power == spirit.Program:
			return markup.F("The Program in %s fires: %s", f.target(), f.Manner) + f.note()
		case f.figured:
			return markup.F("%s gathers the Radiance into a blaze\n%s rounds. It cooks for %d people, or burns as many for 1d6 a round.\n"+
				"A round passes as each of their turns begins, or with /effect trigger.", f.target(), summed(f.Dice), f.Amount)
		}
		return "Something reminds " + f.target()
	},
	rules.Burned: func(f fact) markup.Text {
		return markup.F("🔥 %s's blaze burns: %s damage, with %s left.", f.actor(), summed(f.Dice), text.Count(f.Amount, "round"))
	},
}

var sources = []markup.Text{"from the pool", "temporary", "from reserve", "as Fatigue", "as HP"}

func paid(f fact) markup.Text {
	var from []markup.Text
	for i, source := range sources {
		from = append(from, when(f.value(i) > 0, "%d %s", f.value(i), source))
	}
	return markup.F("%s pays **%d energy**%s", f.actor(), f.Amount, when(f.Manner != "", " %s", f.Manner)) +
		either(f.figured, ": "+markup.Join(", ", from...), "") + either(len(f.Dice) > 0, ", "+summed(f.Dice), ".")
}

var blank = regexp.MustCompile(`\{\w+\}`)

// worked fills this use's names and numbers into the tier's sentence.
func worked(f fact) markup.Text {
	mode := spirit.Find(f.Power)
	if mode == nil {
		return ""
	}
	says := blank.ReplaceAllStringFunc(mode.Tier(f.Amount).Says, func(name string) string {
		switch name {
		case "{user}":
			return string(f.actor())
		case "{target}":
			return string(f.target())
		case "{mass}":
			return string(either(f.Target != 0, f.target(), markup.Escape("a mass of "+Mass(f.value(0)))))
		case "{most}":
			return Mass(f.Amount)
		}
		i, _ := strconv.Atoi(name[1 : len(name)-1])
		return strconv.Itoa(f.value(i - 1))
	})
	return markup.Lines(markup.Text(capitalise(says)), when(mode.Ruling != "", "⚖️ %s", mode.Ruling))
}

func capitalise(s string) string {
	if s != "" && s[0] >= 'a' && s[0] <= 'z' {
		return string(s[0]-'a'+'A') + s[1:]
	}
	return s
}

// Mass writes what an Impulse of so much energy can move.
func Mass(energy int) string {
	if energy < spirit.OwnWeight {
		return "1/8 × body weight"
	}
	return fmt.Sprintf("%d × body weight", 1<<(3*(energy-spirit.OwnWeight)))
}

func threw(f fact) markup.Text {
	roll, offstage := summed(f.Dice), f.Target == 0
	switch f.Power {
	case spirit.Drain:
		return roll + " HP drained" + either(offstage, ". A save against spells negates it; the GM applies the loss, and the energy gained.", " from "+f.target()+".")
	case spirit.Balance:
		return roll + " HP healed" + either(offstage, ". To heal a sheet, your own included, name it as the target.", " on "+f.target()+".")
	case "Divine":
		return roll + either(f.Passed, " energy.", " HP lost instead of energy.")
	case spirit.Impulse:
		roll += " damage, to what is hurled and to what it hits"
	default:
		roll += " damage"
	}
	return roll + "." + when(offstage, " A save against breath halves it, to %d.", f.Amount/2)
}
