//go:build unix

package files_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func layOutRepository(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{
		"a.yaml", "B.YML", "notes.txt", ".sops.yaml", ".github/ci.yml", ".git/x.json",
		"apps/c.json", "apps/templates/d.yaml", "apps/vendor/e.yaml",
		"chart/Chart.yaml", "chart/templates/f.yaml", "chart/templates/tests/g.yaml",
	} {
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, nil, 0o644))
	}
	must(t, syscall.Mkfifo("pipe.yaml", 0o644))
	must(t, os.Symlink("apps/vendor", "linked"))
}

func TestFind(t *testing.T) {
	layOutRepository(t)
	for _, c := range []struct {
		walker     files.Walker
		path, want string
		passedOver int
	}{
		{files.Walker{}, ".", "B.YML a.yaml", 2},
		{files.Walker{}, "./...", "B.YML a.yaml apps/c.json apps/templates/d.yaml apps/vendor/e.yaml chart/Chart.yaml", 5},
		{files.Walker{}, ".github/...", ".github/ci.yml", 0},
		{files.Walker{}, "notes.txt", "notes.txt", 0},
		{files.Walker{}, "-", "-", 0},
		{files.Walker{Exclude: []string{"vendor"}}, "apps/...", "apps/c.json apps/templates/d.yaml", 1},
		{files.Walker{Exclude: []string{"./apps/vendor/", "*.json"}}, "apps/...", "apps/templates/d.yaml", 2},
		{files.Walker{Exclude: []string{"apps/**/*.yaml"}}, "apps/...", "apps/c.json", 2},
		{files.Walker{Exclude: []string{"a.yaml"}}, "a.yaml", "", 1},
		{files.Walker{Exclude: []string{"apps", "chart"}, FollowLinks: true}, "...", "B.YML a.yaml linked/e.yaml", 9},
	} {
		found, err := c.walker.Find(c.path)
		got := strings.Join(found.Files, " ")
		if err != nil || got != c.want || found.PassedOver != c.passedOver {
			t.Errorf("%+v finds %q at %s and passes over %d (%v); want %q and %d", c.walker, got, c.path, found.PassedOver, err, c.want, c.passedOver)
		}
	}
}

func TestFindRefuses(t *testing.T) {
	layOutRepository(t)
	must(t, os.Symlink("..", "apps/vendor/up"))
	for _, c := range []struct {
		walker     files.Walker
		path, want string
	}{
		{files.Walker{FollowLinks: true}, "apps/...", "apps/vendor/up: the link leads back"},
		{files.Walker{Exclude: []string{"[a"}}, ".", "not a valid glob"},
		{files.Walker{}, "absent/...", "no such file"},
	} {
		if _, err := c.walker.Find(c.path); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives the error %v, want %q", c.path, err, c.want)
		}
	}
}
