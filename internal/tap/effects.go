package tap

import (
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/text"
)

// effects asks for one of those that the command itself would suggest.
func (a *actor) effects(command string, offer func(effect string) choice) step {
	return step{ask: "Which?", stays: true, choices: list(text.Map(a.Suggest(command, "effect"), func(effect string) choice {
		c := offer(effect)
		c.label = effect
		return c
	})...)}
}

func (a *actor) endings() step {
	return a.effects("effect end", func(effect string) choice {
		return choice{line: router.Line{Command: "effect end", Options: map[string]string{"effect": effect}}}
	})
}

// triggers goes on to ask whom it burns, which is skipped for all but a blaze.
func (a *actor) triggers() step {
	return a.effects("effect trigger", func(effect string) choice {
		burn := func(victims ...*rules.Sheet) choice {
			options := map[string]string{"effect": effect, "targets": listOf(victims)}
			return choice{line: router.Line{Command: "effect trigger", Options: options}}
		}
		return choice{next: func() step {
			s := a.targets(true, false, func(victim *rules.Sheet) choice { return burn(victim) })
			s.ask, s.extras = "Whom does it burn?", nil
			a.takeSeveral(&s, burn)
			return s.ledBy(noTarget(func(*rules.Sheet) choice { return burn() }))
		}}
	})
}
