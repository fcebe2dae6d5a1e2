package commands

import (
	"psibot/internal/play"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules"
)

// A sheetStep is a move about one character.
type sheetStep func(*play.Move, router.Args, *rules.Sheet) error

// A sheetLook is an answer about one.
type sheetLook func(*play.Scene, router.Args, *rules.Sheet) (reply.Reply, error)

// A finder says which character a command is about.
type finder func(*play.Scene, router.Args) (*rules.Sheet, error)

func actor(s *play.Scene, in router.Args) (*rules.Sheet, error) { return s.ActAs(asOption.In(in)) }

func subject(s *play.Scene, in router.Args) (*rules.Sheet, error) {
	return s.Subject(subjectOption.In(in))
}

func pressedFor(s *play.Scene, in router.Args) (*rules.Sheet, error) {
	return s.PressedFor(characterID.In(in))
}

// with finds a character, then takes a step with them.
func with(find finder, step sheetStep) func(*play.Move, router.Args) error {
	return func(m *play.Move, in router.Args) error {
		s, err := find(m.Scene, in)
		if err != nil {
			return err
		}
		return step(m, in, s)
	}
}

// about is with, for a command that only looks.
func about(find finder, look sheetLook) func(*play.Scene, router.Args) (reply.Reply, error) {
	return func(s *play.Scene, in router.Args) (reply.Reply, error) {
		sheet, err := find(s, in)
		if err != nil {
			return reply.Reply{}, err
		}
		return look(s, in, sheet)
	}
}

// aimed is the step of an action that can be a quick roll, for one who asks for
// that or has no sheet. Its user is then nil. Its target is nil if none was given.
func aimed(step func(m *play.Move, in router.Args, user, target *rules.Sheet) error) func(*play.Move, router.Args) error {
	return func(m *play.Move, in router.Args) error {
		if quickOption.In(in) || !asOption.Given(in) && m.Usual() == nil {
			m.Quick()
			err := in.Without("a quick roll has no sheet to act from. For one, use /help in a server", targetOption, asOption)
			if err != nil {
				return err
			}
			return step(m, in, nil, nil)
		}
		user, err := actor(m.Scene, in)
		if err != nil {
			return err
		}
		target, err := m.Named(targetOption.In(in))
		if err != nil {
			return err
		}
		return step(m, in, user, target)
	}
}
