package handlers_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/document/documenttest"
)

// The manual's shell commands are run by the e2e tests. What needs only Go is checked here.

func eachPage(t *testing.T, pattern string, check func(page string, match []string)) {
	t.Helper()
	pages, _ := filepath.Glob("../../docs/*.md")
	found := 0
	for _, page := range append(pages, "../../README.md", "../../CHANGELOG.md") {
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
	eachPage(t, `\]\(([^):#]*)(?:#([^)]+))?\)`, func(page string, link []string) {
		target, anchor := page, link[2]
		if link[1] != "" {
			target = filepath.Join(filepath.Dir(page), link[1])
		}
		if _, err := os.Stat(target); err != nil {
			t.Errorf("%s: %v", page, err)
		} else if anchor != "" && !slices.Contains(anchorsOf(t, target), anchor) {
			t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
		}
	})
}

var (
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor     = regexp.MustCompile(`[^\w -]`)
)

// anchorsOf returns the anchors that GitHub gives a page's headings.
func anchorsOf(t *testing.T, page string) []string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	var anchors []string
	for _, heading := range markdownHeading.FindAllStringSubmatch(string(text), -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}
