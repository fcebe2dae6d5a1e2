package duel

import (
	"slices"

	"psibot/internal/rules"
)

// A world is a rules.World held in memory, for as long as one tap takes.
type world struct {
	hero, foe *rules.Sheet
	clock     rules.Time
	orders    []*rules.Order
	prompts   []*rules.Prompt
	lastID    rules.ID
}

func (w *world) Sheet(id rules.ID) *rules.Sheet {
	switch id {
	case w.hero.ID:
		return w.hero
	case w.foe.ID:
		return w.foe
	}
	return nil
}

func (w *world) Running() []rules.ID       { return []rules.ID{w.hero.ID, w.foe.ID} }
func (w *world) Party() []rules.ID         { return []rules.ID{w.hero.ID} }
func (w *world) Clock() *rules.Time        { return &w.clock }
func (w *world) Orders() []*rules.Order    { return slices.Clone(w.orders) }
func (w *world) AddOrder(o *rules.Order)   { w.orders = append(w.orders, o) }
func (w *world) Prompts() []*rules.Prompt  { return slices.Clone(w.prompts) }
func (w *world) AddPrompt(p *rules.Prompt) { w.prompts = append(w.prompts, p) }

func (w *world) RemoveOrder(id rules.ID) {
	w.orders = slices.DeleteFunc(w.orders, func(o *rules.Order) bool { return o.ID == id })
}

func (w *world) RemovePrompt(id rules.ID) {
	w.prompts = slices.DeleteFunc(w.prompts, func(p *rules.Prompt) bool { return p.ID == id })
}

func (w *world) NewID(bool) rules.ID {
	w.lastID++
	return w.lastID
}

func (w *world) name(id rules.ID) string {
	if s := w.Sheet(id); s != nil {
		return s.Name
	}
	return ""
}
