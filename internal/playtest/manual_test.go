package playtest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"psibot/internal/commands"
	"psibot/internal/router"
	"psibot/internal/rulebook"
)

var update = flag.Bool("update", false, "rewrite the manual's transcripts and generated parts")

const root = "../.."

// What follows this line on a page comes from the code.
const generatedMark = "<!-- The rest of this page is generated: go test ./internal/playtest -run Manual -update -->\n"

var generated = map[string]func() string{
	"commands.md": commandReference,
	"rules.md":    func() string { return chapters(rulebook.Rules()) },
	"powers.md":   func() string { return chapters(rulebook.Powers()) },
}

func manualPages() []string {
	pages, _ := filepath.Glob(root + "/docs/*.md")
	return append(pages, root+"/README.md")
}

func TestManualIsWhatTheBotDoes(t *testing.T) {
	for _, path := range manualPages() {
		t.Run(filepath.Base(path), func(t *testing.T) {
			page := readFile(t, path)
			want := replay(t, page, filepath.Base(path) == "README.md")
			if generate := generated[filepath.Base(path)]; generate != nil {
				head, _, _ := strings.Cut(want, generatedMark)
				want = head + generatedMark + generate()
			}
			if *update {
				writeFile(t, path, want)
			} else if diff := cmp.Diff(page, want); diff != "" {
				t.Errorf("the page (-) differs from the bot (+); if the bot is right, run again with -update:\n%s", diff)
			}
		})
	}
}

var (
	transcript = regexp.MustCompile("(?s)```psibot\n.*?```")
	typedLine  = regexp.MustCompile(`(?m)^\w+> (.*)$`)
	link       = regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`)
)

// replay plays a page's transcripts as one game, and puts in what the bot replies.
func replay(t *testing.T, page string, withSample bool) string {
	tb := withFolder(t)
	if err := os.CopyFS(filepath.Join(tb.Folder, "examples"), os.DirFS(root+"/examples")); err != nil {
		t.Fatal(err)
	}
	if withSample {
		tb.SeatSample()
	}
	page = transcript.ReplaceAllStringFunc(page, func(block string) string {
		tb.shown.Reset()
		for _, typed := range typedLine.FindAllStringSubmatch(block, -1) {
			if err := tb.Transcribe(strings.NewReader(typed[1])); err != nil {
				t.Fatal(err)
			}
		}
		return "```psibot\n" + strings.TrimSpace(tb.shown.String()) + "\n```"
	})
	if tb.dice.thrown > 0 {
		t.Errorf("%d dice are not queued, so a reader would see other results", tb.dice.thrown)
	}
	return page
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	for _, path := range manualPages() {
		for _, found := range link.FindAllStringSubmatch(readFile(t, path), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), found[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func chapters(all []rulebook.Chapter) string {
	var b strings.Builder
	for _, chapter := range all {
		fmt.Fprintf(&b, "\n## %s\n", chapter.Title)
		for _, topic := range chapter.Topics {
			fmt.Fprintf(&b, "\n### %s\n", topic.Name)
			inList := false
			for _, line := range topic.Lines(rulebook.AsPublished) {
				item, bullet := strings.CutPrefix(string(line), "• ")
				if !bullet || !inList {
					b.WriteString("\n")
				}
				inList = bullet
				if bullet {
					item = "- " + item
				}
				b.WriteString(item + "\n")
			}
		}
	}
	return b.String()
}

func commandReference() string {
	var b strings.Builder
	b.WriteString("\n## Reference\n")
	for _, command := range commands.All() {
		fmt.Fprintf(&b, "\n### /%s\n\n%s.", command.Name, command.About)
		if command.Anywhere {
			b.WriteString(" Works without a campaign.")
		}
		b.WriteString("\n")
		if command.Options != nil {
			b.WriteString("\n")
		}
		for _, o := range command.Options {
			var limits []string
			if o.Required {
				limits = append(limits, "required")
			}
			limits = append(limits, o.Choices...)
			if o.Type == router.Number {
				limits = append(limits, fmt.Sprint(o.Min, " to ", o.Max))
			}
			fmt.Fprintf(&b, "- `%s`", o.Name)
			if limits != nil {
				fmt.Fprintf(&b, " (%s)", strings.Replace(strings.Join(limits, ", "), "required,", "required;", 1))
			}
			fmt.Fprintf(&b, ": %s\n", o.About)
		}
	}
	return b.String()
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(data)
}

func writeFile(t testing.TB, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatalf("%v", err)
	}
}
