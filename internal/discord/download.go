package discord

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"

	"psibot/internal/refuse"
	"psibot/internal/router"
)

// An upload is a file that came with a command.
type upload struct {
	URL  string `json:"url"`
	Size int    `json:"size"`
}

var attachmentOrigins = []string{"https://cdn.discordapp.com", "https://media.discordapp.net"}

func origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

// download fetches a file from Discord's own hosts only. It sends no token and follows no redirect.
func (c *Client) download(file upload, largest int) ([]byte, error) {
	failed := refuse.Because("I could not download that file from Discord within %s. Attach it again.", c.Timing.Download)
	if file.Size > largest {
		return nil, router.TooLarge(largest)
	}
	ctx, cancel := context.WithTimeout(context.Background(), c.Timing.Download)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, file.URL, nil)
	if err != nil || origin(request.URL) != origin(c.APIURL) && !slices.Contains(attachmentOrigins, origin(request.URL)) {
		return nil, refuse.Because("That file is not on Discord, so I will not fetch it. Attach the file itself.")
	}
	request.Header.Set("User-Agent", userAgent)
	response, err := c.api.bulk.RoundTrip(request)
	if err != nil {
		return nil, failed
	}
	defer func() { _ = response.Body.Close() }() // it has been read, or is not wanted
	switch data, err := io.ReadAll(io.LimitReader(response.Body, int64(largest)+1)); {
	case err != nil || response.StatusCode != http.StatusOK:
		return nil, failed
	case len(data) > largest:
		return nil, router.TooLarge(largest)
	default:
		return data, nil
	}
}
