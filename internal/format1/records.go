// Package format1 converts what commit cd6954e stored: its databases, and its
// campaign files of version 1. No other package knows how they were laid out.
package format1

import (
	"github.com/fxamacker/cbor/v2"

	"psibot/internal/rules"
)

// These are the records of format 1, and must never change. They had the same
// field names in CBOR as in JSON. Only plain strings and numbers borrow today's types.

type sheet struct {
	ID     rules.ID     `json:"id"`
	Name   string       `json:"name"`
	System rules.System `json:"system"`
	Owner  rules.User   `json:"owner"`
	Hidden bool         `json:"hidden"`
	Fresh  bool         `json:"fresh"`

	Scores  scores   `json:"scores"`
	HP      gauge    `json:"hp"`
	Armor   int      `json:"armor"`
	Slots   int      `json:"slots"`
	Items   int      `json:"items"`
	Fatigue int      `json:"fatigue"`
	Powers  []string `json:"powers"`

	Deprived    bool `json:"deprived"`
	OutOfAction bool `json:"out_of_action"`

	PsionicDice int      `json:"psionic_dice"`
	Defense     *defense `json:"defense"`

	Level          int        `json:"level"`
	Awakened       bool       `json:"awakened"`
	Spent          int        `json:"spent"`
	Temporary      int        `json:"temporary"`
	TemporaryUntil rules.Time `json:"temporary_until"`
	Drained        int        `json:"drained"`
	SpellSave      int        `json:"spell_save"`
	BreathSave     int        `json:"breath_save"`

	Standing  rules.Choice `json:"standing"`
	Unseen    int          `json:"unseen"`
	Concert   *concert     `json:"concert"`
	Conductor rules.ID     `json:"conductor"`
	Contacts  []contact    `json:"contacts"`
	Effects   []effect     `json:"effects"`
}

type scores struct {
	STR gauge `json:"str"`
	DEX gauge `json:"dex"`
	CON gauge `json:"con"`
	INT gauge `json:"int"`
	WIS gauge `json:"wis"`
	CHA gauge `json:"cha"`
	WIL gauge `json:"wil"`
}

type gauge struct {
	Now int `json:"now"`
	Max int `json:"max"`
}

type defense struct {
	Mode   string `json:"mode"`
	Dice   []int  `json:"dice"`
	Struck bool   `json:"struck"`
}

type concert struct {
	ID      rules.ID   `json:"id"`
	Members []member   `json:"members"`
	Begun   bool       `json:"begun"`
	Over    bool       `json:"over"`
	Pool    int        `json:"pool"`
	Until   rules.Time `json:"until"`
}

type member struct {
	ID        rules.ID `json:"id"`
	Offer     int      `json:"offer"`
	Spare     bool     `json:"spare"`
	Temporary int      `json:"temporary"`
	Reserve   int      `json:"reserve"`
	Fatigue   int      `json:"fatigue"`
}

type contact struct {
	With     rules.ID   `json:"with"`
	Bond     rules.Bond `json:"bond"`
	Held     bool       `json:"held"`
	Tried    bool       `json:"tried"`
	Audience audience   `json:"audience"`
}

type effect struct {
	Name          string      `json:"name"`
	Source        rules.ID    `json:"source"`
	Target        rules.ID    `json:"target"`
	Offstage      bool        `json:"offstage"`
	Trait         rules.Trait `json:"trait"`
	Concentration bool        `json:"concentration"`
	Until         rules.Time  `json:"until"`
	Rests         int         `json:"rests"`
	Rounds        int         `json:"rounds"`
	Ahead         int64       `json:"ahead"`  // no rule of today's reads it
	Amount        int         `json:"amount"` // its meaning depends on the Trait
	Holds         string      `json:"holds"`
	Victims       []rules.ID  `json:"victims"`
	Text          string      `json:"text"`
	Note          note        `json:"note"`
	Secrets       struct {
		Effect audience `json:"effect"`
		Source audience `json:"source"`
		End    audience `json:"end"`
	} `json:"secrets"`
}

type audience struct {
	Secret bool       `json:"secret"`
	To     []rules.ID `json:"to"`
}

type note struct {
	Text     string   `json:"text"`
	Audience audience `json:"audience"`
}

type prompt struct {
	ID       rules.ID       `json:"id"`
	Revision rules.ID       `json:"revision"`
	Question rules.Question `json:"question"`
	Audience audience       `json:"audience"`
	Actor    rules.ID       `json:"actor"`
	Target   rules.ID       `json:"target"`
	Points   int            `json:"points"`
	Felled   bool           `json:"felled"`
	Use      struct {
		Mode    string   `json:"mode"`
		Energy  int      `json:"energy"`
		With    []string `json:"with"`
		Target  rules.ID `json:"target"`
		Note    string   `json:"note"`
		Mass    int      `json:"mass"`
		Forcing bool     `json:"forcing"`
	} `json:"use"`
}

type turns struct {
	Order   []rules.ID `json:"order"`
	Current int        `json:"current"`
	Round   int        `json:"round"`
	Serial  rules.ID   `json:"serial"`
}

type settings struct {
	Backlash  rules.Value `json:"backlash"`
	Series    rules.Value `json:"series"`
	Unguarded rules.Value `json:"unguarded"`
	Modifiers rules.Value `json:"modifiers"`
	Trust     rules.Value `json:"trust"`
}

type homebrew struct {
	Powers []power    `json:"powers"`
	Rows   []backlash `json:"backlash"`
}

type power struct {
	Name     string `json:"name"`
	Text     string `json:"text"`
	Duration string `json:"duration"`
	Range    string `json:"range"`
}

type backlash struct {
	Sum    int    `json:"sum"`
	Name   string `json:"name"`
	Text   string `json:"text"`
	Effect string `json:"effect"`
}

// counters say how many ids of each sort were given out: public ones from 2, and secret ones from 1, in steps of 2.
type counters struct {
	Public uint32 `json:"public"`
	Secret uint32 `json:"secret"`
	Entry  number `json:"entry"`
}

type tally struct {
	counters
	UndoFrom number     `json:"from"`
	LastGM   rules.User `json:"gm"`
}

type savedRoll struct {
	Name string `json:"name"`
	Dice string `json:"dice"`
}

type listing struct {
	Users []rules.User `json:"users"`
}

// An archive is a whole campaign, as it waited in the database for its import to be confirmed.
type archive struct {
	Name       string                  `json:"name"`
	Settings   settings                `json:"settings"`
	Clock      rules.Time              `json:"clock"`
	Turns      turns                   `json:"turns"`
	Counters   counters                `json:"counters"`
	Homebrew   homebrew                `json:"homebrew"`
	Active     map[rules.User]rules.ID `json:"active"`
	Characters []*sheet                `json:"characters"`
	Prompts    []*prompt               `json:"prompts"`
	Log        []*entry                `json:"log"`
}

// An undo follows its entry, in the same record.
type undo struct {
	_        struct{} `cbor:",toarray"`
	Replaced []struct {
		_   struct{} `cbor:",toarray"`
		Key cbor.ByteString
		Was []byte
	}
	Read []cbor.ByteString
}
