package format1

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"psibot/internal/campaign"
	"psibot/internal/rules"
	"psibot/internal/store"
)

// The keys of a server. The others, for its default campaign and its channels, are as they were.
const (
	listingKeys = "L" // + campaign
	rollKeys    = "R" // + user
	contentKeys = "c" // + campaign + one of those below
)

// The keys of a campaign. The others were indexes of the sheets, which are made afresh.
const (
	logKeys     = "a" // + number
	tallyKey    = "b"
	clockKey    = "c"
	sheetKeys   = "d" // + id
	turnsKey    = "e"
	promptKeys  = "f" // + id
	activeKeys  = "k" // + user
	settingsKey = "l"
	powerKeys   = "m" // + folded name
	rowKeys     = "n" // + sum
	stagedKey   = "z"
)

const idLength = 4

// ConvertServer is the store.Converter for format 1. It holds one record in memory at a time.
func ConvertServer(from int, old *store.Tx, put func(key string, value []byte)) error {
	if from != 1 {
		return fmt.Errorf("there is no format %d", from)
	}
	converted := ""
	for key, value := range old.Scan("", "") {
		switch string(key[:1]) {
		case rollKeys:
			put(string(key), convertRolls(old, value))
		case contentKeys:
			if id := string(key[1:][:idLength]); id != converted {
				converted = id
				old.Fail(convertCampaign(old, id, put))
			}
		default:
			put(string(key), value)
		}
	}
	return nil
}

func convertRolls(tx *store.Tx, record []byte) []byte {
	var old []savedRoll
	tx.Fail(decoder.Unmarshal(record, &old))
	converted, err := cbor.Marshal(each(old, func(r savedRoll) campaign.SavedRoll {
		return campaign.SavedRoll{Name: r.Name, Dice: notation(r.Dice)}
	}))
	tx.Fail(err)
	return converted
}

func idIn(encoded string) uint32 { return binary.BigEndian.Uint32([]byte(encoded)) }

// A stored campaign is one being converted from a database. A fault in any of its records fails tx.
type stored struct {
	*converter
	tx     *store.Tx
	prefix string
}

func convertCampaign(tx *store.Tx, id string, put func(string, []byte)) error {
	s := stored{newConverter(campaign.BuildStored(campaign.ID(idIn(id)), put)), tx, contentKeys + id}
	var t tally
	var l listing
	s.decode(tx.Get(s.prefix+tallyKey), &t)
	s.decode(tx.Get(listingKeys+id), &l)
	s.count(t.counters)
	s.gms = slices.Concat(l.Users, []rules.User{t.LastGM})
	scan(s, sheetKeys, func(_ string, old *sheet) { s.meetSheet(old) })
	scan(s, rowKeys, func(_ string, old *backlash) { s.meetRow(old) })

	for _, record := range tx.Scan(s.prefix+logKeys, "") {
		var old entry
		rest := s.decode(record, &old)
		tx.Fail(s.Log(s.entry(&old), s.reversal(rest)))
	}
	carry(s, clockKey, func(t *rules.Time) *rules.Time { return t })
	carry(s, sheetKeys, s.sheet)
	carry(s, turnsKey, s.turns)
	carry(s, promptKeys, s.prompt)
	carry(s, settingsKey, (*settings).today)
	carry(s, powerKeys, (*power).today)
	carry(s, rowKeys, (*backlash).today)
	scan(s, activeKeys, func(user string, active *rules.ID) {
		tx.Fail(campaign.Keep(s.Builder, &campaign.Seat{User: rules.User(user), Active: *active}))
	})
	s.restage()
	return s.Close(s.counters, t.UndoFrom.today(), t.LastGM)
}

// Whatever was stored must be readable, however long the move.
var decoder, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32}.DecMode() // these options are valid

// decode fills into from the first item in data, if there is any, and returns what follows it.
func (s stored) decode(data []byte, into any) (rest []byte) {
	if len(data) == 0 {
		return nil
	}
	rest, err := decoder.UnmarshalFirst(data, into)
	if err != nil {
		s.tx.Fail(fmt.Errorf("reading a %T: %w", into, err))
	}
	return rest
}

func scan[Old any](s stored, keys string, visit func(rest string, old *Old)) {
	for rest, data := range s.tx.Scan(s.prefix+keys, "") {
		old := new(Old)
		s.decode(data, old)
		visit(string(rest), old)
	}
}

// carry converts and keeps every record of one kind.
func carry[Old, New any](s stored, keys string, convert func(*Old) *New) {
	scan(s, keys, func(_ string, old *Old) {
		if record := convert(old); record != nil {
			s.tx.Fail(campaign.Keep(s.Builder, record))
		}
	})
}

// restage keeps an import that awaits confirming, under the ticket that its button holds.
// One that today's audit refuses is let go: the button then asks for the file again.
func (s stored) restage() {
	var ticket campaign.Ticket
	var old archive
	if packed := s.decode(s.tx.Get(s.prefix+stagedKey), &ticket); packed != nil {
		s.decode(packed, &old)
		if converted, err := old.convert(); err == nil {
			converted.Promised = ticket
			s.Stage(converted)
		}
	}
}
