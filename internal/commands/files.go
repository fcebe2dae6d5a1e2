package commands

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/text"
)

// largestUpload is Discord's limit in any server.
const largestUpload = 10 << 20

// An upload is a file being written. It compresses itself once it is too large to send plain.
type upload struct {
	data    bytes.Buffer
	zip     *gzip.Writer
	written int
}

func (u *upload) Write(p []byte) (int, error) {
	if u.written += len(p); u.written <= largestUpload {
		return u.data.Write(p)
	}
	if u.zip == nil {
		plain := u.data
		u.data = bytes.Buffer{}
		u.zip = gzip.NewWriter(&u.data)
		if _, err := plain.WriteTo(u.zip); err != nil {
			return 0, err
		}
	}
	return u.zip.Write(p)
}

// attach sends the caller the file, named for something.
func (u *upload) attach(name, extension string, about markup.Text) (reply.Reply, error) {
	if u.zip != nil {
		if err := u.zip.Close(); err != nil {
			return reply.Reply{}, err
		}
		extension, about = extension+".gz", about+" It is compressed to fit Discord."
	}
	if u.data.Len() > largestUpload {
		return reply.Reply{}, refuse.Because("That comes to more than Discord's 10 MiB, even compressed. Ask whoever hosts the bot for a copy.")
	}
	return attach(name, extension, u.data.Bytes(), about), nil
}

func attach(name, extension string, data []byte, about markup.Text) reply.Reply {
	parts := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	stem := strings.Join(strings.FieldsFunc(text.Fold(name), parts), "-")
	return reply.Say(reply.Message{Private: true, Body: about,
		File: &reply.File{Name: cmp.Or(stem, "psibot") + extension, Data: data}})
}
