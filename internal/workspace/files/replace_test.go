//go:build unix

package files_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

func expectText(t *testing.T, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(name); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

func TestReplaceKeepsModesAndLinks(t *testing.T) {
	layOutRepository(t)
	must(t, os.Chmod("a.yaml", 0o750))
	must(t, os.Symlink("apps/c.json", "link.json"))

	must(t, files.Replace([]files.Replacement{{Name: "a.yaml", Text: "a"}, {Name: "link.json", Text: "c"}}))

	expectText(t, "a.yaml", "a")
	expectText(t, "apps/c.json", "c")
	if info, err := os.Stat("a.yaml"); err != nil || info.Mode() != 0o750 {
		t.Errorf("the mode is %v (%v)", info.Mode(), err)
	}
	if _, err := os.Readlink("link.json"); err != nil {
		t.Errorf("the link is gone: %v", err)
	}
}

func TestReplaceChangesNoFileUnlessItCanWriteThemAll(t *testing.T) {
	layOutRepository(t)

	err := files.Replace([]files.Replacement{{Name: "a.yaml", Text: "a"}, {Name: "pipe.yaml", Text: "b"}})

	if err == nil || !strings.Contains(err.Error(), "cannot write pipe.yaml") {
		t.Errorf("the error is %v", err)
	}
	expectText(t, "a.yaml", "")
	if left, _ := filepath.Glob(".patchbay-*"); len(left) > 0 {
		t.Errorf("%v were left behind", left)
	}
}

func TestAFileThatIsNamedTwiceCountsOnce(t *testing.T) {
	layOutRepository(t)
	got := files.Distinct([]string{"linked/e.yaml", "a.yaml", "apps/vendor/e.yaml", "./a.yaml", "absent"})
	if want := []string{"linked/e.yaml", "a.yaml", "absent"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := files.RealPath("./linked/e.yaml"); got != "apps/vendor/e.yaml" {
		t.Errorf("the real path is %s", got)
	}
}
