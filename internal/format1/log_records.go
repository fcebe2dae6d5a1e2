package format1

import "psibot/internal/rules"

// The records of format 1's log, which must never change.

type entry struct {
	Number number     `json:"number"`
	User   rules.User `json:"user"`
	For    rules.ID   `json:"for"`
	At     rules.Time `json:"at"`
	Undone bool       `json:"undone"`
	Cast   []card     `json:"cast"`
	Events []event    `json:"events"`
}

type number struct {
	Public uint32 `json:"n"`
	Aside  uint32 `json:"aside"`
}

type card struct {
	ID    rules.ID   `json:"id"`
	Name  string     `json:"name"`
	Owner rules.User `json:"owner"`
}

// An event's Kind says which of the other fields it uses, and what they mean.
type event struct {
	Kind     string     `json:"kind"`
	Audience audience   `json:"audience"`
	Actor    rules.ID   `json:"actor"`
	Target   rules.ID   `json:"target"`
	Power    string     `json:"power"`
	With     []string   `json:"with"`
	Manner   string     `json:"manner"`
	Stat     rules.Stat `json:"stat"`
	Amount   int        `json:"amount"`
	Passed   bool       `json:"passed"`
	Text     string     `json:"text"`
	At       rules.Time `json:"at"`
	Prompt   rules.ID   `json:"prompt"`
	Figures  *figures   `json:"figures"`
	Note     note       `json:"note"`
}

type figures struct {
	Audience audience `json:"for"`
	Dice     []int    `json:"dice"`
	Bonus    int      `json:"bonus"`
	Against  int      `json:"against"`
	Values   []int    `json:"values"`
	Term     term     `json:"term"`
	Changes  []change `json:"changes"`
	Rolls    []result `json:"rolls"`
}

type term struct {
	Minutes rules.Minutes `json:"minutes"`
	Rests   int           `json:"rests"`
	Rounds  int           `json:"rounds"`
}

type change struct {
	Stat rules.Stat `json:"stat"`
	From gauge      `json:"from"`
	To   gauge      `json:"to"`
}

type result struct {
	Total  int64  `json:"total"`
	Parts  []part `json:"parts"`
	Tested bool   `json:"tested"`
	Passed bool   `json:"passed"`
}

type part struct {
	Text string `json:"text"`
	Dice []die  `json:"dice"`
}

type die struct {
	Value    int   `json:"value"`
	Rerolled []int `json:"rerolled"`
	Exploded []int `json:"exploded"`
	Dropped  bool  `json:"dropped"`
}
