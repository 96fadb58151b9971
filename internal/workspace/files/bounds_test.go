//go:build unix

package files_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

func TestBounds(t *testing.T) {
	top := t.TempDir()
	t.Chdir(top)
	for _, folder := range []string{"repo/.git", "repo/apis/deep", "repo/crds", "repo-2", "plain/here", "plain/given", "private/sub"} {
		must(t, os.MkdirAll(folder, 0o755))
	}
	for link, target := range map[string]string{
		"repo/out": "../private/sub", "repo/in": filepath.Join(top, "repo/crds"), "repo/git": ".git", "repo/all": "/", "shortcut": "repo",
	} {
		must(t, os.Symlink(target, link))
	}
	for _, c := range []struct{ here, given, name, refusal string }{
		{"repo/apis", "deep/...", "../crds/new.yaml", ""},
		{"repo/apis", ".", "../in/a.yaml", ""},
		{"shortcut/apis", ".", top + "/repo/crds", ""},
		{".", "shortcut/apis", "repo/crds", ""},
		{"repo", ".", "../repo-2/a.yaml", "outside the git work tree"},
		{"repo", ".", "out/a.yaml", "outside"},
		{"repo", ".", top + "/repo/out/../a.yaml", "outside"},
		{"repo", ".", ".git/config", "into .git"},
		{"repo", ".", "git/config", "into .git"},
		{"repo", "all/...", top + "/private", "outside"},
		{".", "repo/apis", "private", "outside"},
		{"plain/here", "../given/...", "../given/a.yaml", ""},
		{"plain/here", "../given/test.yaml", "../given/a.yaml", ""},
		{"plain/here", "../given", "a.yaml", ""},
		{"plain/here", "../given", "../a.yaml", "outside the working directory"},
	} {
		t.Chdir(filepath.Join(top, c.here))
		err := files.BoundsOf(c.given).Check(c.name)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
