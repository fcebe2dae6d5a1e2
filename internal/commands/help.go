package commands

import (
	"slices"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/reply"
	"psibot/internal/router"
)

var (
	commandOption = router.Words("command", "A command to explain").
			Suggesting(among(func(*play.Scene, router.Args) []string { return commandNames() }))

	helpCommand = &router.Command{Name: "help", About: "Start here, or see how one command goes",
		Options: router.Options(commandOption), Anywhere: true, Run: help}
)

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

func help(c *router.Call) (reply.Reply, error) {
	if !commandOption.Given(c.In) {
		return c.Look(func(s *play.Scene) (reply.Reply, error) { return reply.Say(welcome(s)), nil })
	}
	name, err := pick("command", strings.TrimPrefix(commandOption.In(c.In), "/"), commandNames())
	if err != nil {
		return reply.Reply{}, err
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
	return private(markup.Lines(lines...)), nil
}
