package handlers_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

// The manual's shell commands are run by the e2e tests. What needs only Go is checked here.

func eachPage(t *testing.T, pattern string, check func(page string, match []string)) {
	t.Helper()
	pages, _ := filepath.Glob("../../docs/*.md")
	found := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1) {
			check(page, match)
			found++
		}
	}
	if found == 0 {
		t.Errorf("nothing in the manual matches %s", pattern)
	}
}

// A row of three code cells that starts with a transform gives its input and its output.
func TestTheManualsTransformsGiveWhatItSays(t *testing.T) {
	server := newServer(t)
	eachPage(t, "(?m)^\\| `(\\{type: .*\\})` \\| `(.*)` \\| `(.*)` \\|$", func(_ string, row []string) {
		reply := parseReply(t, "/v1/patch", server.Post("/v1/patch", transformed(row[2], row[1])))
		documenttest.AssertEqual(t, reply.Dig("target", "v").Or(reply), row[3])
	})
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	eachPage(t, `\]\(([^):#]+)[#)]`, func(page string, link []string) {
		if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
			t.Errorf("%s: %v", page, err)
		}
	})
}
