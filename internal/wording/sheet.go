package wording

import (
	"slices"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/rules"
	"psibot/internal/rules/cairn"
	"psibot/internal/rules/spirit"
	"psibot/internal/text"
)

// A Reader words sheets as one viewer may know them.
type Reader struct {
	Game   *rules.Game
	Viewer rules.Viewer
}

// name is the Reader's Names. To a player, a hidden NPC is nobody.
func (r Reader) name(id rules.ID) string {
	if s := r.Game.Sheet(id); r.Viewer.Knows(s) {
		return s.Name
	}
	return ""
}

// Name returns a character's name in bold.
func (r Reader) Name(id rules.ID) markup.Text { return Names(r.name).Name(id) }

// Event words an event that is not in the log.
func (r Reader) Event(e rules.Event) markup.Text {
	if seen, ok := r.Viewer.Event(e); ok {
		return Event(seen, r.name)
	}
	return ""
}

// Sheet returns a whole sheet, line by line.
func (r Reader) Sheet(sheet *rules.Sheet) []markup.Text {
	s := r.Viewer.Sheet(sheet)
	if !r.Viewer.Sees(s.Audience()) {
		return append([]markup.Text{"An NPC, whose sheet is the GM's secret."}, r.Running(sheet)...)
	}
	lines := []markup.Text{r.heading(s)}
	for scores := range slices.Chunk(s.System.Scores(), 3) {
		lines = append(lines, r.numbers(s, scores...))
	}
	lines = append(lines, r.numbers(s, rules.HP, rules.Armor, rules.Reserve, rules.Temporary), r.numbers(s, rules.Fatigue, rules.Items, rules.Slots),
		when(!r.Viewer.Sees(s.AudienceOf(rules.HP)), "HP and energy are for their player and the GM, as they could betray a secret mode."),
		r.numbers(s, rules.PsionicDice))
	if s.System.HasEnergy() {
		lines = append(lines, markup.F("**Saves** spells %d, breath %d", s.Read(rules.Spells).Now, s.Read(rules.Breath).Now),
			when(s.Awakened, "**Allowances** %s", Allowances(r.ownAllowances(s))))
	}
	for powers := range slices.Chunk(s.Powers, 30) {
		lines = append(lines, markup.F("**Powers** %s", strings.Join(powers, ", ")))
	}
	lines = append(lines, when(spirit.Picks(s) > 0, "They can learn %s.", text.Count(spirit.Picks(s), "more mode")))
	return slices.DeleteFunc(append(lines, r.Running(sheet)...), func(line markup.Text) bool { return line == "" })
}

// Summary returns an NPC on one line, for the GM.
func Summary(s *rules.Sheet) markup.Text {
	var scores []markup.Text
	for _, score := range s.System.Scores() {
		scores = append(scores, markup.F("%s %d", score, s.Score(score).Now))
	}
	return markup.Join(dot, markup.Bold(s.Name), markup.Join(", ", scores...), markup.F("HP %d", s.HP.Now), when(s.Awakened, "awakened"))
}

func (r Reader) ownAllowances(s *rules.Sheet) (allowances []int) {
	for _, f := range spirit.Faculties {
		allowances = append(allowances, spirit.OwnAllowance(r.Game, s, f))
	}
	return allowances
}

func (r Reader) heading(s *rules.Sheet) markup.Text {
	calling := either(s.Level > 0, markup.F("Spirit Master, level %d", s.Level), either(s.Awakened, "Awakened, level 0", "Unawakened"))
	return markup.Join(dot,
		when(s.System.HasDice(), "Cairn"), when(s.System.HasEnergy(), "%s", calling),
		either(s.NPC(), either(s.Hidden, "NPC, not yet met", "NPC"), markup.Mention(string(s.Owner))),
		when(s.Deprived, "**deprived**"))
}

