package main

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func loaded(t *testing.T, content string) (*config, error) {
	for _, name := range []string{"DISCORD_TOKEN", "PSIBOT_DB", "PSIBOT_API_URL"} {
		t.Setenv(name, "")
	}
	path := filepath.Join(t.TempDir(), "config.toml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return configFile(path).load()
}

func TestTheExampleShowsTheDefaultsHoweverItIsSaved(t *testing.T) {
	example, err := os.ReadFile("../../config.example.toml")
	if err != nil {
		t.Fatal(err)
	}
	want, _ := loaded(t, "")
	want.Shards.Only = []int{}
	for _, content := range []string{
		string(example), "\ufeff" + string(example), strings.ReplaceAll(string(example), "\n", "\r\n"),
		strings.NewReplacer("grace_days", "Grace_Days", "[log]", "[LOG]", `"text"`, `"Text"`).Replace(string(example)),
	} {
		if got, err := loaded(t, content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%+v, %v; want %+v", got, err, want)
		}
	}
}

func TestABadSettingNamesItself(t *testing.T) {
	for content, cause := range map[string]string{
		"grace_days = 0": "grace_days", "grace_days = 'soon'": "Line 1",
		"api_url = 'localhost'": "api_url", "[log]\nlevel = 'loud'": "log.level",
		"[shards]\nonly = [1]": "shards.count", "[backups]\nkeep = 0": "backups.keep",
		"token = 'hush hush'": "token", "token = hush.hush": "Line 1",
	} {
		_, err := loaded(t, content)
		if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s: %v", content, err)
		}
	}
}

func TestTheHealthEndpointIsOnLoopbackUnlessToldOtherwise(t *testing.T) {
	for setting, want := range map[string]string{
		"8080": "127.0.0.1:8080", ":8080": "127.0.0.1:8080", "0.0.0.0:8080": "0.0.0.0:8080",
	} {
		if got := healthAddress(setting); got != want {
			t.Errorf("%s is served on %s", setting, got)
		}
	}
}
