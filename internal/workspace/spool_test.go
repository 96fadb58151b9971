package workspace_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/patchbay-dev/patchbay/internal/workspace"
)

func TestASpoolGivesBackAllThatItWasGivenAndLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	var spool workspace.Spool
	var want, got bytes.Buffer
	for _, size := range []int{1, 3 << 20, 20 << 20, 2} {
		part := bytes.Repeat([]byte{byte('a' + size%26)}, size)
		want.Write(part)
		if _, err := spool.Write(part); err != nil {
			t.Fatal(err)
		}
	}
	if err := spool.Release(&got); err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) {
		t.Errorf("got %d bytes of %d: %v", got.Len(), want.Len(), err)
	}
	spool.Close()
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}
