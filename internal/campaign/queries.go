package campaign

import (
	"slices"

	"psibot/internal/rules"
	"psibot/internal/rules/spirit"
)

// Query returns what an entry asks someone to write, if there is a player to write it for.
func (e *Entry) Query() (spirit.Query, bool) {
	q, open := spirit.QueryIn(e.Events)
	return q, open && !e.Undone && e.Card(q.Asker).Owner+e.Card(q.Searched).Owner != ""
}

// A query that is so many moves old was answered aloud, or no longer matters.
const queriesLast = 200

// Unanswered returns the recent entries whose queries are still open, oldest first.
// They are read from the log, so that undo, erasure and imports need know nothing of them.
func (l *Ledger) Unanswered() (open []*Entry) {
	answered, listed := map[string]bool{}, map[rules.ID]bool{}
	for e := range l.Recent(queriesLast, func(head *Head) bool { return head.Cast != nil && !head.Undone }) {
		for _, event := range e.Events {
			if revealed, ok := event.Fact.(spirit.Revealed); ok {
				answered[revealed.Entry] = true
			}
		}
		q, asks := e.Query()
		if q.Prompt != 0 && (l.Prompt(q.Prompt) == nil || listed[q.Prompt]) { // an undo asks it a second time
			continue
		}
		if asks && !answered[e.Number.String()] && l.Sheet(q.Asker) != nil {
			open, listed[q.Prompt] = append(open, e), true
		}
	}
	slices.Reverse(open)
	return open
}
