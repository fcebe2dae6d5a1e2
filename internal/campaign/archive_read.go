package campaign

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"

	"psibot/internal/refuse"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/character"
	"psibot/internal/text"
)

// ReadArchive reads an exported campaign, and refuses one that could not have
// arisen in play, naming the field.
func ReadArchive(file []byte) (*Archive, error) {
	var head struct {
		Format  string
		Version int
	}
	switch err := text.ReadJSON(file, &head, false); {
	case err != nil:
		return nil, err
	case head.Format != ArchiveFormat:
		return nil, refuse.Because("That is not a file from /campaign export: its “format” is not “%s”. For one character, use /character import.", ArchiveFormat)
	case head.Version != 1:
		return nil, refuse.Because("The file's “version” is %d, and this psibot reads version 1. Ask whoever hosts the bot to upgrade it.", head.Version)
	}
	a := new(Archive)
	if err := checkBulk(file); err != nil {
		return nil, err
	}
	if err := text.ReadJSON(file, a, true); err != nil {
		return nil, err
	}
	a.Name = text.Clean(a.Name)
	for _, check := range []func() error{a.checkTable, a.checkCast, a.checkLog} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// That is 100 for each entry of a full log.
const mostListItems = 500_000

// checkBulk refuses a file that would swell in memory, as "[{},{},…]" does a hundredfold.
func checkBulk(file []byte) error {
	if bytes.Count(file, []byte(","))+bytes.Count(file, []byte("[")) <= mostListItems { // each item follows one of these
		return nil
	}
	data, err := text.Decode(file)
	var open []json.Token
	for tokens, items := json.NewDecoder(bytes.NewReader(data)), 0; err == nil; {
		token, end := tokens.Token()
		if end != nil {
			break
		}
		if len(open) > 0 && open[len(open)-1] == json.Delim('[') {
			items++
		}
		switch token {
		case json.Delim('['), json.Delim('{'):
			open = append(open, token)
		case json.Delim(']'), json.Delim('}'):
			open = open[:len(open)-1]
		}
		if items > mostListItems {
			err = refuse.Because("Its lists hold over %d items in all, far more than a campaign can.", mostListItems)
		}
	}
	return err
}

func (a *Archive) checkTable() error {
	if a.Clock < rules.Start {
		return refuse.Because("clock cannot be before the game begins, at %d.", int(rules.Start))
	}
	for user := range a.Active {
		if err := CheckUser(user); err != nil {
			return refuse.At("active", err)
		}
	}
	return cmp.Or(
		refuse.At("settings", a.Settings.Validate()),
		refuse.Outside("clock", int(a.Clock/rules.Time(rules.Day)), 0, 2_000_000_000),
		refuse.Outside("the number of characters", len(a.Characters), 0, MostCharacters),
		refuse.Outside("the number of prompts", len(a.Prompts), 0, 2*rules.MostPrompts),
		refuse.Outside("the number of log entries", len(a.Log), 0, 2*KeptEntries),
		refuse.Outside("counters", int(max(a.Counters.Public, a.Counters.Secret, a.Counters.Entry.Public, a.Counters.Entry.Aside)/2), 0, 1<<29),
		refuse.Outside("the length of turns.order", len(a.Turns.Order), 0, rules.MostInTurn),
		refuse.Outside("turns.current", a.Turns.Current, 0, max(len(a.Turns.Order)-1, 0)),
		refuse.At("homebrew", a.Homebrew.Tidy(true)))
}

// A skip of the clock visits every effect each time that one ends, and every server waits for it.
const mostRunningEffects = 5000

func (a *Archive) checkCast() error {
	sheets, names, ids, effects := map[rules.ID]*rules.Sheet{}, map[string]bool{}, map[rules.ID]bool{}, 0
	claim := func(id rules.ID) error {
		if ids[id] || !a.Counters.issued(id) {
			return refuse.Because("id %d is used twice, or is beyond the counters.", id)
		}
		ids[id] = true
		return nil
	}
	err := cmp.Or(each("characters", a.Characters, func(s *rules.Sheet) error {
		s.Name = text.Clean(s.Name)
		if names[text.Fold(s.Name)] {
			return refuse.Because("the name %s is used twice.", s.Name)
		}
		sheets[s.ID], names[text.Fold(s.Name)] = s, true
		effects += len(s.Effects)
		return claim(s.ID)
	}), each("prompts", a.Prompts, func(p *rules.Prompt) error { return claim(p.ID) }))
	if err := cmp.Or(err, refuse.Outside("the number of running effects", effects, 0, mostRunningEffects)); err != nil {
		return err
	}
	check := audit{find: func(id rules.ID) *rules.Sheet { return sheets[id] }, prompts: a.Prompts,
		powers: append(character.Powers(), text.Names(a.Homebrew.Powers, func(p cairn.Power) string { return p.Name })...)}
	return cmp.Or(each("characters", a.Characters, check.sheet), each("prompts", a.Prompts, check.prompt))
}

func (a *Archive) checkLog() error {
	var last Number
	return each("log", a.Log, func(e *Entry) error {
		if key := e.Number.key(); key <= last.key() || key > a.Counters.Entry.key() {
			return refuse.Because("number %s is out of order, or beyond the counters.", e.Number)
		}
		last = e.Number
		return refuse.At("user", CheckUser(e.User))
	})
}

func each[T any](field string, items []*T, check func(*T) error) error {
	for i, item := range items {
		err := refuse.Because("it is null.")
		if item != nil {
			err = check(item)
		}
		if err != nil {
			return refuse.At(fmt.Sprintf("%s[%d]", field, i), err)
		}
	}
	return nil
}
