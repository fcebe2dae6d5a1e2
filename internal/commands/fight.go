package commands

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"psibot/internal/play"
	"psibot/internal/refuse"
	"psibot/internal/router"
	"psibot/internal/rules"
	"psibot/internal/rules/character"
	"psibot/internal/rules/referee"
	"psibot/internal/text"
)

var (
	foesOption  = router.Words("foes", "NPCs, or monsters from the bestiary, like 4 Bandit, Wolf").Needed().UpTo(listLength).Suggesting(listOf(suggestFoes))
	partyOption = groupOption("party", "Who fights them; every player character who is free, if left out")
	orderID     = router.ID[rules.ID]("order")

	fightCommand = &router.Command{Name: "fight", About: "GM: start a fight by sides, or bring reinforcements to this one",
		Options: router.Options(foesOption, partyOption), Who: router.GMs, Run: router.Writes(fight)}
	reactionCommand = &router.Command{Name: "reaction", About: "GM: roll how strangers take to the party", Who: router.GMs,
		Run: router.Writes(func(m *play.Move, _ router.Args) error {
			m.Game.React()
			return nil
		})}

	foesButton   = &router.Command{Name: "foes", Options: router.Options(turnID), Who: router.GMs, Run: router.Writes(inTurn(foesAct))}
	moraleButton = &router.Command{Name: "morale", Options: router.Options(orderID), Who: router.GMs,
		Run: router.Writes(func(m *play.Move, in router.Args) error { return m.Game.CheckMorale(m.Game.Order(orderID.In(in))) })}
)

var soMany = regexp.MustCompile(`^(\d{1,3}) ?(?:[x×] )?(\D.*)?$`)

func suggestFoes(s *play.Scene, in router.Args, typed string, _ []string) []string {
	if parts := soMany.FindStringSubmatch(typed); parts != nil {
		return text.Names(suggestMonsters(s, in, parts[2]), func(name string) string { return parts[1] + " " + name })
	}
	var names []string
	for card := range s.Ledger.Matching(typed, true) {
		if len(names) == router.MostSuggestions/2 {
			break
		}
		if card.Owner == "" {
			names = append(names, card.Name)
		}
	}
	return append(names, slices.DeleteFunc(suggestMonsters(s, in, typed), func(name string) bool { return slices.Contains(names, name) })...)
}

func fight(m *play.Move, in router.Args) error {
	order := m.Game.OrderHere()
	if order != nil && order.Fight == nil && !m.Confirmed {
		return errOrderRunning
	}
	party, err := m.Group(partyOption.In(in))
	if err != nil {
		return err
	}
	var foes []*rules.Sheet
	for _, typed := range foeList(m.Scene, foesOption.In(in)) {
		some, err := muster(m, typed)
		if err != nil {
			return err
		}
		foes = append(foes, some...)
	}
	switch {
	case foes == nil:
		return refuse.Because("Name at least one foe, like this: 4 Bandit, Wolf.")
	case order != nil && order.Fight != nil:
		return m.Game.Reinforce(order, party, foes)
	case party == nil:
		party = rules.Where(m.Game.Sheets(slices.Sorted(slices.Values(m.Ledger.Party()))), func(s *rules.Sheet) bool {
			return s.Condition() != rules.Dead && !slices.Contains(foes, s) && (m.Game.OrderOf(s) == nil || m.Game.OrderOf(s) == order)
		})
	}
	return m.Game.StartFight(party, foes)
}

// foeList keeps together a name that holds a comma, as "Bear, Cave" does.
func foeList(s *play.Scene, list string) []string {
	parts := text.Split(list)
	for i := 0; i+1 < len(parts); i++ {
		joined := parts[i] + ", " + parts[i+1]
		name := joined
		if counted := soMany.FindStringSubmatch(joined); counted != nil {
			name = counted[2]
		}
		if _, found := s.Ledger.Monster(name); found || s.Kin(name) != nil {
			parts = slices.Replace(parts, i, i+2, joined)
		}
	}
	return parts
}

// muster returns the NPCs that one item of the list names, if any can fight, and otherwise makes them. A number always makes new ones.
func muster(m *play.Move, typed string) ([]*rules.Sheet, error) {
	count, name := 1, typed
	_, exact := m.Ledger.Named(typed)
	if parts := soMany.FindStringSubmatch(typed); parts != nil && !exact {
		count, _ = strconv.Atoi(parts[1]) // they are digits
		name = parts[2]
		if err := refuse.Outside("The number of "+cmp.Or(name, "foes"), count, 1, rules.MostInTurn); err != nil {
			return nil, err
		}
	} else if ready := waitingFoes(m, typed, exact); ready != nil {
		return ready, nil
	}
	block, found := monsterNamed(m.Scene, name)
	if kin := rules.Where(m.Kin(name), (*rules.Sheet).NPC); !found && kin != nil { // more like those that a stat line made
		block, found = character.ToBlock(kin[0], play.Stem(kin[0].Name)), true
	}
	if !found {
		var err error
		if block, err = closestMonster(m.Scene, name); err != nil {
			return nil, err
		}
	}
	return spawn(m, block, count)
}

func waitingFoes(m *play.Move, typed string, exact bool) []*rules.Sheet {
	named := m.Kin(typed)
	if _, inBestiary := monsterNamed(m.Scene, typed); exact || named == nil && !inBestiary {
		named, _ = m.Several(typed) // if it is nobody, the bestiary has its say
	}
	order := m.Game.OrderHere()
	return rules.Where(named, func(s *rules.Sheet) bool {
		fighting := order != nil && order.Fight != nil && slices.Contains(order.Members, rules.IDOf(s))
		return s != nil && (s.Able() && !fighting || exact && s.Condition() == rules.Fled)
	})
}

func foesAct(m *play.Move, order *rules.Order) error {
	return referee.FoesAct(m.Game, m.Ledger.Row, order)
}
