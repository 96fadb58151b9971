package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Each folder of testdata/stored holds a snapshot, a recording and a test file as one release wrote or read them.
// They are never written again.
func TestFilesOfEarlierReleasesOpen(t *testing.T) {
	releases, err := filepath.Glob("testdata/stored/*")
	if err != nil || len(releases) == 0 {
		t.Fatalf("there are no stored files: %v", err)
	}
	for _, release := range releases {
		t.Run(filepath.Base(release), func(t *testing.T) {
			folder := t.TempDir()
			if err := os.CopyFS(folder, os.DirFS(release)); err != nil {
				t.Fatal(err)
			}
			t.Chdir(folder)
			exit, stdout, stderr := runLine("test . --replay recordings")
			if exit != 0 || !strings.Contains(stdout, "4 tests: 4 passed") {
				t.Fatalf("exit code %d:\n%s%s", exit, stdout, stderr)
			}

			// A snapshot that is passed over would pass too.
			replaceIn(t, "xr.yaml.snap", "- b", "- c")
			exit, stdout, stderr = runLine("test . --replay recordings")
			if exit != 1 || !strings.Contains(stdout, "[snapshot_differs]") {
				t.Errorf("with another snapshot, exit code %d:\n%s%s", exit, stdout, stderr)
			}
		})
	}
}
