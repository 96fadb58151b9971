//go:build e2e

package e2e

import (
	"os"
	"regexp"
	"testing"
)

var workflowBlock = regexp.MustCompile("(?ms)^## GitHub Actions\n.*?^```yaml\n(.*?)^```$")

func TestActionlintAcceptsTheWorkflowInTheManual(t *testing.T) {
	page, err := os.ReadFile("../docs/ci.md")
	match := workflowBlock.FindSubmatch(page)
	if match == nil {
		t.Fatalf("the page has no workflow: %v", err)
	}
	runIn(t, ".", "actionlint", tempFile(t, string(match[1])))
}
