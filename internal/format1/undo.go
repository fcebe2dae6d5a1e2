package format1

import (
	"psibot/internal/campaign"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
)

// reversal converts what follows an entry in its record. It returns nil for a move that could not be undone.
func (s stored) reversal(encoded []byte) *campaign.Reversal {
	if len(encoded) == 0 {
		return nil
	}
	var old undo
	s.decode(encoded, &old)
	r := s.NewReversal()
	for _, image := range old.Replaced {
		switch key, was := s.key(string(image.Key)), image.Was; string(image.Key[:1]) {
		case clockKey:
			putBack(s, r, key, was, func(t *rules.Time) *rules.Time { return t })
		case sheetKeys:
			putBack(s, r, key, was, s.sheet)
		case turnsKey:
			putBack(s, r, key, was, s.turns)
		case promptKeys:
			putBack(s, r, key, was, s.prompt)
		case settingsKey:
			putBack(s, r, key, was, (*settings).today)
		case powerKeys:
			putBack(s, r, key, was, (*power).today)
		case rowKeys:
			putBack(s, r, key, was, (*backlash).today)
		}
	}
	for _, read := range old.Read {
		if key := s.key(string(read)); key != "" {
			r.RestOn(key)
		}
	}
	return r
}

func putBack[Old, New any](s stored, r *campaign.Reversal, key campaign.Key, was []byte, convert func(*Old) *New) {
	var record *New
	if was != nil {
		old := new(Old)
		s.decode(was, old)
		record = convert(old)
	}
	campaign.PutBack(r, key, record)
}

// key returns a record's place today, or "" for an index, which now follows the sheets and needs no undo.
func (s stored) key(old string) campaign.Key {
	switch rest := old[1:]; old[:1] {
	case clockKey:
		return campaign.KeyOf(new(rules.Time))
	case sheetKeys:
		return campaign.KeyOf(&rules.Sheet{ID: rules.ID(idIn(rest))})
	case turnsKey:
		return campaign.KeyOf(&rules.Order{ID: s.orderID()})
	case promptKeys:
		return campaign.KeyOf(&rules.Prompt{ID: rules.ID(idIn(rest))})
	case settingsKey:
		return campaign.KeyOf(new(rules.Settings))
	case powerKeys:
		return campaign.KeyOf(&cairn.Power{Name: rest})
	case rowKeys:
		return campaign.KeyOf(&cairn.Backlash{Sum: int(idIn(rest))})
	}
	return ""
}
