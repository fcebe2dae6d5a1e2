package commands

import (
	"io"
	"strings"
	"testing"

	"psibot/internal/campaign"
)

func TestAFileTooLargeToSendPlainIsCompressedAndReadsBack(t *testing.T) {
	line := strings.Repeat("x", 1023) + "\n"
	for lines, name := range map[int]string{largestUpload >> 10: "main.json", largestUpload>>10 + 1: "main.json.gz"} {
		var file upload
		for range lines {
			if _, err := io.WriteString(&file, line); err != nil {
				t.Fatal(err)
			}
		}
		answer, err := file.attach("Main", ".json", "")
		if err != nil {
			t.Fatal(err)
		}
		sent := answer.Messages[0].File
		back, err := io.ReadAll(campaign.Unpack(sent.Data))
		if err != nil || sent.Name != name || string(back) != strings.Repeat(line, lines) {
			t.Errorf("%d lines went as %s, and %d bytes came back, with %v", lines, sent.Name, len(back), err)
		}
	}
}
