package discord

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"psibot/internal/reply"

	"github.com/bwmarrin/discordgo"
)

// An exchange is one interaction being answered. Its messages are made once,
// and however often they are sent, nothing is rolled again.
type exchange struct {
	interaction
	api      *api
	received time.Time
	age      time.Duration // when it was received

	late     *time.Timer
	deferred chan error

	messages []*message
	settles  reply.Placement
}

type callback[T any] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data T                                 `json:"data"`
}

const (
	alreadyAcknowledged = 40060
	firstRetry          = 100 * time.Millisecond
	// A token lasts 15 minutes, but a reply much later than this would only confuse, and shutdown waits for it.
	followUpTime = 30 * time.Second
	// An answer later than this gets a message of its own, since nobody would notice an edit.
	stillInView = 2 * time.Minute
)

// respond sends the first response, and tries again until Discord's deadline.
func respond[T any](x *exchange, kind discordgo.InteractionResponseType, data T, file *reply.File) error {
	b, err := withFile(callback[T]{kind, data}, file)
	if err != nil {
		return err
	}
	// Discord judges lateness itself. The margin lets an upload that began in time finish.
	err = x.send(x.received.Add(deadline+time.Second), http.MethodPost, "/interactions/"+strconv.FormatUint(uint64(x.ID), 10)+"/"+x.Token+"/callback", b)
	if refused, ok := errors.AsType[*rejection](err); ok && refused.Code == alreadyAcknowledged {
		return nil // by a try whose answer was lost, or before a restart
	}
	return err
}

func (x *exchange) send(until time.Time, method, path string, b body) error {
	ctx, cancel := context.WithDeadline(context.Background(), until)
	defer cancel()
	_, err := retry(ctx, firstRetry, func() ([]byte, error) { return x.api.send(ctx, method, path, b, false) }, nil)
	return err
}

func (x *exchange) suggest(suggestions []string) error {
	type choice struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	}
	choices := make([]choice, len(suggestions))
	for i, s := range suggestions {
		choices[i] = choice{s, s}
	}
	return respond(x, discordgo.InteractionApplicationCommandAutocompleteResult, map[string][]choice{"choices": choices}, nil)
}

// deferIfLate asks Discord for more time if the reply is slow. Who sees the
// response is fixed before the outcome is known, so it is always private.
func (x *exchange) deferIfLate() {
	x.deferred = make(chan error, 1)
	x.late = time.AfterFunc(deferAfter-x.age, func() {
		flags := map[string]discordgo.MessageFlags{"flags": discordgo.MessageFlagsEphemeral}
		x.deferred <- respond(x, discordgo.InteractionResponseDeferredChannelMessageWithSource, flags, nil)
	})
}

// prepare turns a reply into messages, which for a chart means drawing it.
func (x *exchange) prepare(answer reply.Reply) error {
	x.settles = answer.Messages[0].Placement
	for _, m := range answer.Messages {
		out, err := newMessage(m)
		if err != nil {
			return err
		}
		x.messages = append(x.messages, out)
	}
	return nil
}

func (x *exchange) deliver() (err error) {
	first, rest := x.messages[0], x.messages[1:]
	switch {
	case x.late == nil || x.late.Stop():
		err = respond(x, x.responseType(first), first, first.file)
	case first.private():
		err = x.fillDeferred(first)
	default:
		err, rest = x.fillDeferred(&message{Content: "That took a moment. The result follows.", Embeds: []embed{}, Components: []component{}}), x.messages
	}
	// Even after a failure: a response whose answer was lost may have got through.
	for _, m := range rest {
		err = errors.Join(err, x.followUp(http.MethodPost, "", m))
	}
	return err
}

// responseType updates the message that was pressed where that loses nothing: an
// edit cannot change who sees a message, and cannot ping.
func (x *exchange) responseType(m *message) discordgo.InteractionResponseType {
	pressed := x.Message
	if pressed == nil || x.settles == reply.Alone || m.Content != "" || m.private() != (pressed.Flags&discordgo.MessageFlagsEphemeral != 0) ||
		!m.private() && x.ID.made().Sub(pressed.ID.made()) > stillInView ||
		x.settles == reply.Append && !m.extend(pressed.Embeds) {
		return discordgo.InteractionResponseChannelMessageWithSource
	}
	m.Flags = 0
	return discordgo.InteractionResponseUpdateMessage
}

func (x *exchange) fillDeferred(m *message) error {
	if err := <-x.deferred; err != nil {
		return err
	}
	m.Flags = 0
	return x.followUp(http.MethodPatch, "/messages/@original", m)
}

func (x *exchange) followUp(method, suffix string, m *message) error {
	b, err := withFile(m, m.file)
	if err != nil {
		return err
	}
	return x.send(time.Now().Add(followUpTime), method, "/webhooks/"+x.App+"/"+x.Token+suffix, b)
}
