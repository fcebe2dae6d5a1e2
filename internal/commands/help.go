package commands

import (
	"slices"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/text"
)

var _ = slash(&Command{
	Name: "help", About: "A first game in five lines, or how one command goes", Anywhere: true, run: help,
	Options: []Option{{Name: "command", About: "A command to explain", suggest: among(func(*call) []string { return commandNames() })}},
})

const firstGame markup.Text = "1. `/character create name:Ilse system:cairn`, then tap your powers. Or try `system:spirit`.\n" +
	"2. `/psi dice:1` uses a power, and `/attack` strikes a mind.\n" +
	"3. `/contact` reaches for one, in Spirit Masters. Buttons carry it on.\n" +
	"4. `/rest` clears Fatigue, and `/status` shows who is being waited for.\n" +
	"5. With no sheet, in any channel: `/roll dice:4d6kh3`, `/psi dice:3` and `/odds`."

// commandNames lists the groups and the commands.
func commandNames() (names []string) {
	for _, command := range All() {
		if group, _, grouped := strings.Cut(command.Name, " "); grouped && !slices.Contains(names, group) {
			names = append(names, group)
		}
		names = append(names, command.Name)
	}
	return names
}

func help(c *call) error {
	if !c.args.has("command") {
		tops := slices.DeleteFunc(commandNames(), func(name string) bool { return strings.Contains(name, " ") })
		c.say(Message{Private: true, Title: "A first game", Body: firstGame +
			markup.F("\n\n`/rules` looks up any power or ruling, and `/help command:` explains any of these: %s.", text.Join(tops, "and"))})
		return nil
	}
	name, err := pick("command", strings.TrimPrefix(c.args["command"], "/"), commandNames())
	if err != nil {
		return err
	}
	var lines []markup.Text
	for _, command := range All() {
		if command.Name == name || strings.HasPrefix(command.Name, name+" ") {
			lines = append(lines, markup.F("`%s`\n%s.", markup.Text(command.Usage()), command.About))
		}
	}
	if command := Find(name); command != nil {
		for _, option := range command.Options {
			lines = append(lines, markup.F("• %s: %s", markup.Bold(option.Name), option.About))
		}
	}
	c.say(Message{Private: true, Body: markup.Lines(lines...)})
	return nil
}
