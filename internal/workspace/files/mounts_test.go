package files_test

import (
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"github.com/patchbay-dev/patchbay/internal/workspace/files"
)

func TestMountsHoldOnlyTheirFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	tree := fstest.MapFS{
		"own/a":       {Data: []byte("own")},
		"moved/sub/b": {Data: []byte("moved")},
		"secret":      {Data: []byte("secret")},
	}
	if err := os.CopyFS(".", tree); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("../secret", "own/link"); err != nil {
		t.Skip(err)
	}
	mounts, err := files.Mount([]string{"./own/", "/in/image=moved"})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"own/a":          "own",
		"in/image/sub/b": "moved",
		"moved/sub/b":    "",
		"secret":         "",
		"own/../secret":  "",
		"own/link":       "",
	} {
		got, err := fs.ReadFile(mounts, name)
		if string(got) != want || (err == nil) != (want != "") {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, want)
		}
	}
	if _, err := files.Mount([]string{"/templates=secret"}); err == nil {
		t.Error("a file was taken for a folder")
	}
}
