package commands

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"strings"

	"psibot/internal/markup"
	"psibot/internal/refuse"
	"psibot/internal/reply"
	"psibot/internal/router"
	"psibot/internal/text"
)

func fileOption(about string) Option {
	return Option{Name: "file", About: about, Type: router.Attachment, Required: true}
}

// checkFile is called before a file is read, which is done outside the writer's
// queue. It asks permission first, so that nothing is parsed for one who may not import.
func (c *call) checkFile(largest int) (err error) {
	if err = c.read(func(*call) error { return nil }); err == nil {
		c.File, err = c.Fetch(largest)
	}
	if err == nil && len(c.File) == 0 {
		return refuse.Because("The file is empty.")
	}
	return err
}

// largestUpload is Discord's limit in any server.
const largestUpload = 10 << 20

// attach sends the caller a file named for something, compressed if it must be.
func (c *call) attach(name, extension string, data []byte, about markup.Text) error {
	stem := strings.Join(strings.FieldsFunc(text.Fold(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }), "-")
	file := &reply.File{Name: cmp.Or(stem, "psibot") + extension, Data: data}
	if len(data) > largestUpload {
		var packed bytes.Buffer
		zip := gzip.NewWriter(&packed)
		_, err := zip.Write(data)
		if err := cmp.Or(err, zip.Close()); err != nil {
			return err
		}
		if packed.Len() > largestUpload {
			return refuse.Because("That comes to more than Discord's 10 MiB, even compressed. Ask whoever hosts the bot for a copy from its backups.")
		}
		file, about = &reply.File{Name: file.Name + ".gz", Data: packed.Bytes()}, about+" It is compressed to fit Discord: unpack it before use."
	}
	c.say(Message{Private: true, Body: about, File: file})
	return nil
}
