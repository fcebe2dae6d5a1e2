package commands

import (
	"slices"

	"psibot/internal/campaign"
	"psibot/internal/reply"
	"psibot/internal/router"
)

var ticketOption = router.ID[campaign.Ticket]("ticket")

var (
	againButton = &router.Command{Name: "repeat", Options: router.Options(ticketOption),
		Run: func(c *router.Call) (reply.Reply, error) {
			return c.Recall(ticketOption.In(c.In), false)
		}}
	confirmButton = &router.Command{Name: "confirm", Options: router.Options(ticketOption),
		Run: func(c *router.Call) (reply.Reply, error) {
			return closingPanel(c.Recall(ticketOption.In(c.In), true))
		}}
	dismissButton = &router.Command{Name: "dismiss", Anywhere: true, Run: func(*router.Call) (reply.Reply, error) {
		return reply.Say(dismissal), nil
	}}
)

var dismissal = reply.Message{Private: true, Placement: reply.Replace, Body: "Cancelled. Nothing has changed."}

// closingPanel has an answer take the place of the private message whose tap brought it.
func closingPanel(answer reply.Reply, err error) (reply.Reply, error) {
	if err != nil || answer.Form != nil {
		return answer, err
	}
	if len(answer.Messages) == 0 || !answer.Messages[0].Private {
		answer.Messages = slices.Insert(answer.Messages, 0, reply.Message{Private: true, Body: "Done."})
	}
	answer.Messages[0].Placement = reply.Replace
	return answer, nil
}
