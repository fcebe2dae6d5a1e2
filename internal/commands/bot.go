// Package commands is the one entrance to the game. A front end turns its input
// into a request, calls Bot.Handle, and shows the reply. Each command is declared
// once, and listed in list.go; registration, parsing, autocomplete, help and the
// command reference all come from that declaration.
package commands

import (
	"context"
	"log/slog"
	"time"

	"psibot/internal/markup"
	"psibot/internal/play"
	"psibot/internal/post"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/rules/dice"
	"psibot/internal/store"
)

// A Bot plays every server's games. It is safe for concurrent use if its Dice are.
type Bot struct {
	Store *store.Store
	Dice  dice.Roller
	Log   *slog.Logger
	Now   func() time.Time // the host's clock, if nil
	// InviteLink returns the link that lets the bot post. It is needed where a request can lack that leave.
	InviteLink func() string
}

func (b *Bot) table() play.Table {
	table := play.Table{Store: b.Store, Dice: b.Dice, Now: b.Now, InviteLink: b.InviteLink}
	if b.Now == nil {
		table.Now = time.Now
	}
	return table
}

// Office returns the part of the bot that keeps deadlines, and posts through a front end's send.
func (b *Bot) Office(send func(context.Context, post.Letter) post.Outcome, clerks int) *post.Office {
	return &post.Office{Table: b.table(), Log: b.Log, Send: send, Clerks: clerks}
}

// Handle answers one request. Any change is on disk before it returns.
func (b *Bot) Handle(r router.Request) reply.Reply { return routes.Handle(b.table(), b.Log, r) }

// All returns the slash commands, by name.
func All() []*router.Command { return routes.All() }

// Controls returns what buttons, menus and forms do, by name.
func Controls() []*router.Command { return routes.Controls() }

// Find returns the slash command with exactly this name, or nil.
func Find(name string) *router.Command { return routes.Find(name) }

func private(body markup.Text) reply.Reply {
	return reply.Say(reply.Message{Private: true, Body: body})
}

// panel is a private message that takes the place of the one whose tap brought it.
func panel(title markup.Text) reply.Message {
	return reply.Message{Private: true, Placement: reply.Replace, Title: title}
}

// placed is a step whose report takes the place of the message pressed, or adds to it.
func placed(where reply.Placement, step func(*play.Move, router.Args) error) func(*play.Move, router.Args) error {
	return func(m *play.Move, in router.Args) error {
		m.Placement = where
		return step(m, in)
	}
}