func (r Reader) numbers(s *rules.Sheet, stats ...rules.Stat) markup.Text {
	var parts []markup.Text
	for _, stat := range stats {
		gauge := s.Read(stat)
		if !s.Has(stat) || !r.Viewer.Sees(s.AudienceOf(stat)) || gauge.Now == 0 && (stat == rules.Temporary || stat == rules.Armor) {
			continue
		}
		parts = append(parts, markup.F("%s **%d%s**", stat, gauge.Now, when(gauge.Max > 0 || stat == rules.Reserve, "/%d", gauge.Max))+
			when(s.System.HasEnergy() && slices.Contains(rules.Spirit.Scores(), stat), " (%+d)", r.Game.Settings.Modifier(gauge.Now)))
	}
	return markup.Join(dot, parts...)
}

// Running returns a line for each thing that is under way on a sheet.
func (r Reader) Running(sheet *rules.Sheet) []markup.Text {
	s := r.Viewer.Sheet(sheet)
	lines := []markup.Text{when(s.Condition() != rules.Able, "💀 **%s**", capitalise(string(s.Condition())))}
	if d := s.Defense; d != nil {
		lines = append(lines, either(d.Mode == "", "🛡️ A defence is up", markup.F("🛡️ %s is up: %s = %d", d.Mode, faces(d.Dice), cairn.Cast(d.Dice).Sum())))
	}
	lines = append(lines, when(s.Standing != "", "🔒 Standing answer: %s", s.Standing))
	for contacts := range slices.Chunk(s.Contacts, 15) {
		var names []markup.Text
		for _, c := range contacts {
			names = append(names, r.Name(c.With)+when(c.Held, " (held by force)")+when(c.Audience.Secret, " (unnoticed)"))
		}
		lines = append(lines, "🔗 In contact with "+markup.Join(", ", names...))
	}
	if s.Conductor != 0 {
		lines = append(lines, r.concert(sheet)...)
	}
	for _, e := range s.Effects {
		lines = append(lines, r.effect(s, e))
	}
	return slices.DeleteFunc(lines, func(line markup.Text) bool { return line == "" })
}

func (r Reader) concert(s *rules.Sheet) []markup.Text {
	c := s.Concert
	if c == nil {
		return []markup.Text{markup.F("🎼 In %s's concert", r.Name(s.Conductor))}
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
		"🎼 Conducting a concert" + with + when(r.Viewer.Sees(s.AudienceOf(rules.Reserve)), "%sPool **%d**", dot, c.Pool),
		when(r.Viewer.Sees(spirit.ScoresAudience(spirit.Members(r.Game, c))), "Raised allowances: %s%s%s left",
			Allowances(spirit.Allowances(r.Game, s)), dot, r.Game.Now().To(c.Until).String()),
	}
}

func (r Reader) effect(bearer *rules.Sheet, e rules.Effect) markup.Text {
	term := rules.Term{Rests: e.Rests, Rounds: e.Rounds}
	if e.Until != 0 {
		term.Minutes = r.Game.Now().To(e.Until)
	}
	name := markup.Bold(e.Name) + when(e.Holds != "", " (%s)", e.Holds)
	return "⏳ " + markup.Join(dot,
		name+when(e.Target != bearer.ID, " on %s", r.Name(e.Target))+when(e.Offstage, " on someone without a sheet")+
			when(e.Source != 0 && e.Source != bearer.ID, " from %s", r.Name(e.Source)),
		when(e.Trait == rules.LockedOut, "no powers"),
		when(e.Trait == rules.Strained, "Fatigue on %d-6", e.Amount),
		when(e.Trait == rules.Radiant || e.Trait == rules.Blazing, "%d people", e.Amount),
		when(e.Note.Text != "", "“%s”", e.Note.Text),
		when(e.Concentration, "concentration"),
		when(Term(term) != "", "%s left", Term(term))) +
		when(e.Text != "" && e.Trait == "", "\n%s", e.Text)
}
