package console

import (
	"slices"
	"strings"

	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/text"
)

// Complete extends a half-typed line as far as it can only go one way, and returns the ways on.
func (t *Table) Complete(line string) (completed string, choices []string) {
	if label, ok := strings.CutPrefix(line, "press "); ok {
		labels := text.Names(t.bot.Waiting(t.request()), func(b reply.Button) string { return b.Label })
		return extend(line, label, starting(label, slices.Compact(labels)), "", "")
	}
	if !strings.HasPrefix(line, "/") {
		return extend(line, line, starting(line, []string{"as", "in", "press", "fill", "wait", "dice", "quit"}), "", " ")
	}
	word := line[strings.LastIndexAny(line, "/ ")+1:]
	if next := nextWords(strings.TrimSuffix(line[1:], word)); next != nil {
		return extend(line, word, starting(word, next), "", " ")
	}
	command, rest, err := parseName(line)
	if err != nil {
		return line, nil
	}
	if found := optionStart.FindAllStringSubmatchIndex(rest, -1); found != nil {
		last := found[len(found)-1]
		if typed := rest[last[1]:]; !strings.Contains(typed, " ") || strings.Count(typed, `"`) == 1 {
			return t.completeValue(line, command, rest[last[2]:last[3]], typed)
		}
	}
	unused := slices.DeleteFunc(text.Names(command.Options, func(o router.Spec) string { return o.Name }),
		func(name string) bool { return strings.Contains(line, " "+name+":") })
	return extend(line, word, starting(word, unused), "", ":")
}

func (t *Table) completeValue(line string, command *router.Command, name, typed string) (string, []string) {
	option, bare := command.Option(name), strings.Trim(typed, `"`)
	if option == nil {
		return line, nil
	}
	choices := starting(bare, option.Choices)
	if option.Type == router.Flag {
		choices = starting(bare, []string{"true", "false"})
	}
	if r := t.request(); option.Suggests() {
		r.Command, r.Options, _ = Parse(strings.TrimSuffix(line, typed))
		if r.Options != nil {
			r.Focus, r.Options[name] = name, bare
			choices = t.bot.Handle(r).Suggestions
		}
	}
	if slices.ContainsFunc(choices, func(choice string) bool { return strings.Contains(choice, " ") }) {
		return extend(line, typed, choices, `"`, `" `)
	}
	return extend(line, typed, choices, "", " ")
}

func starting(typed string, words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return !strings.HasPrefix(text.Fold(word), text.Fold(typed))
	})
}

// extend puts what the choices share in the place of typed, at the line's end.
func extend(line, typed string, choices []string, opening, closing string) (string, []string) {
	if len(choices) == 0 {
		return line, nil
	}
	shared := []rune(choices[0])
	for _, choice := range choices {
		for !strings.HasPrefix(choice, string(shared)) {
			shared = shared[:len(shared)-1]
		}
	}
	switch stem := strings.TrimSuffix(line, typed) + opening + string(shared); {
	case len(choices) == 1:
		return stem + closing, choices
	case len(stem) > len(line) && len(shared) > 0:
		return stem, choices
	}
	return line, choices
}
