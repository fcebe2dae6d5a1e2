package wording

import (
	"slices"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/spirit"
)

// Running returns a line for each thing that is under way on a sheet.
func (r Reader) Running(sheet *rules.Sheet) []markup.Text {
	v := r.Viewer.Sheet(sheet)
	lines := []markup.Text{when(v.State != rules.Able, "💀 **%s**", capitalise(Condition(v.State)))}
	if v.DiesAt != 0 {
		lines[0] += markup.F("%s%s left", dot, r.Game.Now().To(v.DiesAt).String())
	}
	if d := v.Defense; d != nil {
		lines = append(lines, either(d.Mode == "", "🛡️ A defence is up",
			markup.F("🛡️ %s is up: %s = %d", d.Mode, faces(d.Dice), cairn.Cast(d.Dice).Sum())))
	}
	lines = append(lines, when(v.Standing != "", "🔒 Standing answer: %s", v.Standing))
	for contacts := range slices.Chunk(v.Contacts, 15) {
		var names []markup.Text
		for _, c := range contacts {
			names = append(names, r.Name(c.With)+when(c.Held, " (held by force)")+when(c.Audience.Secret, " (unnoticed)"))
		}
		lines = append(lines, "🔗 In contact with "+markup.Join(", ", names...))
	}
	if v.Conductor != 0 {
		lines = append(lines, r.concert(sheet, v)...)
	}
	for _, e := range v.Effects {
		lines = append(lines, r.effect(v.ID, e))
	}
	return written(lines...)
}

func (r Reader) concert(s *rules.Sheet, v *rules.View) []markup.Text {
	c := v.Concert
	if c == nil {
		return []markup.Text{markup.F("🎼 In %s's concert", r.Name(v.Conductor))}
	}
	var others []markup.Text
	for _, m := range c.Members[1:] {
		others = append(others, r.Name(m.ID))
	}
	with := when(others != nil, ", with %s", markup.Join(", ", others...))
	if !c.Begun {
		return []markup.Text{"🎼 Gathering a concert" + with}
	}
	return []markup.Text{
		"🎼 Conducting a concert" + with + when(v.HasEnergy, "%sPool **%d**", dot, c.Pool),
		when(r.Viewer.Sees(spirit.ScoresAudience(spirit.Members(r.Game, c))), "Raised allowances: %s%s%s left",
			Allowances(spirit.Openings(r.Game, s, spirit.Allowance)), dot, r.Game.Now().To(s.Concert.Until).String()),
	}
}

func (r Reader) effect(bearer rules.ID, e rules.Effect) markup.Text {
	if e.Name == "" {
		return "🔒 Play this as your own: " + either(e.Note.Text == "", "something ails you, and the GM says what",
			markup.F("“%s”", e.Note.Text))
	}
	term := rules.Term{Rests: e.Rests, Rounds: e.Rounds}
	if e.Until != 0 {
		term.Minutes = r.Game.Now().To(e.Until)
	}
	name := markup.Bold(e.Name) + when(e.Holds != "", " (%s)", e.Holds) + when(e.Target != bearer, " on %s", r.Name(e.Target)) +
		when(e.Offstage, " on someone without a sheet") + when(e.Source != 0 && e.Source != bearer, " from %s", r.Name(e.Source))
	line := "⏳ " + markup.Join(dot, name,
		when(e.Trait == rules.LockedOut, "no powers"),
		when(e.Trait == rules.Strained, "Fatigue on %d-6", e.Threshold),
		when(e.Trait == rules.Scarring, "a Scar with dice to roll"),
		when(e.People > 0, "%d people", e.People),
		when(e.Note.Text != "", "“%s”", e.Note.Text),
		when(e.Concentration, "concentration"),
		when(Term(term) != "", "%s left", Term(term)))
	if e.Scar != 0 {
		return markup.Lines(line, markup.Escape(rules.ScarOf(e.Scar).Text))
	}
	return markup.Lines(line, when(e.Trait == "", "%s", cairn.TextOf(e)))
}
