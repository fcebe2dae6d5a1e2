package discord

import (
	"bytes"
	"errors"
	"mime/multipart"

	"github.com/segmentio/encoding/json"

	"psibot/internal/reply"
)

// A body is what a request carries.
type body struct {
	contentType string
	data        []byte
}

const jsonType = "application/json"

// usualPayload is room for most messages, in bytes.
const usualPayload = 1 << 10

// largeUpload is half a second of a 1 Mbit/s uplink, in bytes.
const largeUpload = 64 << 10

// encode returns the body for a payload: JSON, or a multipart form if it comes with a file.
func encode(payload any, file *reply.File) (body, error) {
	// Mentions are full of < and >, which need no escaping outside HTML, so no flag asks for it.
	data, err := json.Append(make([]byte, 0, usualPayload), payload, 0)
	if err != nil || file == nil {
		return body{jsonType, data}, err
	}
	var whole bytes.Buffer
	whole.Grow(len(data) + len(file.Data) + 1024)
	form := multipart.NewWriter(&whole)
	if err := form.WriteField("payload_json", string(data)); err != nil {
		return body{}, err
	}
	part, err := form.CreateFormFile("files[0]", file.Name)
	if err != nil {
		return body{}, err
	}
	_, err = part.Write(file.Data)
	err = errors.Join(err, form.Close())
	return body{form.FormDataContentType(), whole.Bytes()}, err
}
